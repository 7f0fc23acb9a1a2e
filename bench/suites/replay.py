"""How fast a trace is recorded and replayed, and whether replay's memory follows its length."""

import shutil
from pathlib import Path
from typing import Callable

from runner import Bench

# Create + release: two entries, two exits, and created, released and destroyed.
EVENTS_A_ROUND = 7
MEBIBYTE = 1 << 20


def record(bench: Bench, rounds: int) -> Path:
    folder = bench.scratch / f"trace-{rounds}"
    shutil.rmtree(folder, ignore_errors=True)
    bench.execute([bench.command, f"--trace={folder}", bench.built("bench_calls_plain"), "create",
                   "1", "0"], text=f"rounds {rounds}\n")
    return folder


def timer(bench: Bench, *argv: str) -> Callable[[], float]:
    return lambda: bench.execute(argv).seconds


def peak_mebibytes(bench: Bench, folder: Path) -> float:
    """A child starts with its parent's peak, so a small program has to be the parent."""
    run = bench.execute(["time", "--quiet", "--format=%M", bench.command, "replay", "--calls",
                         folder])
    return int(run.output.split()[-1]) * 1024 / MEBIBYTE


def run(bench: Bench) -> None:
    modules = bench.library.parent / "cltrack"
    tools = all(shutil.which(tool) for tool in ("babeltrace2", "lttng-sessiond", "time"))
    if not (tools and (modules / "record").exists() and (modules / "replay").exists()):
        print("replay: left out, since it needs LTTng, babeltrace2 and GNU time")
        return

    rounds = 300 if bench.quick else 300_000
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
