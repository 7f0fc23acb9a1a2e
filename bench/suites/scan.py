"""What the scan for reachable leaks adds to the end of a program with a large heap."""

import json
from functools import partial

from runner import Bench, BenchError, Worker
from suites.command import ending

HEAPS = {
    "arrays": "arrays of floats",
    "list": "64-byte nodes linked in order",
    "shuffled": "64-byte nodes linked at random",
}


def scanned_ending(bench: Bench, worker: Worker) -> float:
    """A scan that gave up, or found every leak early, would look fast."""
    seconds = ending(worker, 1)
    summary = json.loads((bench.scratch / "scan.json").read_text())["summary"]
    if summary.get("reachable_objects") != 0 or summary["leaked_objects"] != 1:
        raise BenchError(f"expected one lost object, and got {summary}")
    return seconds


def run(bench: Bench) -> None:
    mebibytes = 4 if bench.quick else 1024
    report = f"json={bench.scratch / 'scan.json'}"
    for workload, heap in HEAPS.items():
        off, on = (bench.worker("heap", workload, mebibytes, CLTRACK_OPTIONS=options)
                   for options in (f"{report}:scan-limit=0", f"{report}:scan-limit=100000"))
        bench.sample(f"exit with {mebibytes:,} MiB in {heap}", "s",
                     {"scan off": partial(ending, off, 1),
                      "scan on": partial(scanned_ending, bench, on)})
