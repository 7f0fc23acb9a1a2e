"""Generated and hand-written suppressions, on what real compilers make and on PoCL."""

import os
from pathlib import Path
from unittest import skipUnless

from harness import COMMAND, HERE, CommandTest

POCL = Path("/etc/OpenCL/vendors/pocl.icd")


@skipUnless(POCL.exists(), "needs PoCL: run scripts/install-packages driver")
class Suppressions(CommandTest):
    def build(self, source, *flags, output="app"):
        self.execute(os.environ["CXX" if source.endswith(".cpp") else "CC"],
                     "-I", os.environ["OPENCL_INCLUDE"], "-DCL_TARGET_OPENCL_VERSION=300",
                     "-DCL_HPP_TARGET_OPENCL_VERSION=300", HERE / "programs" / source, *flags,
                     "-o", output, os.environ["OPENCL_LOADER"], status=0)

    def build_library(self, *flags):
        self.build("layers.c", "-DLIBRARY", "-shared", "-fPIC", "-s", *flags, output="libsolve.so")

    def track(self, *words, status):
        self.execute(COMMAND, "--log-path=log", *words, status=status, OCL_ICD_VENDORS=str(POCL))
        return (self.scratch / "log").read_text()

    def test_a_librarys_singleton_does_not_hide_what_else_runs_once(self):
        self.build("singleton.cpp", "-g")
        self.track("--gen-suppressions=rules", "./app", status=23)
        self.assertNotIn("pthread_once", (self.scratch / "rules").read_text())
        self.assertNotIn("unused", self.track("--suppressions=rules", "./app", status=0))
        text = self.track("--suppressions=rules", "./app", "own", status=23)
        self.assertIn("1 object leaked (256 MiB", text)
        self.assertIn("unused suppression: ", text)

    def test_rules_hold_across_builds_but_not_for_a_larger_leak_in_a_stripped_library(self):
        builds = {"debug": ["-g"], "optimised": ["-g", "-O2"], "release": ["-O2"]}
        self.build_library()
        for name, flags in builds.items():
            self.build("layers.c", *flags, "./libsolve.so", output=name)
            self.track(f"--gen-suppressions={name}.supp", f"./{name}", status=23)
        self.build_library("-DPADDED")
        for rules, program in ((rules, program) for rules in builds for program in builds):
            with self.subTest(rules=rules, program=program):
                self.assertNotIn("unused", self.track(f"--suppressions={rules}.supp",
                                                      f"./{program}", status=0))
        text = self.track("--suppressions=debug.supp", "./debug", "large", status=23)
        self.assertIn("1 object leaked (256 MiB", text)
        self.assertIn("one process has bytes=256MiB (limit 16)", text)

    def test_an_odd_rule_matches_or_is_explained_by_every_command(self):
        self.build("inlined.c", "-g")
        rules = self.scratch / "rules"
        rules.write_text("leak:main # known\n")
        self.track("--suppressions=rules", "./app", status=0)
        rules.write_text('leak:"main"\nleak:fun:main\n')
        for text in (self.track("--suppressions=rules", "--json=r.json", "./app", status=23),
                     self.execute(COMMAND, "report", "--suppressions=rules", "r.json", status=23),
                     self.execute(COMMAND, "diff", "--suppressions=rules", "r.json", "r.json",
                                  status=0)):
            self.assertIn('rules:1: leak:"main" (quotes are part of a pattern', text)
            self.assertIn("rules:2: leak:fun:main (that is Valgrind's spelling", text)
