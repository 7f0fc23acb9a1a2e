"""What a call costs on one thread, on the do-nothing driver."""

from runner import Bench
from runner.contenders import DROP_IN, INTEL, KHRONOS, Contenders, ours, share


def run(bench: Bench) -> None:
    contenders = Contenders(bench)

    row = bench.compare("checked call", contenders.all("use"))
    bench.must("checked call, 1/3 of Khronos's", ours(row), share(row, KHRONOS, 3), "ns")
    bench.aim("checked call, below Intel's", ours(row), share(row, INTEL, 1), "ns")

    bench.compare("retain + release", contenders.all("retain"))

    row = bench.compare("create + release", contenders.all("create"))
    bench.must("create + release, 1/5 of Khronos's", ours(row), share(row, KHRONOS, 5), "ns")
    bench.aim("create + release, 1/10 of Khronos's", ours(row), share(row, KHRONOS, 10), "ns")

    on_libc = contenders.all("create", program="calls_libc")
    del on_libc[DROP_IN]
    bench.compare("create + release, on libc's allocator in place of jemalloc", on_libc)
    bench.compare("create + release, no address used twice",
                  contenders.all("create", BENCH_FRESH_ADDRESSES="1"))
    bench.compare("sub-buffer + release", contenders.all("sub-buffer"))

    row = bench.compare("launch", contenders.all("launch"))
    bench.must("launch, 1/5 of Khronos's", ours(row), share(row, KHRONOS, 5), "ns")
    bench.aim("launch, below Intel's", ours(row), share(row, INTEL, 1), "ns")

    row = bench.compare("launch from 1,000 stacks", contenders.all("stacks"))
    bench.must("1,000 stacks, 1/2 of Khronos's", ours(row), share(row, KHRONOS, 2), "ns")
    bench.aim("1,000 stacks, 1/5 of Khronos's", ours(row), share(row, KHRONOS, 5), "ns")
