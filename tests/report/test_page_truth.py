"""The HTML page does not mislead."""

import json
import os
import signal
import time

from browser import VIEWS, PageTest, leak, process, report_of, stack
from harness import COMMAND, sample


class Verdict(PageTest):
    def assert_verdict(self, tone, words):
        self.assertEqual(self.texts(f"#verdict.{tone}"), [words])

    def test_a_clean_run_says_so_plainly(self):
        self.show_run("clean", status=0)
        self.assert_verdict("good", "No leak and no misuse")
        self.assertEqual(self.texts(".notice, #columns, #detail"), [])

    def test_a_sweep_does_not_call_a_leaking_program_clean(self):
        failed = {"call": "clCreateBuffer", "stack": stack("load:1")}
        self.show(report_of(processes=[process(1, injected=failed)]), status=0)
        self.assert_verdict("good", "No new error after an injected failure")

    def test_a_merge_that_left_a_file_out_warns_and_so_does_its_json(self):
        self.show_run("clean", status=0)
        (self.scratch / "cut.json").write_text(json.dumps(sample())[:500])
        self.execute(COMMAND, "report", "--json=all.json", "r.json", "cut.json", status=2)
        for files, status in ((("r.json", "cut.json"), 2), (("all.json",), 0)):
            self.convert(*files, status=status)
            self.assert_verdict("warning", "Not all is known: see the warnings No error was seen")
            self.assertIn("cut.json: this report is incomplete", self.text(".notice.warning"))

    def test_a_run_that_did_not_exit_is_not_green(self):
        self.show_run("killed", status=-signal.SIGKILL)
        self.assert_verdict("warning",
                            "The process was killed by SIGKILL No error was seen, 4 notes")
        self.assertIn("leaks cannot be told from objects in use", self.text("#notices"))
        self.show_run("abrupt", status=0)
        self.assert_verdict("warning",
                            "The process was killed or skipped its exit code No error was seen")

    def test_a_crash_shows_beside_errors_and_names_its_rank(self):
        self.show(report_of(leak("f:1", processes=[0]), processes=[
            process(10, rank=0), process(11, rank=1, end="abrupt", signal=signal.SIGSEGV)]))
        self.assert_verdict("error", "1 error Rank 1 was killed by SIGSEGV")

    def test_a_run_that_saw_nothing_says_so_in_every_view(self):
        self.execute(COMMAND, "--html=r.html", "true", status=0)
        self.open()
        for view in VIEWS:
            self.click(f"#tab-{view}")
            self.assert_verdict("warning", "Nothing was checked No error was seen")
            self.assertIn("no OpenCL call seen", self.text("#notices"))

    def test_the_warnings_are_those_of_the_text(self):
        self.show(sample())
        text = self.execute(COMMAND, "report", "r.json", status=23)
        warnings = [line.split("warning: ")[1] for line in text.splitlines() if "warning: " in line]
        self.assertEqual(len(warnings), 2)
        self.assertEqual(self.texts(".notice.warning"),
                         [f"Warning (pid 977): {warning}" for warning in warnings])


class Memory(PageTest):
    def assert_flame(self, *names):
        self.click("#tab-flame")
        labels = [button.get_attribute("title") for button in self.all("#flames button")]
        for name in names:
            self.assertIn(name, labels)

    def test_a_shared_parent_counts_once_and_what_lies_in_it_not_at_all(self):
        for scenario, status in (("tiles", 23), ("killed", -signal.SIGKILL)):
            self.show_run(scenario, status)
            self.assertEqual(self.texts(".keeps:not(:empty)"), ["4 MiB shared"] * 3)
            expected = ("all: 14 MiB, 100.0%", "shared: kept alive by 3 findings: 4 MiB, 28.6%")
            self.assert_flame(*expected)
            self.convert("r.json", status=max(status, 0))
            self.assert_flame(*expected)
        self.filter("clCreateImage")
        self.assert_flame("all: 4 MiB, 100.0%")

    def test_parents_from_one_site_are_not_shared_unless_the_total_says_so(self):
        parent = {"kind": "buffer", "count": 1, "bytes": 1 << 20, "stack": stack("load:1")}
        report = report_of(*(leak(name, kind="sub-buffer", kept_alive_bytes=1 << 20,
                                  keeps_alive=[parent]) for name in ("top:2", "bottom:3")))
        self.show({**report, "summary": {"kept_alive_bytes": 2 << 20}})
        self.assert_flame("all: 2 MiB, 100.0%", "top a.c:2: 1 MiB, 50.0%")
        self.assertNotIn("shared", self.text("#flame"))

    def test_a_sum_is_rounded_as_a_size_from_the_command_is(self):
        sizes = (1023, 1075, 1076, (1 << 20) - 52, (1 << 20) - 51, 3 << 39)
        self.show(report_of(*(leak(f"f:{line}", bytes=size) for line, size in enumerate(sizes, 1))))
        self.assertEqual(self.browser.execute_script("return arguments[0].map(sizeWords)", sizes),
                         self.texts(".row .size")[::-1])


class Source(PageTest):
    def write(self, name, minutes_ago):
        (self.scratch / name).write_text("\n\nthe_call();\n")
        os.utime(self.scratch / name, (time.time() - 60 * minutes_ago,) * 2)

    def assert_trusted(self, is_trusted):
        self.assertEqual(self.texts(".hit"), ["the_call();"] * is_trusted)
        self.assertEqual("no longer be on line 3" in self.text("#detail"), not is_trusted)

    def test_a_run_notes_when_it_started(self):
        before = time.time()
        self.show_run("markup")
        started = self.load("r.json")["processes"][0]["started_ms"] / 1000
        self.assertTrue(before - 1 < started < time.time() + 1)

    def test_a_file_edited_after_the_run_has_a_notice_and_no_marked_line(self):
        started = int(time.time() - 600) * 1000
        for minutes_ago in (20, 5):
            self.write("a.c", minutes_ago)
            self.show(report_of(leak("f:3"), processes=[process(1, started_ms=started)]))
            self.assert_trusted(minutes_ago > 10)

    def test_so_has_one_edited_after_a_report_with_no_time(self):
        self.write("a.c", 5)
        self.show(report_of(leak("f:3")))
        self.assert_trusted(True)
        os.utime(self.scratch / "r.json", (time.time() - 600,) * 2)
        self.convert("r.json")
        self.assert_trusted(False)

    def test_so_has_one_edited_after_the_build(self):
        self.write("app", 10)
        for minutes_ago in (20, 5):
            self.write("a.c", minutes_ago)
            self.show(report_of(leak(stacks={"created": [{**stack("f:3")[0], "module": "app"}]})))
            self.assert_trusted(minutes_ago > 10)


class Processes(PageTest):
    def test_the_heading_names_every_command(self):
        self.show(report_of(processes=[process(1, command="./solve -n 4"),
                                       process(2, "n1", "./plot")]), status=0)
        self.assertEqual(self.text("#subject"),
                         "./solve -n 4 ./plot 2 commands in 2 processes on 2 hosts")
        self.assertEqual(self.browser.title, "cltrack: 2 programs")

    def test_a_finding_names_all_its_processes_as_the_text_does(self):
        job = [process(500 + rank, rank=rank) for rank in range(100)]
        cases = {
            "ranks 0-40, 42-76, 78-99": (job, sorted(set(range(100)) - {41, 77})),
            "ranks 1, 2; pid 7": (job[:3] + [process(7)], [1, 2, 3]),
            "pids 7 on n0, 7 on n1": ([process(7), process(7, "n1")], [0, 1]),
            "pid 7 on n1": ([process(7), process(7, "n1")], [1]),
        }
        for words, (processes, indexes) in cases.items():
            self.show(report_of(leak("f:1", processes=indexes), processes=processes))
            self.assertEqual(self.text("[data-fact=in]"), words)
            self.assertIn(f"  in {words}\n", self.execute(COMMAND, "report", "r.json", status=23))

    def test_a_long_list_of_ranks_is_whole(self):
        self.show(report_of(leak("f:1", processes=list(range(0, 200, 2))), processes=[
            process(rank + 1, f"n{rank // 100}", rank=rank) for rank in range(200)]))
        self.assertTrue(self.text("[data-fact=in]").endswith("196, 198"))
        self.assertEqual(self.text("[data-fact=hosts]"), "n0, n1")


class Filter(PageTest):
    def test_it_finds_all_that_a_finding_shows(self):
        self.show(sample())
        cases = {"main.c:70": ["1 sub-buffer"], '"volume"': ["1 sub-buffer"],
                 "3 events never released": ["3 events"],
                 "977": ["use-after-release", "crash", "2 svm"],
                 "RANK 1 svm": ["2 svm"], "pid 97": [], "n1 crash": ["crash"]}
        for words, expected in cases.items():
            self.filter(words)
            rows = self.texts(".row")
            self.assertEqual(len(rows), len(expected), words)
            for row, part in zip(rows, expected):
                self.assertIn(part, row)

    def test_a_kept_alive_site_shows_in_the_other_views(self):
        self.show(sample())
        self.filter("main.c:70")
        self.click("#tab-ownership")
        self.assertIn("a released context", self.text("#owners"))
        self.click("#tab-flame")
        self.assertIn("all: 64 MiB", self.text("#flame-status"))

    def test_a_view_that_it_empties_says_so_and_clears_it(self):
        self.show(sample())
        for view in ("findings", "ownership", "flame", "processes"):
            self.open(f"#view={view}&filter=nothing+has+this")
            self.assertIn("matches", self.text(f"#{view} .empty"))
            self.click(f"#{view} .empty button")
            self.assertEqual(self.text("#matches"), "11 findings")
