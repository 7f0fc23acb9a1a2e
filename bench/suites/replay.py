"""How fast a trace is recorded and replayed, and whether replay's memory follows its length."""

import resource
import shutil
from functools import partial
from pathlib import Path
from typing import Callable, Dict

from runner import Bench
from runner.results import Figure, Row

# Create + release: two entries, two exits, and created, released and destroyed.
EVENTS_A_ROUND = 7
# Their events fit in the buffer, so the program does not wait for the recorder.
BURST_ROUNDS = 3000
MEBIBYTE = 1 << 20


def record(bench: Bench, rounds: int) -> Path:
    folder = bench.scratch / f"trace-{rounds}"
    time_recording(bench, bench.build, folder, rounds, 1)
    return folder


def time_recording(bench: Bench, build: Path, folder: Path, rounds: int, threads: int) -> float:
    """The nanoseconds that an event takes the program. A lost one would make the status 1."""
    shutil.rmtree(folder, ignore_errors=True)
    run = bench.execute([build / "bin" / "cltrack", f"--trace={folder}", "--log-path=/dev/null",
                         bench.built("bench_calls_plain"), "create", str(threads), "0"],
                        text=f"rounds {rounds}\n")
    return float(run.output.split()[-1]) / EVENTS_A_ROUND / threads


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare_recording(bench: Bench, title: str, rounds: int, threads: int) -> None:
    builds = {"recorded": bench.build}
    if bench.baseline:
        builds["recorded, baseline"] = bench.baseline
    processor: Dict[str, Figure] = {label: Figure() for label in builds}

    def measure(label: str) -> float:
        before = children_seconds()
        time = time_recording(bench, builds[label], bench.scratch / "timed", rounds, threads)
        events = rounds * threads * EVENTS_A_ROUND
        processor[label].samples.append((children_seconds() - before) * 1e9 / events)
        return time

    row = bench.sample(title, "ns", {label: partial(measure, label) for label in builds}, turns=7)
    if rounds > BURST_ROUNDS:
        bench.record(Row(f"{title}, processor time of all processes", "ns", processor))
    if bench.baseline:
        bench.must(f"{title}, against the baseline",
                   row["recorded"].least / row["recorded, baseline"].least, 1, "times")


def timer(bench: Bench, *argv: str) -> Callable[[], float]:
    return lambda: bench.execute(argv).seconds


def peak_mebibytes(bench: Bench, folder: Path) -> float:
    """A child starts with its parent's peak, so a small program has to be the parent."""
    run = bench.execute(["time", "--quiet", "--format=%M", bench.command, "replay", "--calls",
                         folder])
    return int(run.output.split()[-1]) * 1024 / MEBIBYTE


def run(bench: Bench) -> None:
    modules = bench.library.parent / "cltrack"
    tools = all(shutil.which(tool) for tool in ("babeltrace2", "time"))
    if not (tools and (modules / "record").exists() and (modules / "replay").exists()):
        print("replay: left out, since it needs babeltrace2 and GNU time")
        return

    rounds = 300 if bench.quick else 300_000
    compare_recording(bench, "an event in a burst", min(rounds, BURST_ROUNDS), 1)
    compare_recording(bench, "an event in a flood", rounds, 1)
    compare_recording(bench, "an event in a flood from 4 threads", rounds // 4, 4)

    events = rounds * EVENTS_A_ROUND
    short, long = record(bench, rounds // 3), record(bench, rounds)
    row = bench.sample(f"replay {events:,} events", "s", {
        "babeltrace2 dummy": timer(bench, "babeltrace2", "--output-format=dummy", str(long)),
        "report": timer(bench, str(bench.command), "replay", str(long)),
        "every call observed": timer(bench, str(bench.command), "replay", "--calls", str(long)),
    }, turns=2)
    limit = max(events / 1e6, 2 * row["babeltrace2 dummy"].least)
    bench.must("replay at a million events a second, or within twice the dummy sink",
               row["every call observed"].least, limit, "s")

    row = bench.sample("replay's peak memory", "MiB", {
        "a third as long": lambda: peak_mebibytes(bench, short),
        "whole": lambda: peak_mebibytes(bench, long),
    }, turns=1)
    bench.must("replay's memory gained over three times the events",
               row["whole"].least - row["a third as long"].least, 2, "MiB")
