"""How long it takes to match as many suppressions as there are findings."""

import json
from pathlib import Path

from runner import Bench, BenchError


def write_report(path: Path, count: int, prefix: str) -> None:
    def finding(number: int) -> object:
        names = ["allocate", f"{prefix}_{number}_tile", f"stage_{number % 100}", "main"]
        stack = [{"function": name, "file": f"src/{name}.c", "line": 10, "module": "/opt/app",
                  "offset": 0} for name in names]
        return {"id": "leak", "kind": "buffer", "count": 1, "bytes": 64, "processes": [0],
                "calls": {"created": "clCreateBuffer"}, "stacks": {"created": stack}}

    path.write_text(json.dumps({"format": "cltrack-report", "version": 1, "processes": [{"pid": 1}],
                                "findings": list(map(finding, range(count)))}))


def run(bench: Bench) -> None:
    count = 200 if bench.quick else 20_000
    known, other = bench.scratch / "known.json", bench.scratch / "other.json"
    write_report(known, count, "make")
    write_report(other, count, "load")
    generated, plain = bench.scratch / "generated.supp", bench.scratch / "plain.supp"
    everything, result = bench.scratch / "everything.supp", bench.scratch / "result"
    bench.execute([bench.command, "report", f"--gen-suppressions={generated}", known], (23,))
    plain.write_text("".join(f"leak:make_{number}_tile\n" for number in range(count)))
    everything.write_text("leak:*\n")

    def seconds(rules: Path, report: Path, suppressed: int) -> float:
        """The whole command, with reading the report and printing what is left."""
        done = bench.execute([bench.command, "report", f"--suppressions={rules}",
                              f"--output={result}", report])
        if f" {suppressed} suppressed" not in result.read_text():
            raise BenchError(f"{rules.name} did not hide {suppressed} leaks of {report.name}")
        return done.seconds

    title = f"report of {count:,} findings under {count:,} suppressions"
    row = bench.sample(title, "s", {
        "one rule": lambda: seconds(everything, known, count),
        "generated": lambda: seconds(generated, known, count),
        "substrings": lambda: seconds(plain, known, count),
        "generated, none used": lambda: seconds(generated, other, 0),
        "substrings, none used": lambda: seconds(plain, other, 0),
    })
    for label in "generated", "substrings":
        bench.must(f"{title}: {label}, beyond one rule",
                   row[label].median - row["one rule"].median, 1, "s")
