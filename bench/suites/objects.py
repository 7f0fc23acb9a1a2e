"""What the object API adds to a launch, and how a cascade grows with its children."""

from runner import Bench
from runner.bench import LEDGER
from runner.worker import Worker


def compare_launches(bench: Bench, way_in: str, prefix: list[str]) -> None:
    def compare(title: str, **workloads: str) -> float:
        """Returns what the second workload adds to the first."""
        linked = {label: bench.worker("objects", name) for label, name in workloads.items()}
        workers = {label: Worker([*prefix, *worker.argv], worker.environment, LEDGER)
                   for label, worker in linked.items()}
        # Many short turns, so that some of each are undisturbed even on a busy machine.
        row = bench.compare(f"{title}, {way_in}", workers, starts=5, turns=300, seconds=0.0002)
        raw, objects = (row[label].least for label in list(workloads)[:2])
        return objects - raw

    added = compare("clt_queue_launch", raw="raw-plain", objects="plain", converted="converted")
    bench.must(f"clt_queue_launch over the same raw calls, {way_in}", added, 25, "ns")
    compare("launch with an event, and its release", raw="raw-launch", objects="launch",
            unconverted="two-calls")


def run(bench: Bench) -> None:
    compare_launches(bench, "linked", [])
    compare_launches(bench, "under the command", [str(bench.command), "--"])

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
