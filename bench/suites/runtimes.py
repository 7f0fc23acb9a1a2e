"""What ten frames of Python or Java add to a call whose stack is recorded."""

import shutil
import sys
from pathlib import Path
from typing import Optional, Sequence

from runner import Bench, Worker

PROGRAMS = Path(__file__).resolve().parents[1] / "runtimes"
STACKS_A_ROUND = 2  # the create's and the release's
# The difference between two runs of the same code, below which nothing can be told.
NOISE_NS = 1


def added(bench: Bench, language: str, argv: Sequence[str]) -> float:
    row = bench.compare(f"create + release, {language}", {
        label: Worker([str(bench.command), flag, "--", *argv], bench.environment(), "libcltrack.so")
        for label, flag in (("native frames only", "--runtime-frames=0"),
                            ("runtime frames", "--runtime-frames=1"))
    }, starts=5, turns=40, seconds=0.001)
    without, with_frames = (figure.least for figure in row.figures.values())
    return (with_frames - without) / STACKS_A_ROUND


def run(bench: Bench) -> None:
    loop = str(bench.built("libbench_runtime_loop.so"))
    in_c = added(bench, "C", bench.worker("calls_plain", "create").argv)
    in_python = added(bench, "under ten Python frames",
                      [sys.executable, str(PROGRAMS / "ten_frames.py"), loop])
    in_java: Optional[float] = None
    if shutil.which("javac"):
        bench.execute(["javac", "-d", bench.scratch, PROGRAMS / "TenFrames.java"], (0,))
        in_java = added(bench, "under ten Java frames",
                        ["java", "-cp", str(bench.scratch), "TenFrames", loop])
    bench.must("runtime frames, for a create in C", in_c, NOISE_NS, "ns")
    bench.must("ten Python frames, for a create", in_python, 150, "ns")
    bench.must("ten Java frames, for a create", in_java, 3000, "ns")
