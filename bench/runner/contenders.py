"""Everyone who runs the workloads of bench/workloads/calls.c."""

from typing import Dict, Optional

from .bench import LEDGER, Bench
from .results import Row
from .worker import Running, Worker

BARE = "bare"
MUTEX = "mutex and uthash"
KHRONOS = "Khronos layer"
INTEL = "Intel counters"
COMMAND = "cltrack command"
LAYER = "cltrack layer"
DROP_IN = "cltrack drop-in"
WAYS_IN = (COMMAND, LAYER, DROP_IN)
PLAIN = "calls_plain"


class Contenders:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        if "loader" not in bench.results.setup:
            with Running(self._plain("use", 0, 1, PLAIN, {})) as running:
                running.wait_until_ready()
                bench.results.setup["loader"] = running.loader
        if bench.intel_layer:
            # It stands in for the loader, under the loader's name.
            stand_in = bench.scratch / "intel" / "libOpenCL.so.1"
            if not stand_in.exists():
                stand_in.parent.mkdir()
                stand_in.symlink_to(bench.intel_layer)

    def all(self, workload: str, size: int = 0, threads: int = 1, program: str = PLAIN,
            **environment: str) -> Dict[str, Worker]:
        bench = self._bench
        bare = self._plain(workload, size, threads, program, environment)
        layers = {
            "empty layer": bench.built("libbench_empty_layer.so"),
            MUTEX: bench.built("libbench_mutex_layer.so"),
            KHRONOS: bench.khronos_layer,
        }
        workers = {BARE: bare}
        for label, path in layers.items():
            if path:
                workers[label] = _changed(bare, path.name, OPENCL_LAYERS=str(path))
        if bench.intel_layer:
            search = [str(bench.scratch / "intel"), bare.environment.get("LD_LIBRARY_PATH")]
            workers[INTEL] = _changed(
                bare, str(bench.intel_layer), LD_LIBRARY_PATH=":".join(filter(None, search)),
                CLI_LeakChecking="1", CLI_OpenCLFileName=bench.results.setup["loader"],
                CLI_DumpDir=str(bench.scratch))
        workers[COMMAND] = Worker([str(bench.command), "--", *bare.argv], bare.environment, LEDGER)
        workers[LAYER] = _changed(bare, LEDGER, OPENCL_LAYERS=str(bench.library))
        if program == PLAIN:
            workers[DROP_IN] = bench.worker("calls", workload, size, threads, **environment)
        return workers

    def _plain(self, workload: str, size: int, threads: int, program: str,
               environment: Dict[str, str]) -> Worker:
        worker = self._bench.worker(program, workload, size, threads, **environment)
        return _changed(worker, "")


def _changed(worker: Worker, proof: str, **environment: str) -> Worker:
    return Worker(worker.argv, {**worker.environment, **environment}, proof)


def only(workers: Dict[str, Worker], *labels: str) -> Dict[str, Worker]:
    return {label: worker for label, worker in workers.items() if label in labels}


def ours(row: Row) -> float:
    """What cltrack adds, by the slowest way in."""
    return max(added for added in map(row.added, WAYS_IN) if added is not None)


def share(row: Row, peer: str, divisor: float) -> Optional[float]:
    """A fraction of what `peer` adds, if it ran."""
    added = row.added(peer)
    return None if added is None else added / divisor
