"""Resident memory, the ledger included: for each live object, over a long run, and for stacks."""

from functools import partial

from runner import Bench, Worker
from runner.contenders import BARE, COMMAND, INTEL, KHRONOS, MUTEX, Contenders, only, ours
from runner.worker import Running

MEBIBYTE = 1 << 20


def growth(worker: Worker, warm_up: int, rounds: int, divisor: int) -> float:
    with Running(worker) as running:
        running.wait_until_ready()
        running.run_rounds(warm_up)
        before = running.resident_bytes()
        running.run_rounds(rounds)
        return (running.resident_bytes() - before) / divisor


def measure_objects(bench: Bench, contenders: Contenders) -> None:
    """At several counts, since a table that has just grown is at its emptiest."""
    worst = 0.0
    for count in [1000] if bench.quick else [500_000, 700_000, 1_000_000, 10_000_000]:
        labels = (MUTEX, KHRONOS, INTEL) if count == 1_000_000 else ()
        workers = only(contenders.all("hoard"), BARE, COMMAND, *labels)
        measures = {label: partial(growth, worker, 1, count, count)
                    for label, worker in workers.items()}
        row = bench.sample(f"memory for each of {count:,} live objects", "B", measures, turns=1)
        worst = max(worst, ours(row))
    bench.must("memory for a live object", worst, 128, "B")
    bench.aim("memory for a live object", worst, 96, "B")


def measure_long_run(bench: Bench, contenders: Contenders) -> None:
    rounds = 1000 if bench.quick else 100_000_000
    for addresses, environment in ("reused", {}), ("never reused", {"BENCH_FRESH_ADDRESSES": "1"}):
        workers = only(contenders.all("create", **environment), BARE, COMMAND)
        measures = {label: partial(growth, worker, rounds // 100, rounds, MEBIBYTE)
                    for label, worker in workers.items()}
        title = f"growth over {rounds:,} create + release rounds, addresses {addresses}"
        bench.must(title, ours(bench.sample(title, "MiB", measures, turns=1)), 1, "MiB")


def measure_stacks(bench: Bench, contenders: Contenders) -> None:
    rounds = 1000 if bench.quick else 1_000_000
    measures = {label: partial(growth, worker, 1, rounds, MEBIBYTE)
                for label, worker in only(contenders.all("new-stacks"), BARE, COMMAND).items()}
    title = f"growth over launches from {rounds:,} distinct stacks"
    bench.must(title, ours(bench.sample(title, "MiB", measures, turns=1)), 100, "MiB")


def run(bench: Bench) -> None:
    contenders = Contenders(bench)
    measure_objects(bench, contenders)
    measure_long_run(bench, contenders)
    measure_stacks(bench, contenders)
