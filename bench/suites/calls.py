"""What a call costs on one thread, on the do-nothing driver."""

from typing import Dict, Optional

from runner import Bench, Row, Worker
from runner.contenders import INTEL, KHRONOS, Contenders, ours, share

HOSTED = ", from a library opened with dlopen"


def run(bench: Bench) -> None:
    contenders = Contenders(bench)

    def judge(title: str, workers: Dict[str, Worker], must: int, aim: Optional[int]) -> Row:
        """The targets are that many times below the Khronos layer."""
        row = bench.compare(title, workers)
        bench.must(f"{title}, 1/{must} of {KHRONOS}", ours(row), share(row, KHRONOS, must), "ns")
        if aim:
            bench.aim(f"{title}, 1/{aim} of {KHRONOS}", ours(row), share(row, KHRONOS, aim), "ns")
        return row

    row = judge("checked call", contenders.all("use"), 3, None)
    bench.aim(f"{row.title}, below {INTEL}", ours(row), share(row, INTEL, 1), "ns")

    for title, workload in ("create + release", "create"), ("launch", "launch"):
        row = judge(title, contenders.all(workload), 5, 10)
        bench.aim(f"{title}, below {INTEL}", ours(row), share(row, INTEL, 1), "ns")
        judge(title + HOSTED, contenders.all(workload, program="calls_hosted"), 4, None)
        # The peers allocate for every object, so the program's heap moves their figures.
        bench.compare(f"{title}, on jemalloc", contenders.all(workload, program="calls_jemalloc"))

    judge("frame", contenders.all("frame"), 4, 8)
    judge("frame" + HOSTED, contenders.all("frame", program="calls_hosted"), 4, 8)
    judge("sub-buffer + release", contenders.all("sub-buffer"), 4, 10)
    judge("retain + release", contenders.all("retain"), 2, 5)
    judge("create + release, no address used twice",
          contenders.all("create", BENCH_FRESH_ADDRESSES="1"), 2, 5)
    judge("launch from 1,000 stacks", contenders.all("stacks"), 2, 5)
    for manner, batches in ("at once", 2), ("in turns", 1):
        judge(f"create + release on another thread, {manner}",
              contenders.all("handover", batches), 4, 10)

    bench.compare("create + release, with stack-depth=0",
                  contenders.all("create", CLTRACK_OPTIONS="stack-depth=0"))
    bench.compare("create + release, 16 at a time", contenders.all("batches"))
    bench.compare("launch, arguments swapped each time", contenders.all("swap"))
    bench.compare("launch, beside a second context", contenders.all("contexts"))
    bench.compare("launch, beside a second queue", contenders.all("queues"))
