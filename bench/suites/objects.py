"""What the object API adds to a launch, and how a cascade grows with its children."""

from runner import Bench


def run(bench: Bench) -> None:
    # Many short turns, so that some of each are undisturbed even on a busy machine.
    launch = bench.compare("launch through the object API", {
        "raw": bench.worker("objects", "raw-launch"),
        "objects": bench.worker("objects", "launch"),
    }, starts=5, turns=300, seconds=0.0002)
    bench.must("object API's launch, over the tracked raw calls",
               launch["objects"].least - launch["raw"].least, 10, "ns")

    per_child = []
    for children in (10, 100) if bench.quick else (1_000, 10_000, 100_000):
        row = bench.compare(f"make and release {children:,} sub-buffers", {
            "cascade": bench.worker("objects", "cascade", size=children),
            "one by one": bench.worker("objects", "singly", size=children),
        }, starts=1, turns=5)
        per_child.append(row["cascade"].least / children)
    # Larger families fall out of the caches. Quadratic time would be a hundred times the first.
    bench.must("cascade, per child of the largest family, within 4 times the smallest's",
               per_child[-1], 4 * per_child[0], "ns")
