"""What CI systems read of a report, and baselines that outlast real rebuilds."""

import json
import os
import re
from urllib.parse import unquote
from xml.etree import ElementTree

from harness import COMMAND, HERE, CommandTest, sample

HOSTILE = "a%0A,::b\r\n::error::c ##[error]d ##vso[e] <&\"]]>\x01\uffff{0}[f](1)"


class Formats(CommandTest):
    def convert(self, report, name, status=23):
        (self.scratch / "in.json").write_text(json.dumps(report))
        return self.execute(COMMAND, "report", f"--format={name}", "in.json", status=status)

    def hostile(self):
        report = sample()
        finding = report["findings"][0]
        finding["names"] = [HOSTILE]
        finding["calls"]["created"] = HOSTILE
        finding["stacks"]["created"] = [
            {"function": " ::error::" + HOSTILE, "file": "x,line=1::%.c", "line": 7}]
        return report

    def test_no_format_lets_a_name_command_a_runner(self):
        for name in ("text", "json", "sarif", "junit", "html", "folded", "suppressions"):
            text = self.convert(self.hostile(), name)
            self.assertNotRegex(text, r"(?m)^\s*::(error|b)|##(vso)?\[")

    def test_github_gets_one_command_for_each_finding_and_warning(self):
        lines = self.convert(self.hostile(), "github").splitlines()
        commands = [re.fullmatch(r"::(error|notice|warning) (.*?)::(.*)", line) for line in lines]
        levels = [command[1] for command in commands]
        summary = sample()["summary"]
        self.assertEqual((levels.count("error"), levels.count("notice")),
                         (summary["errors"], summary["notes"]))
        self.assertIn("warning", levels)
        self.assertEqual(commands[0][2], "file=x%2Cline=1%3A%3A%25.c,line=7,title=cltrack leak")
        self.assertIn('\n  name: "a%0A,::b\\x0d\\x0a::error::c', unquote(commands[0][3]))

    def test_junit_fails_errors_and_skips_notes_and_warnings(self):
        suite = ElementTree.fromstring(self.convert(self.hostile(), "junit")).find("testsuite")
        cases = suite.findall("testcase")
        self.assertEqual(len({case.get("name") for case in cases}), int(suite.get("tests")))
        self.assertEqual(len(suite.findall("*/failure")), sample()["summary"]["errors"])
        self.assertEqual(len(suite.findall("*/failure")), int(suite.get("failures")))
        self.assertEqual(len(suite.findall("*/skipped")), int(suite.get("skipped")))
        self.assertIn('<&"]]>\\x01\ufffd{0}', cases[0].find("failure").text)
        self.assertEqual(cases[-1].get("classname"), "cltrack.warning")

    def test_a_run_with_no_call_says_so(self):
        report = {**sample(), "processes": [], "findings": []}
        for name in ("github", "junit", "sarif"):
            self.assertIn("no OpenCL call seen", self.convert(report, name, status=0))

    def test_sarif_has_what_github_requires_whatever_the_stack(self):
        report = self.hostile()
        library = {"function": "make", "file": "/usr/include/x.h", "line": 3}
        report["findings"] += [
            {"id": "leak", "count": 1, "processes": [0], "stacks": {"created": frames}}
            for frames in ([], [{"offset": 1}], [{"module": "/opt/app", "offset": 16}],
                           [library, {"function": "mine", "file": "mine.c", "line": 9}])]
        text = self.convert(report, "sarif")
        self.assertNotIn("relativeAddress", text)
        [run] = json.loads(text)["runs"]
        for rule in run["tool"]["driver"]["rules"]:
            self.assertTrue(0 < len(rule["fullDescription"]["text"]) <= 1024)
            self.assertIn(f"--no-error={rule['id']}", rule["help"]["text"])
        places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
        self.assertIn(("mine.c", 9), [(at["artifactLocation"]["uri"], at["region"]["startLine"])
                                      for at in places])
        self.assertEqual(len({result["partialFingerprints"]["primaryLocationLineHash"]
                              for result in run["results"]}), len(report["findings"]))
        self.assertIn(r"{{0}}\[f\](1)", run["results"][0]["locations"][0]["message"]["text"])

    def test_sarif_stays_within_githubs_limits_and_says_what_it_left_out(self):
        report = sample("least.json")
        report["findings"] = [
            {"id": "leak", "count": 1, "stacks": {"created": [{"function": f"f{n}"}] + [{}] * 4}}
            for n in range(25001)]
        [run] = json.loads(self.convert(report, "sarif"))["runs"]
        self.assertEqual(len(run["results"]), 25000)
        self.assertEqual(["stacks" in run["results"][at] for at in (0, -1)], [True, False])
        self.assertRegex(str(run["invocations"]), "first 25000 of 25001.*last 5000 results")


class Baselines(CommandTest):
    def build(self, *flags):
        self.execute(os.environ["CXX"], "-I", os.environ["OPENCL_INCLUDE"], *flags,
                     "-DCL_TARGET_OPENCL_VERSION=300", HERE / "programs" / "rebuilt.cpp",
                     "-o", "app", os.environ["OPENCL_LOADER"], status=0)

    def fingerprints(self, name, tests):
        self.execute(COMMAND, f"--json={name}", "./app", tests, status=23)
        return {finding["bytes"]: finding["fingerprint"] for finding in self.load(name)["findings"]}

    def test_outlast_optimisation_and_another_order_of_tests(self):
        self.build("-g", "-O0")
        old = self.fingerprints("old.json", "ab")
        self.build("-g", "-O2", "-DMOVED")
        self.assertEqual(self.fingerprints("new.json", "ba"), old)
        self.assertIn("0 sites grew, 0 shrank",
                      self.execute(COMMAND, "diff", "old.json", "new.json", status=0))
        self.fingerprints("more.json", "bac")
        self.assertIn("1 new error",
                      self.execute(COMMAND, "diff", "old.json", "more.json", status=23))

    def test_of_stripped_code_outlast_a_rebuild(self):
        self.build("-s")
        old = self.fingerprints("old.json", "ab")
        self.build("-s", "-DMOVED")
        self.assertEqual(self.fingerprints("new.json", "ab"), old)
        self.execute(COMMAND, "diff", "old.json", "new.json", status=0)
        self.fingerprints("other.json", "ac")
        self.execute(COMMAND, "diff", "old.json", "other.json", status=23)
