"""Checks that docs/findings.md lists the model's findings, kinds and gaps."""

import argparse
import difflib
import re
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANUAL = ROOT / "docs" / "findings.md"
SEVERITIES = {"strict": "note; an error with `--strict`"}


def table(*rows: tuple[str, ...]) -> str:
    head, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return head + "|---" * len(rows[0]) + "|\n" + "".join(body)


def blocks() -> dict[str, str]:
    """What belongs between <!-- model: NAME --> and <!-- end -->, by name."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(ROOT / "model"))
    from generator.load import load

    model = load(ROOT / "model" / "opencl", "clt")
    *kinds, last = (f"`{kind.name}`" for kind in model.kinds)
    return {
        "findings": table(("Id", "Severity", "Meaning"), *(
            (f"`{each.name}`", SEVERITIES.get(each.severity, each.severity), each.meaning)
            for each in model.findings + model.outcomes)),
        "kinds": textwrap.fill(f"The kinds are {', '.join(kinds)} and {last}.", 100,
                               break_on_hyphens=False) + "\n",
        "gaps": table(("Gap", "Warning"), *((f"`{gap.name}`", gap.advice) for gap in model.gaps)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rewrite", action="store_true", help="update the page instead")
    rewrite = parser.parse_args().rewrite
    found = wanted = MANUAL.read_text(encoding="utf-8")
    for name, text in blocks().items():
        start, end = f"<!-- model: {name} -->\n", "<!-- end -->"
        place = re.search(f"{start}(.*?){end}", wanted, re.DOTALL)
        if not place:
            sys.exit(f"{MANUAL} lacks the lines {start.strip()} and {end}")
        wanted = f"{wanted[:place.start(1)]}\n{text}\n{wanted[place.end(1):]}"
    if rewrite:
        MANUAL.write_text(wanted, encoding="utf-8")
    elif found != wanted:
        sys.stderr.writelines(difflib.unified_diff(
            found.splitlines(True), wanted.splitlines(True), "the manual", "the model"))
        sys.exit(f"{MANUAL} differs from the model: run {sys.executable} {__file__} --rewrite")


if __name__ == "__main__":
    main()
