"""What a call costs on one thread, on the do-nothing driver."""

from runner import Bench
from runner.contenders import BARE, COMMAND, DROP_IN, INTEL, KHRONOS, Contenders, only, ours, share


def compare_on_heap(bench: Bench, contenders: Contenders, program: str, suffix: str) -> None:
    """The peers allocate for every object, so the program's heap moves these targets."""
    for title, workload, must, (peer, aim) in (
        ("create + release", "create", 5, (KHRONOS, 10)),
        ("launch", "launch", 5, (INTEL, 1)),
        ("launch from 1,000 stacks", "stacks", 2, (KHRONOS, 5)),
    ):
        workers = contenders.all(workload, program=program)
        if suffix:
            del workers[DROP_IN]
        row = bench.compare(title + suffix, workers)
        bench.must(f"{row.title}, 1/{must} of {KHRONOS}", ours(row), share(row, KHRONOS, must),
                   "ns")
        bench.aim(f"{row.title}, 1/{aim} of {peer}", ours(row), share(row, peer, aim), "ns")


def run(bench: Bench) -> None:
    contenders = Contenders(bench)

    row = bench.compare("checked call", contenders.all("use"))
    bench.must(f"checked call, 1/3 of {KHRONOS}", ours(row), share(row, KHRONOS, 3), "ns")
    bench.aim(f"checked call, below {INTEL}", ours(row), share(row, INTEL, 1), "ns")

    compare_on_heap(bench, contenders, "calls_plain", "")
    compare_on_heap(bench, contenders, "calls_libc", ", on libc's heap")

    for title, workers in (
        ("with stack-depth=0", contenders.all("create", CLTRACK_OPTIONS="stack-depth=0")),
        ("from a library opened with dlopen", contenders.all("create", program="calls_hosted")),
    ):
        bench.compare(f"create + release, {title}", only(workers, BARE, KHRONOS, COMMAND))
    bench.compare("launch, arguments swapped each time", contenders.all("swap"))
    bench.compare("launch, beside a second context", contenders.all("contexts"))
    bench.compare("launch, beside a second queue", contenders.all("queues"))
    bench.compare("create + release, 16 at a time", contenders.all("batches"))
    bench.compare("create + release, no address used twice",
                  contenders.all("create", BENCH_FRESH_ADDRESSES="1"))
    bench.compare("retain + release", contenders.all("retain"))
    bench.compare("sub-buffer + release", contenders.all("sub-buffer"))
