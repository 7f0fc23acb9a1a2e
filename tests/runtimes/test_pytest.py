"""The pytest plug-in."""

import importlib.util
import os
import shutil
import sys
import unittest
from xml.etree import ElementTree

from harness import BUILD, COMMAND, PROGRAMS, ROOT, RuntimeTest


@unittest.skipUnless(importlib.util.find_spec("pytest"), "pytest is not installed")
class PytestTest(RuntimeTest):
    def setUp(self):
        super().setUp()
        shutil.copy(PROGRAMS / "sample_tests.py", self.scratch / "test_sample.py")
        (self.scratch / "rules").write_text("leak:^test_suppressed$\n")

    def pytest(self, *words, before=(), installed=None, status=1, **environment):
        """Gives the text of each failure, by the test's name."""
        if not installed:
            environment.update(PYTEST_PLUGINS="pytest_cltrack.plugin",
                               PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        self.execute(*before, sys.executable, "-m", "pytest", "--junitxml=results.xml", *words,
                     status=status, **{
                         "PYTHONPATH": f"{PROGRAMS}:{installed or ROOT / 'python'}",
                         "PATH": f"{COMMAND.parent}:{os.environ['PATH']}", **environment})
        if status > 1:
            return None
        self.assertNotIn("Traceback", self.done.stderr)
        return {case.get("name"): "".join(case.itertext())
                for case in ElementTree.parse(self.scratch / "results.xml").iter("testcase")
                if len(case)}

    def assert_only_the_bad_fail(self, failures):
        self.assertEqual(sorted(failures), [
            "test_bad_anyway", "test_bad_before_a_shared_fixture", "test_bad_by_its_fixture",
            "test_bad_keeps", "test_bad_releases_twice[1]", "test_bad_releases_twice[2]"])

    def test_a_failure_has_the_stack(self):
        failures = self.pytest("--cltrack", "--cltrack-suppressions=rules",
                               TEST_DRIVER_STALE="crash")
        self.assert_only_the_bad_fail(failures)
        self.assertRegex(failures["test_bad_keeps"],
                         r"(?s)leak: 1 buffer \(1 B\).*test_bad_keeps test_sample.py:56")
        self.assertRegex(failures["test_bad_before_a_shared_fixture"], r"1 object leaked \(4 B\)")
        self.assertRegex(failures["test_bad_by_its_fixture"], "leaky test_sample.py:38")
        for turn in 1, 2:
            self.assertRegex(failures[f"test_bad_releases_twice[{turn}]"],
                             r"(?s)double-release.*test_sample.py:72")
        self.assertNotIn("leak", failures["test_bad_anyway"])
        self.assertEqual(self.done.stderr, "")

    def test_under_the_command(self):
        self.assert_only_the_bad_fail(
            self.pytest("--cltrack", before=[COMMAND, "--suppressions=rules"]))
        self.assertIn("test_bad_keeps test_sample.py:56", self.done.stderr)

    def test_without_the_flag_nothing_is_tracked(self):
        self.assertEqual(self.pytest("-k", "keeps", status=0), {})

    def test_misuse_outside_a_test_fails_the_run(self):
        (self.scratch / "conftest.py").write_text(
            "import native\nbuffer = native.create(1)\nfor _ in 1, 2: native.release(buffer)\n")
        self.assertEqual(self.pytest("--cltrack", "-k", "good"), {})
        self.assertRegex(self.done.stdout, r"(?s)outside any test.*conftest.py:3")

    def test_it_says_when_it_cannot_track(self):
        self.pytest("--cltrack", status=4, CLTRACK_LIBRARY="/no/libcltrack.so")
        self.assertRegex(self.done.stderr, "cannot track: /no/libcltrack.so.*CLTRACK_LIBRARY")
        self.pytest("--cltrack", "--cltrack-suppressions=missing", status=4)
        self.assertRegex(self.done.stderr, "cannot track: .*missing")
        (self.scratch / "early.py").write_text("import native\nnative.create(1)\n")
        self.pytest("-p", "early", "--cltrack", "-k", "keeps", status=0)
        self.assertIn("no OpenCL call was seen", self.done.stdout)

    def test_cmake_installs_it_beside_the_library(self):
        self.execute("cmake", "--install", BUILD, "--prefix", "prefix")
        failures = self.pytest("--cltrack", "-k", "keeps", PATH="/nowhere",
                               installed=self.scratch / "prefix/lib/python3/dist-packages")
        self.assertEqual(list(failures), ["test_bad_keeps"])

    @unittest.skipUnless(all(map(importlib.util.find_spec, ["pip", "wheel"])), "no pip and wheel")
    def test_pip_installs_it_from_the_checkout(self):
        shutil.copytree(ROOT / "python", self.scratch / "checkout/python")
        shutil.copy(ROOT / "pyproject.toml", self.scratch / "checkout")
        (self.scratch / "checkout/build/lib").mkdir(parents=True)
        (self.scratch / "checkout/build/lib/libcltrack.so").touch()
        self.execute(sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index",
                     "--no-deps", "--target=site", "./checkout")
        version = self.execute(COMMAND, "--version").split()[-1]
        self.assertEqual(sorted(os.listdir(self.scratch / "site")),
                         ["pytest_cltrack", f"pytest_cltrack-{version}.dist-info"])
        failures = self.pytest("--cltrack", "-k", "keeps", "test_sample.py",
                               installed=self.scratch / "site")
        self.assertEqual(list(failures), ["test_bad_keeps"])
