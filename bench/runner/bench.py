"""What a suite measures with."""

import os
import shlex
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Dict, Optional, Sequence, Union

from .results import Figure, Results, Row, Target
from .table import format_row
from .worker import BenchError, Running, Worker

LEDGER = "cltrack-ledger"
BASELINE_MARGIN = 1.15
Argument = Union[str, Path]


@dataclass
class Execution:
    seconds: float
    peak_bytes: int  # never less than the runner's own, which a child starts with
    status: int
    output: str  # standard output and standard error


@dataclass
class Bench:
    build: Path
    scratch: Path
    quick: bool = False
    khronos_layer: Optional[Path] = None
    intel_layer: Optional[Path] = None
    drivers: Dict[str, str] = field(default_factory=dict)  # real ones: label to OCL_ICD_VENDORS
    results: Results = field(default_factory=Results)
    baseline: Optional[Path] = None  # another build, which takes turns with this one

    @property
    def command(self) -> Path:
        return self.build / "bin" / "cltrack"

    @property
    def library(self) -> Path:
        return next(self.build.glob("lib*/**/libcltrack.so"))

    def built(self, name: str) -> Path:
        """A file that bench/CMakeLists.txt makes."""
        return self.build / "bench" / name

    def environment(self, **changes: str) -> Dict[str, str]:
        """The do-nothing driver, default options and no layer."""
        ignored = ("CLTRACK_", "OPENCL_LAYERS", "OCL_ICD_", "CLI_")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        return {**kept, "OCL_ICD_VENDORS": str(self.built("libbench_null_driver.so")), **changes}

    def worker(self, program: str, workload: str, size: int = 0, threads: int = 1,
               **environment: str) -> Worker:
        """A workload of bench/workloads/`program`.c, which is linked to libcltrack."""
        argv = [str(self.built(f"bench_{program}")), workload, str(threads), str(size)]
        return Worker(argv, self.environment(**environment), LEDGER)

    def compare(self, title: str, workers: Dict[str, Worker], starts: int = 3, turns: int = 7,
                seconds: float = 0.01) -> Row:
        """Nanoseconds a round. The workers take `turns` of `seconds` in each of `starts` lives."""
        if self.quick:
            starts, turns, seconds = 1, 2, 0.0002
        twins = {label: f"{label}, baseline" for label, worker in workers.items()
                 if self.baseline and worker.proof == LEDGER}
        workers = {**workers, **{twin: self.in_baseline(workers[label])
                                 for label, twin in twins.items()}}
        row = Row(title, "ns", {label: Figure() for label in workers})
        for _ in range(starts):
            with ExitStack() as stack:
                alive = [(label, stack.enter_context(Running(worker)))
                         for label, worker in workers.items()]
                for _, running in alive:
                    running.wait_until_ready()
                for _, running in alive:
                    running.run_for(2 * seconds)
                for _ in range(turns):
                    for label, running in alive:
                        row[label].samples.append(running.run_for(seconds))
                    alive.append(alive.pop(0))
        for label, twin in twins.items():
            added, before = row.added(label), row.added(twin)
            if added is not None and before:
                self.must(f"{title}, {label}, against the baseline", added / before,
                          BASELINE_MARGIN, "times")
        return self.record(row)

    def in_baseline(self, worker: Worker) -> Worker:
        def moved(text: str) -> str:
            return text.replace(str(self.build), str(self.baseline))
        environment = {name: moved(value) for name, value in worker.environment.items()}
        return Worker(list(map(moved, worker.argv)), environment, worker.proof)

    def sample(self, title: str, unit: str, measures: Dict[str, Callable[[], float]],
               turns: int = 3) -> Row:
        """Calls each of `measures` in turn."""
        row = Row(title, unit, {label: Figure() for label in measures})
        for _ in range(1 if self.quick else turns):
            for label, measure in measures.items():
                row[label].samples.append(measure())
        return self.record(row)

    def record(self, row: Row) -> Row:
        self.results.rows.append(row)
        print(format_row(row), flush=True)
        return row

    def execute(self, argv: Sequence[Argument], statuses: Sequence[int] = (0, 23),
                environment: Optional[Dict[str, str]] = None, text: str = "") -> Execution:
        """Runs a command with `text` as its input. It must end with one of `statuses`."""
        words = [str(word) for word in argv]
        with tempfile.TemporaryFile("w+") as source, \
                tempfile.TemporaryFile("w+", errors="replace") as output:
            source.write(text)
            source.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(words, env=environment or self.environment(),
                                       stdin=source, stdout=output, stderr=output)
            _, ending, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            status = process.returncode = os.waitstatus_to_exitcode(ending)
            output.seek(0)
            execution = Execution(seconds, 1024 * usage.ru_maxrss, status, output.read())
        if status not in statuses:
            raise BenchError(
                f"{shlex.join(words)} ended with status {status}\n{execution.output[-2000:]}")
        return execution

    def must(self, text: str, value: Optional[float], limit: Optional[float], unit: str) -> None:
        self.results.targets.append(Target("must", text, value, limit, unit))

    def aim(self, text: str, value: Optional[float], limit: Optional[float], unit: str) -> None:
        self.results.targets.append(Target("aim", text, value, limit, unit))
