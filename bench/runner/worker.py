"""A workload program that stays alive between its turns. bench/harness.h has the protocol."""

import os
import re
import select
import shlex
import signal
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Dict, List

PATIENCE_SECONDS = 300


class BenchError(Exception):
    """A program failed, or did not do what the measurement relies on."""


@dataclass(frozen=True)
class Worker:
    """How to start one. `proof` must be in its memory map: loaders drop layers without a word."""

    argv: List[str]
    environment: Dict[str, str]
    proof: str = ""


class Running:
    """A started Worker, for a `with` statement."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._errors = tempfile.TemporaryFile("w+", errors="replace")
        self._process = subprocess.Popen(
            worker.argv, env=worker.environment, text=True, start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors)
        self.pid = self.loader = self.device = ""

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(BrokenPipeError), self._process, self._errors:
            pass

    def wait_until_ready(self) -> None:
        _, self.pid, self.loader, name, version = self._answer().split("\t")
        self.device = f"{name}, driver {version}"
        if self._worker.proof not in self._read_proc("maps"):
            raise self._failure(f"has not loaded {self._worker.proof}; the loader, {self.loader}, "
                                "may have no layer support")

    def run_for(self, seconds: float) -> float:
        """Runs a slice, and gives the nanoseconds of a round."""
        return self._ask(f"seconds {seconds}")

    def run_rounds(self, rounds: int) -> float:
        return self._ask(f"rounds {rounds}")

    def resident_bytes(self) -> int:
        """Counts shared memory too, and so the ledger."""
        sizes = re.findall(r"^Rss:\s+(\d+) kB", self._read_proc("smaps"), re.MULTILINE)
        return 1024 * sum(map(int, sizes))

    def finish(self) -> int:
        """Lets the program end, and gives its exit status."""
        self._process.communicate(timeout=PATIENCE_SECONDS)
        return self._process.returncode

    def errors(self) -> str:
        self._errors.seek(0)
        return self._errors.read()

    def _read_proc(self, name: str) -> str:
        return Path("/proc", self.pid, name).read_text(errors="replace")

    def _ask(self, request: str) -> float:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            print(request, file=self._process.stdin, flush=True)
        return float(self._answer())

    def _answer(self) -> str:
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]:
            raise self._failure(f"gave no answer in {PATIENCE_SECONDS} s")
        line = self._process.stdout.readline()
        if not line:
            raise self._failure(f"ended with status {self._process.wait()}")
        return line.rstrip("\n")

    def _failure(self, cause: str) -> BenchError:
        return BenchError(f"{shlex.join(self._worker.argv)} {cause}\n{self.errors()[-2000:]}")
