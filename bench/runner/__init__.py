"""Runs the suites in bench/suites. Each is a module with a function run(bench: Bench)."""

from .bench import Bench, Execution
from .results import Figure, Row
from .worker import BenchError, Worker

__all__ = ["Bench", "BenchError", "Execution", "Figure", "Row", "Worker"]
