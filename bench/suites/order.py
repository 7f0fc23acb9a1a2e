"""What --check=commands costs: a launch, a non-blocking write, and memory over a long run."""

from functools import partial

from runner import Bench
from runner.contenders import BARE, COMMAND, DROP_IN, KHRONOS, LAYER, Contenders, only, ours, share
from suites.drivers import AGAIN, STARTS, slowdown
from suites.memory import MEBIBYTE, growth

CHECKED = {"CLTRACK_OPTIONS": "check=commands"}


def measure_calls(bench: Bench, contenders: Contenders) -> None:
    workers = only(contenders.all("launch", **CHECKED), BARE, KHRONOS, COMMAND, LAYER, DROP_IN)
    row = bench.compare("launch, with check=commands", workers)
    bench.must(f"{row.title}, below {KHRONOS}", ours(row), share(row, KHRONOS, 1), "ns")
    for size in 64, 65536:
        bench.compare(f"non-blocking write of {size:,} bytes + finish, with check=commands",
                      only(contenders.all("write", size, **CHECKED), BARE, COMMAND))


def measure_memory(bench: Bench, contenders: Contenders) -> None:
    rounds = 1000 if bench.quick else 10_000_000
    for waits, workload in ("waited for", "launch"), ("not waited for", "swap"):
        workers = only(contenders.all(workload, **CHECKED), BARE, COMMAND)
        measures = {label: partial(growth, worker, rounds // 50, rounds, MEBIBYTE)
                    for label, worker in workers.items()}
        title = f"growth over {rounds:,} launches with check=commands, {waits}"
        bench.must(title, ours(bench.sample(title, "MiB", measures, turns=1)), 1, "MiB")


def measure_drivers(bench: Bench, contenders: Contenders) -> None:
    for name, vendors in bench.drivers.items():
        workers = contenders.all("launch", OCL_ICD_VENDORS=vendors, **CHECKED)
        launchers = {**only(workers, BARE, COMMAND), AGAIN: workers[BARE]}
        row = bench.compare(f"{name}: launch, with check=commands", launchers, starts=STARTS,
                            turns=15)
        if not bench.quick:
            bench.must(f"launch on {name} with check=commands, over bare",
                       slowdown(row, COMMAND)[0], 4, "%")


def run(bench: Bench) -> None:
    contenders = Contenders(bench)
    measure_calls(bench, contenders)
    measure_memory(bench, contenders)
    measure_drivers(bench, contenders)
