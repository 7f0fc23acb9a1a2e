"""Runs the generator on a copy of the sample model, and the compiler on what it writes."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.insert(0, str(ROOT / "model"))

TEMPLATES = ["include/cltrack/kinds.h.j2", "include/cltrack/types.h.j2", "model/names.h.j2",
             "model/names.c.j2", "model/findings.h.j2", "model/findings.c.j2",
             "libcltrack.map.j2", "wrappers/intercept/_common.j2", "wrappers/intercept/_track.j2",
             "wrappers/intercept/_wait.j2"]


def compile_text(text, *flags, compiler="CC"):
    default, language = {"CC": ("cc", "-xc"), "CXX": ("c++", "-xc++")}[compiler]
    command = [os.environ.get(compiler, default), f"-I{ROOT}/include",
               f"-I{os.environ.get('OPENCL_INCLUDE', '/usr/include')}", *flags, language, "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True)


class SampleCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.input = self.folder / "input"
        self.output = self.folder / "output"
        self.model = self.input / "model.yaml"
        shutil.copytree(HERE / "sample", self.input)
        for name in TEMPLATES:
            (self.input / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / "model/templates" / name, self.input / name)

    def generate(self, *flags):
        return subprocess.run(
            [sys.executable, "-B", ROOT / "model/generate.py", f"--model={self.input}",
             f"--templates={self.input}", *flags, self.output], capture_output=True, text=True)
