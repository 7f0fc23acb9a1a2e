"""
Real drivers. Their noise is as large as what is looked for, so a second bare program shows it, and
the contenders are started many times.
"""

import math
import statistics
from typing import Tuple

from runner import Bench, Row
from runner.contenders import BARE, COMMAND, INTEL, KHRONOS, Contenders, only
from runner.worker import Running

AGAIN = "bare again"
STARTS = 40


def slowdown(row: Row, label: str) -> Tuple[float, float]:
    """Percent over bare, and twice its standard error. A start, not a turn, is one observation."""
    ratios = [100 * (ours / bare - 1) for ours, bare in zip(row[label].samples, row[BARE].samples)]
    turns = len(ratios) // STARTS
    starts = [statistics.median(ratios[at:at + turns]) for at in range(0, len(ratios), turns)]
    return statistics.mean(starts), 2 * statistics.stdev(starts) / math.sqrt(STARTS)


def run(bench: Bench) -> None:
    contenders = Contenders(bench)
    for name, vendors in bench.drivers.items():
        workers = contenders.all("launch", OCL_ICD_VENDORS=vendors)
        with Running(workers[BARE]) as running:
            running.wait_until_ready()
            running.run_rounds(1)
            bench.results.setup[name] = running.device
        launchers = {**only(workers, BARE, COMMAND), AGAIN: workers[BARE]}
        row = bench.compare(f"{name}: launch", launchers, starts=STARTS, turns=15)
        if bench.quick:
            continue
        percent, error = slowdown(row, COMMAND)
        bench.must(f"launch on {name}, over bare", percent, 2, "%")
        bench.aim(f"launch on {name}, within noise", percent, error, "%")

        # One peer at a time, so that a GPU never has more than three processes.
        for title, workload in (("launch", "launch"), ("checked call", "use"),
                                ("create + release", "create")):
            workers = contenders.all(workload, OCL_ICD_VENDORS=vendors)
            for peer in only(workers, KHRONOS, INTEL):
                bench.compare(f"{name}: {title}, beside {peer}",
                              only(workers, BARE, peer, COMMAND), starts=2, turns=15)
