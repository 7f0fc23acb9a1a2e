"""What the command adds to a program's start and to its end."""

import json
import time
from functools import partial

from runner import Bench, BenchError, Worker
from runner.contenders import BARE, COMMAND, LAYER, Contenders, only
from runner.worker import Running

SITES = 1000
DEPTH = 15


def lifetime(bench: Bench, worker: Worker) -> float:
    return 1000 * bench.execute(worker.argv, (0,), worker.environment).seconds


def ending(worker: Worker, leaks: int) -> float:
    with Running(worker) as running:
        running.wait_until_ready()
        running.run_rounds(leaks)
        start = time.perf_counter()
        running.finish()
        return time.perf_counter() - start


def check_leaks(bench: Bench, worker: Worker, leaks: int) -> None:
    """The timed report is the promised one: so many sites, each as deep as every workload's."""
    path = bench.scratch / "leaks.json"
    bench.execute([worker.argv[0], f"--json={path}", *worker.argv[1:]], (23,),
                  text=f"rounds {leaks}\n")
    findings = [finding for finding in json.loads(path.read_text())["findings"]
                if finding["id"] == "leak"]
    counted = sum(finding["count"] for finding in findings)
    depth = min((len(finding["stacks"]["created"]) for finding in findings), default=0)
    if len(findings) != SITES or counted != leaks or depth < DEPTH:
        raise BenchError(f"expected {leaks} leaks from {SITES} sites, and got {counted} from "
                         f"{len(findings)}, with at least {depth} frames")


def run(bench: Bench) -> None:
    contenders = Contenders(bench)

    measures = {label: partial(lifetime, bench, worker)
                for label, worker in contenders.all("use").items()}
    row = bench.sample("start-up and exit of a short program", "ms", measures, turns=31)
    bench.must("start-up under the command", row.added(COMMAND), 20, "ms")
    bench.aim("start-up under the command", row.added(COMMAND), 5, "ms")

    leaks = SITES if bench.quick else 1_000_000
    workers = only(contenders.all("leaks"), BARE, COMMAND, LAYER)
    check_leaks(bench, workers[COMMAND], leaks)
    title = f"report of {leaks:,} leaks from {SITES:,} sites"
    row = bench.sample(title, "s", {label: partial(ending, worker, leaks)
                                    for label, worker in workers.items()})
    bench.must(title, max(row[COMMAND].median, row[LAYER].median), 1, "s")
