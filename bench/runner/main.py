"""Measures what cltrack costs, beside its peers.

Contenders take turns within one run. "added" is a median less the bare driver's, and "spread" is
half the distance between the quartiles. The status is 0 whatever the times are.
"""

import argparse
import importlib
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Dict, Tuple

from . import chart, table
from .bench import Bench
from .results import Results
from .worker import BenchError

ROOT = Path(__file__).resolve().parents[2]
SUITES = sorted(path.stem for path in (ROOT / "bench" / "suites").glob("*.py"))
POCL = Path("/etc/OpenCL/vendors/pocl.icd")


def existing(text: str) -> Path:
    if not os.path.exists(text):
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def suite(text: str) -> str:
    if text not in SUITES:
        raise argparse.ArgumentTypeError(f"{text} is no suite; choose from {', '.join(SUITES)}")
    return text


def driver(text: str) -> Tuple[str, str]:
    label, _, vendors = text.partition("=")
    if not vendors:
        raise argparse.ArgumentTypeError(f"{text} is not of the form NAME=ICD, as PoCL={POCL}")
    return label, vendors


def output(text: str) -> Path:
    path = Path(text)
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{text} cannot be written")
    return path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", type=suite, metavar="SUITE",
        help=f"any of {', '.join(SUITES)} (default: all)")
    add("--build", type=existing, metavar="DIR",
        help="a finished build to use (default: configure and build in build/)")
    add("--baseline", type=existing, metavar="DIR",
        help="a finished build of another commit, to take turns with and be compared to")
    add("--khronos-layer", type=existing, metavar="FILE", help="libCLObjectLifetimeLayer.so")
    add("--intel-layer", type=existing, metavar="FILE", help="the intercept layer's libOpenCL.so")
    add("--driver", type=driver, action="append", metavar="NAME=ICD",
        help="a real driver, as for OCL_ICD_VENDORS; repeatable (default: PoCL, if installed)")
    add("--quick", action="store_true", help="tiny sizes: shows that all runs, and no more")
    add("--json", type=output, metavar="FILE", help="save the results, with every sample")
    add("--chart", type=output, metavar="FILE", help="draw the headline figures as SVG")
    add("--load", type=existing, metavar="FILE", help="show saved results, and measure nothing")
    return parser.parse_args()


def build() -> Path:
    folder = ROOT / "build"
    for step in (["-S", str(ROOT), "-B", str(folder)],
                 ["--build", str(folder), "--parallel", str(os.cpu_count())]):
        if subprocess.run(["cmake", *step], stdout=sys.stderr).returncode != 0:
            raise BenchError("the build failed; scripts/test installs what it needs")
    return folder


def describe_machine() -> Dict[str, str]:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "command": " ".join(sys.argv),
        "processor": model[1] if model else platform.machine(),
        "cores": str(len(os.sched_getaffinity(0))),
        "system": platform.platform(),
    }


def measure(arguments: argparse.Namespace) -> Tuple[Results, bool]:
    """Also says whether every suite ran. One that fails does not lose the others."""
    folder = arguments.build or build()
    drivers = dict(arguments.driver or ([("PoCL", str(POCL))] if POCL.exists() else []))
    complete = True
    with tempfile.TemporaryDirectory(prefix="cltrack-bench-") as scratch:
        bench = Bench(folder, Path(scratch), arguments.quick, arguments.khronos_layer,
                      arguments.intel_layer, drivers, Results(describe_machine()),
                      arguments.baseline)
        if not bench.built("bench_calls").exists():
            raise BenchError(f"{folder} holds no benchmarks; build it with BUILD_TESTING on")
        print(table.HEADING)
        for name in arguments.suites or SUITES:
            try:
                importlib.import_module(f"suites.{name}").run(bench)
            except (BenchError, OSError) as error:
                print(f"scripts/bench: suite {name}: {error}", file=sys.stderr)
                complete = False
    if arguments.quick:
        bench.results.targets.clear()
    return bench.results, complete


def load(path: Path) -> Results:
    try:
        results = Results.from_json(json.loads(path.read_text()))
    except (ValueError, KeyError, TypeError) as error:
        raise BenchError(f"{path} was not saved by --json: {error!r}") from error
    print(table.HEADING, *map(table.format_row, results.rows), sep="\n")
    return results


def main() -> int:
    arguments = parse_arguments()
    try:
        results, complete = (load(arguments.load), True) if arguments.load else measure(arguments)
        print("", *(f"{name}: {value}" for name, value in results.setup.items()), "", sep="\n")
        print(table.format_targets(results.targets))
        if arguments.json:
            arguments.json.write_text(json.dumps(results.to_json(), indent=1) + "\n")
        if arguments.chart:
            arguments.chart.write_text(chart.render(results))
    except (BenchError, OSError) as error:
        print(f"scripts/bench: {error}", file=sys.stderr)
        return 1
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
