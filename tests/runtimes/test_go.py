"""Frames past cgo, for the Go that is first on PATH."""

import platform
import shutil
import unittest

from harness import BIN, BUILD, PROGRAMS, RuntimeTest, places


@unittest.skipUnless(shutil.which("go"), "Go is not installed")
@unittest.skipUnless(platform.machine() in ("x86_64", "aarch64"),
                     "stacks end at cgo on this processor")
class GoTest(RuntimeTest):
    def test_stacks_equal_gos_own(self):
        def own(stack):
            return [(name, int(line)) for name, line in stack
                    if name in ("main.leak", "main.descend", "main.work")]

        self.execute("go", "build", PROGRAMS / "goroutines.go", CGO_ENABLED="1", CC="gcc",
                     GOCACHE=str(BUILD / "go-cache"),
                     CGO_LDFLAGS=f"-L{BIN} -Wl,-rpath,{BIN} -lruntime_native")
        findings = self.track("--exitcode=0", "./goroutines", status=0)
        lines = [line.split("\t") for line in self.done.stdout.splitlines()]
        self.assert_same_stacks(
            [(int(size), own(map(str.split, stack))) for size, *stack in lines],
            findings, lambda finding: own(places(finding, None)))
