"""A build from the program cache beside a cold one, on real drivers with their own caches off."""

import shutil
from functools import partial
from pathlib import Path

from runner import Bench, Worker
from runner.worker import Running

NO_DRIVER_CACHE = {"POCL_KERNEL_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true",
                   "CUDA_CACHE_DISABLE": "1", "NEO_CACHE_PERSISTENT": "0"}


def once(worker: Worker) -> float:
    """Seconds. Each build has a process of its own, as a driver also keeps code in memory."""
    with Running(worker) as running:
        running.wait_until_ready()
        return running.run_rounds(1) / 1e9


def into_empty(folder: Path, worker: Worker) -> float:
    shutil.rmtree(folder, ignore_errors=True)
    return once(worker)


def run(bench: Bench) -> None:
    caches = bench.scratch / "caches"
    titles = {1: "build and first launch"} if bench.quick else {
        0: "build", 1: "build and first launch"}
    for name, vendors in bench.drivers.items():
        for launches, title in titles.items():
            cold, storing, cached = (
                bench.worker("builds", workload, launches, 1, OCL_ICD_VENDORS=vendors,
                             XDG_CACHE_HOME=str(caches), **NO_DRIVER_CACHE)
                for workload in ("cold", "storing", "cached"))
            bench.sample(f"{name}: {title}", "s", {
                "cold": partial(once, cold),
                "cold, and stored": partial(into_empty, caches, storing),
                "cached": partial(once, cached),
            }, turns=7)
