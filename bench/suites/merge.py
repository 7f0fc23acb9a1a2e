"""`cltrack report`: its time for a large MPI job, and its memory for each format."""

import json
from pathlib import Path
from typing import Any, Callable, Dict

from runner import Bench, BenchError
from runner.contenders import COMMAND, Contenders

SITES = 5
SAMPLES = 256
DEPTH = 24
FORMATS = ("text", "json", "html", "sarif", "github", "junit", "folded", "suppressions")


def rank_report(bench: Bench) -> Dict[str, Any]:
    """The report of a real run that leaks, with the timeline of a long one."""
    worker = Contenders(bench).all("leaks")[COMMAND]
    path = bench.scratch / "rank.json"
    bench.execute([worker.argv[0], f"--json={path}", *worker.argv[1:]], (23,),
                  text=f"rounds {SITES}\n")
    report: Dict[str, Any] = json.loads(path.read_text())
    report["processes"][0]["timeline"] = [[index * 1.001, index, index << 20]
                                          for index in range(SAMPLES)]
    return report


def write_job(report: Dict[str, Any], folder: Path, ranks: int) -> None:
    folder.mkdir()
    process, report["processes"] = report["processes"][0], "PROCESSES"
    timeline, process["timeline"] = json.dumps(process["timeline"]), "TIMELINE"
    template = json.dumps(report)
    for rank in range(ranks):
        process.update(rank=rank, pid=1000 + rank, host=f"n{rank // 64}", run_id=f"{rank + 1:x}")
        processes = json.dumps([process]).replace('"TIMELINE"', timeline)
        (folder / f"{rank}.json").write_text(template.replace('"PROCESSES"', processes))


def write_leaks(path: Path, sites: range) -> None:
    """One at a time, since a child's peak memory starts at this process's."""
    with path.open("w") as out:
        out.write('{"format": "cltrack-report", "version": 1, "processes": [], "findings": [')
        for site in sites:
            callers = [site] + [(site * 31 + level * 977) % 5000 for level in range(1, DEPTH)]
            stack = [{"function": f"solver::Stage{caller}::run(cl::CommandQueue&, int)",
                      "file": f"src/stages/stage{caller % 200}.cpp", "line": caller + 1,
                      "module": "/opt/solver/bin/solver", "offset": 64 * caller}
                     for caller in callers]
            out.write("," * (site != sites[0]) + json.dumps({
                "id": "leak", "kind": "buffer", "call": "clCreateBuffer", "count": 1,
                "bytes": 4096, "stacks": {"created": stack}}))
        out.write("]}")


def compare_formats(bench: Bench, files: int) -> None:
    sites = 100 if bench.quick else 19_000
    folder = bench.scratch / f"leaks{files}"
    folder.mkdir()
    for index in range(files):
        write_leaks(folder / f"{index}.json", range(index, sites, files))

    def peak(*flags: str) -> Callable[[], float]:
        return lambda: bench.execute([bench.command, "report", *flags, folder]).peak_bytes / 2**20

    megabytes = sum(path.stat().st_size for path in folder.iterdir()) // 10**6
    title = f"peak memory for {megabytes} MB of JSON, in {files} file{'s' * (files > 1)}"
    row = bench.sample(title, "MiB", {
        "reading alone": peak("--quiet", "--no-error=leak"),
        **{name: peak(f"--format={name}", "--output=/dev/null") for name in FORMATS},
    }, turns=1)
    bench.must(f"{title}: any format over reading alone",
               max(row[name].least for name in FORMATS) / row["reading alone"].least, 2, "times")


def run(bench: Bench) -> None:
    compare_formats(bench, 1)
    compare_formats(bench, 100)

    ranks = 20 if bench.quick else 10_000
    folder, merged = bench.scratch / "job", bench.scratch / "job.json"
    write_job(rank_report(bench), folder, ranks)

    kibibytes = (folder / "0.json").stat().st_size // 1024
    title = f"merge of {ranks:,} rank reports of {kibibytes} KiB"
    argv = [str(bench.command), "report", f"--json={merged}", str(folder)]
    row = bench.sample(title, "s", {COMMAND: lambda: bench.execute(argv, (23,)).seconds}, turns=2)
    bench.must(title, row[COMMAND].median, 10, "s")

    found = [len(finding["ranks"]) for finding in json.loads(merged.read_text())["findings"]]
    if found != [ranks] * SITES:
        raise BenchError(f"expected {SITES} findings of {ranks} ranks each, and got {found}")
