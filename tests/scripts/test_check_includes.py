"""scripts/check-includes, on small trees."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check-includes"
TABLE = """# Architecture

## Folders

| Folder | Job | Uses |
|---|---|---|
| `low/` | Knows no `high/` | |
| `middle/` | In between | `low/` |
| `high/` | On top | `low/`, `middle/layout.h` |
| `high/odd/` | Has its own row | `middle/` |

## Later

| `low/` | Another table | `high/` |
"""
# Each file, and what it includes.
TREE = {
    "low/a.h": "stdio.h cltrack/base.h",
    "low/a.c": "low/a.h",
    "middle/layout.h": "low/a.h",
    "middle/track.h": "middle/store/index.h",
    "middle/store/index.h": "middle/layout.h",
    "middle/store/pool.h": "",
    "middle/checks/check.h": "middle/store/pool.h",
    "high/b.h": "middle/layout.h low/made.h",
    "high/odd/c.c": "middle/track.h",
    "model/templates/low/made.h.j2": "low/a.h",
    "include/cltrack/base.h": "",
    "tests/helper.h": "high/b.h middle/track.h",
}


class CheckIncludes(unittest.TestCase):
    def check(self, changes: dict[str, str], table: str = TABLE) -> str:
        """What the script says of the tree. It must fail exactly when it says something."""
        with tempfile.TemporaryDirectory() as root:
            texts = {name: "".join(f'#include "{target}"\n' for target in targets.split())
                     for name, targets in {**TREE, **changes}.items()}
            for name, text in {**texts, "docs/architecture.md": table}.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            done = subprocess.run([sys.executable, str(SCRIPT), root], capture_output=True,
                                  text=True)
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_passes_a_tree_that_follows_the_table(self) -> None:
        self.assertEqual(self.check({}), "")

    def test_names_the_line_of_an_include_that_points_up(self) -> None:
        self.assertEqual(self.check({"low/up.c": "low/a.h high/b.h"}),
                         "low/up.c:2: includes high/b.h, which the row of low/ in "
                         "docs/architecture.md does not list\n")

    def test_refuses_what_the_longest_matching_row_does_not_list(self) -> None:
        for source, target in (("high/d.c", "middle/track.h"), ("high/odd/d.c", "low/a.h"),
                               ("high/rowless/d.c", "middle/track.h"),
                               ("low/d.c", "tests/helper.h")):
            self.assertIn(f"{source}:1: includes {target},", self.check({source: target}))

    def test_sees_through_a_relative_path(self) -> None:
        self.assertIn("low/d.c:1: includes high/b.h,", self.check({"low/d.c": "../high/b.h"}))

    def test_counts_a_template_as_what_it_generates(self) -> None:
        for name in ("model/templates/low/d.c.j2", "model/templates/low/_part.j2"):
            self.assertIn(f"{name}:1: includes high/b.h,", self.check({name: "high/b.h"}))
        self.assertIn("low/d.c:1: includes high/made.h,",
                      self.check({"model/templates/high/made.h.j2": "", "low/d.c": "high/made.h"}))

    def test_finds_a_cycle_through_a_source_and_its_header(self) -> None:
        said = self.check({"middle/store/pool.c": "middle/store/user.h",
                           "middle/store/user.h": "middle/store/pool.h"})
        self.assertIn("a cycle among files", said)
        self.assertIn("middle/store/pool.c:1: includes middle/store/user.h", said)
        self.assertIn("middle/store/user.h:1: includes middle/store/pool.h", said)

    def test_finds_a_cycle_among_subfolders_whose_files_have_none(self) -> None:
        for target in ("middle/checks/check.h", "middle/track.h"):
            said = self.check({"middle/store/d.c": target})
            self.assertIn("a cycle among subfolders", said)
            self.assertIn(f"middle/store/d.c:1: includes {target}", said)
            self.assertNotIn("among files", said)

    def test_refuses_a_table_that_is_missing_or_out_of_date(self) -> None:
        self.assertIn("has no row", self.check({}, "# Architecture\n"))
        self.assertIn("names middle/gone.h, which does not exist",
                      self.check({}, TABLE.replace("`middle/` |\n", "`middle/gone.h` |\n")))
