"""Decides which objects and which misuse are a test's, and fails it for them."""

import gc
import sys
from typing import Any, Generator, List, Optional

import pytest
from _pytest.runner import runtestprotocol

from .tracker import Tracker

MAY_LEAK = "cltrack_may_leak"
NOTHING_SEEN = (
    "cltrack: no OpenCL call was seen, so nothing was checked. If the tests made some, the loader "
    "has no layer support or was started before pytest: run `cltrack pytest --cltrack`")


class Checker:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._mark = tracker.mark()  # what is made after it is the running test's
        self._shared_marks: List[int] = []
        self._has_seen_calls = False
        self._stray_misuse: List[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: Optional[pytest.Item]) -> bool:
        """Holds a test's reports back, since a leak is certain only after its teardown."""
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        self._stray_misuse += self._tracker.take_misuse()
        self._mark = self._tracker.mark()
        reports = runtestprotocol(item, log=False, nextitem=nextitem)

        # The traceback of a test that did not pass still holds its variables.
        checks_leaks = (all(report.passed for report in reports)
                        and not item.get_closest_marker(MAY_LEAK))
        leaks = self._leaks_of(item) if checks_leaks else None
        findings = self._tracker.take_misuse() + ([leaks] if leaks else [])
        if findings:
            _fail(next((report for report in reports if report.when == "call"), reports[0]),
                  "\n".join(findings))
        for report in reports:
            # On the report, it reaches the process that prints the summary under pytest-xdist.
            setattr(report, "cltrack_has_seen_calls", self._tracker.has_seen_calls)
            item.ihook.pytest_runtest_logreport(report=report)
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True

    def _leaks_of(self, item: pytest.Item) -> Optional[str]:
        if not self._tracker.held_since(self._mark):
            return None
        # pytest keeps each test's `self` to the end, and PyOpenCL caches its own kernels.
        getattr(getattr(item, "instance", None), "__dict__", {}).clear()
        if "pyopencl.tools" in sys.modules:
            sys.modules["pyopencl.tools"].clear_first_arg_caches()
        gc.collect()
        return self._tracker.leaks_since(self._mark)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        if fixturedef.scope == "function":
            yield
            return
        # Finalizers run from last to first, so these two enclose the fixture's own teardown.
        fixturedef.addfinalizer(self._end_shared)
        self._begin_shared()
        yield
        self._end_shared()
        fixturedef.addfinalizer(self._begin_shared)

    def _begin_shared(self) -> None:
        self._shared_marks.append(self._tracker.mark())

    def _end_shared(self) -> None:
        """An ignored object is in no later report either, so moving the mark is preferred."""
        mark = self._shared_marks.pop()
        if self._tracker.held_since(mark) == self._tracker.held_since(self._mark):
            self._mark = self._tracker.mark()
        else:
            self._tracker.ignore_since(mark)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._has_seen_calls |= getattr(report, "cltrack_has_seen_calls", False)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._stray_misuse += self._tracker.take_misuse()
        if self._stray_misuse and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if self._stray_misuse:
            terminalreporter.section("cltrack: misuse outside any test", red=True)
            terminalreporter.write_line("\n".join(self._stray_misuse))
        if not (self._has_seen_calls or self._tracker.has_seen_calls or config.option.collectonly):
            terminalreporter.write_line(NOTHING_SEEN, yellow=True)


def _fail(report: pytest.TestReport, text: str) -> None:
    if report.failed:
        report.sections.append(("cltrack", text))
        return
    report.outcome = "failed"
    report.longrepr = text
    vars(report).pop("wasxfail", None)
