"""A checked call on many live objects, in random order."""

from runner import Bench
from runner.contenders import BARE, KHRONOS, Contenders, ours, share

MILLION = 1_000_000


def run(bench: Bench) -> None:
    contenders = Contenders(bench)
    for count in [1000] if bench.quick else [1000, 100_000, MILLION, 10 * MILLION]:
        row = bench.compare(f"random use of {count:,} objects", contenders.all("crowd", count),
                            starts=1 if count > MILLION else 3)
        if count == MILLION:
            bench.must(f"a million objects, 1/8 of {KHRONOS}", ours(row),
                       share(row, KHRONOS, 8), "ns")
            miss = bench.compare("one cache miss, in a table of that size",
                                 {"load": contenders.all("chase", 24 * count)[BARE]})
            bench.aim("a million objects, one cache miss", ours(row), miss["load"].median, "ns")
