"""What the tests in Python share: the command, a scratch folder, and the samples."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMMAND = os.environ["CLTRACK"]
JOB = os.environ["JOB"]
ENVIRONMENT = {**os.environ, "OCL_ICD_VENDORS": os.environ["TEST_DRIVER"]}


def sample(name="version1.json"):
    return json.loads((HERE / "samples" / name).read_text())


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def execute(self, *words, status, **environment):
        done = subprocess.run(words, cwd=self.scratch, env={**ENVIRONMENT, **environment},
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr)
        return done.stdout

    def load(self, name):
        return json.loads((self.scratch / name).read_text())
