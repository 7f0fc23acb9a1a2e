"""Threads that share one context. Each has its own queue, kernel and buffers."""

import os

from runner import Bench
from runner.contenders import INTEL, Contenders, ours, share

MOST = 16
FLAT = 1.25


def run(bench: Bench) -> None:
    contenders = Contenders(bench)
    cores = len(os.sched_getaffinity(0))
    counts = [2] if bench.quick else [count for count in (1, 2, 4, 8, MOST) if count <= cores]
    for title, workload in ("create + release", "create"), ("launch", "launch"):
        rows = {
            count: bench.compare(f"{title} on {count} thread{'s' * (count > 1)}",
                                 contenders.all(workload, threads=count), turns=3, seconds=0.025)
            for count in counts
        }
        added = ours(rows[MOST]) if MOST in rows else None
        tenth = share(rows[MOST], INTEL, 10) if MOST in rows else None
        growth = None if added is None else added / ours(rows[1])
        bench.must(f"{title} on {MOST} threads, 1/10 of {INTEL}", added, tenth, "ns")
        bench.must(f"{title} on {MOST} threads, against one thread", growth, 2.5, "times")
        bench.aim(f"{title} on {MOST} threads, flat", growth, FLAT, "times")
