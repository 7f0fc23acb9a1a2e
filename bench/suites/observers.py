"""What empty observers add to an event, and what is left once they are removed."""

from runner import Bench

MANY = 8
# The difference between two runs of the same code, below which nothing can be told.
NOISE_NS = 0.5


def measure(bench: Bench, title: str, workload: str, events: int) -> None:
    row = bench.compare(f"{title}, {events} events", {
        "unobserved": bench.worker("observers", workload),
        "1 observer": bench.worker("observers", workload, size=1),
        "2 observers": bench.worker("observers", workload, size=2),
        f"{MANY} observers": bench.worker("observers", workload, size=MANY),
        "removed": bench.worker("observers", f"{workload}-removed", size=MANY),
    }, starts=5, turns=40, seconds=0.001)
    none, one, _, many, removed = (figure.least / events for figure in row.figures.values())
    bench.must(f"{title}: one observer, for each event", one - none, 5, "ns")
    bench.must(f"{title}: each further observer", (many - one) / (MANY - 1), 3, "ns")
    bench.must(f"{title}: observers removed, for each event", removed - none, NOISE_NS, "ns")


def run(bench: Bench) -> None:
    measure(bench, "observed create + release", "lifetimes", events=3)
    measure(bench, "observed call", "calls", events=2)
