"""Runs a program under the command, on the test driver, and reads the report."""

import json
import os
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = HERE / "programs"
BUILD = Path(os.environ.get("CLTRACK_BUILD", ROOT / "build")).resolve()
BIN = BUILD / "tests" / "bin"
COMMAND = BUILD / "bin" / "cltrack"
SEED = int(os.environ.get("SEED", 1))
ENVIRONMENT = {
    **os.environ,
    "OCL_ICD_VENDORS": str(next(BUILD.glob("tests/*/libtest_driver.so"))),
    "NATIVE": str(BIN / "libruntime_native.so"),
    "PYTHONPATH": str(PROGRAMS),
    "PYTHONDONTWRITEBYTECODE": "1",
}


def frames(finding, language):
    return [frame for frame in finding["stacks"]["created"] if frame.get("language") == language]


def places(finding, language):
    return [(frame.get("function"), frame.get("line", 0)) for frame in frames(finding, language)]


class RuntimeTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def execute(self, *words, status=0, **environment):
        self.done = subprocess.run(
            list(map(str, words)), cwd=self.scratch, env={**ENVIRONMENT, **environment},
            stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=300)
        self.assertEqual(self.done.returncode, status,
                         self.done.stdout[-3000:] + self.done.stderr[-3000:])
        return self.done.stdout

    def track(self, *words, status=23, **environment):
        """Gives the findings about buffers that were held at the end."""
        self.execute(COMMAND, "--json=report.json", *words, status=status, **environment)
        self.report = json.loads((self.scratch / "report.json").read_text())
        return [finding for finding in self.report["findings"]
                if finding["id"] in ("leak", "live") and finding["kind"] == "buffer"]

    def by_size(self, *words, **options):
        return {finding["bytes"]: finding for finding in self.track(*words, **options)}

    def assert_same_stacks(self, expected, findings, stack_of):
        """`expected` has a size and a stack for each buffer. Each stack must own those sizes."""
        wanted, found = Counter(), Counter()
        for size, stack in expected:
            wanted[tuple(map(tuple, stack))] += size
        for finding in findings:
            found[tuple(stack_of(finding))] += finding["bytes"]
        self.assertGreater(len(wanted), 20)
        self.assertEqual((list(wanted - found)[:1], list(found - wanted)[:1]), ([], []),
                         f"SEED={SEED}")
