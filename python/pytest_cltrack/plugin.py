"""The entry point: the options, and the start of tracking."""

from typing import Optional

import pytest

from .checker import MAY_LEAK, Checker
from .library import CannotTrack
from .tracker import Tracker


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cltrack")
    group.addoption("--cltrack", action="store_true",
                    help="fail each test that leaks or misuses an OpenCL handle")
    group.addoption("--cltrack-suppressions", metavar="FILE",
                    help="leave out findings that match the ID:PATTERN lines of FILE")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py may call OpenCL as it is imported."""
    if early_config.known_args_namespace.cltrack:
        _start(early_config, early_config.known_args_namespace.cltrack_suppressions)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{MAY_LEAK}: --cltrack fails this test only for misuse")
    # The hook above is not called where a conftest.py is what loads this plug-in.
    if config.option.cltrack and not config.pluginmanager.has_plugin("cltrack-checker"):
        _start(config, config.option.cltrack_suppressions)


def _start(config: pytest.Config, suppressions: Optional[str]) -> None:
    try:
        if suppressions:
            suppressions = str((config.invocation_params.dir / suppressions).resolve(strict=True))
        tracker = Tracker(suppressions)
    except (CannotTrack, OSError) as error:
        raise pytest.UsageError(f"--cltrack cannot track: {error}") from error
    config.add_cleanup(tracker.close)
    config.pluginmanager.register(Checker(tracker), "cltrack-checker")
