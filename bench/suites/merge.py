"""How long `cltrack report` takes to merge the reports of a large MPI job."""

import json
from pathlib import Path
from typing import Any, Dict

from runner import Bench, BenchError
from runner.contenders import COMMAND, Contenders

SITES = 5
SAMPLES = 256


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


def run(bench: Bench) -> None:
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
