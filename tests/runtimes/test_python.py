"""Python's frames, for the interpreter that runs these tests."""

import json
import signal
import sys
import sysconfig
import textwrap
import unittest
from pathlib import Path

from harness import BIN, BUILD, COMMAND, PROGRAMS, SEED, RuntimeTest, frames, places

LIBPYTHON = Path(*map(sysconfig.get_config_var, ("LIBDIR", "INSTSONAME")))

TWO_LINES = """
    def make(size):
        return native.create(size)
    for _ in range(100):
        make(1)
        make(2)
"""


class PythonTest(RuntimeTest):
    maxDiff = None

    def script(self, source, name="script.py"):
        """The source starts on line 2."""
        text = "import native, os, sys, threading, time" + textwrap.dedent(source)
        (self.scratch / name).write_text(text)
        return sys.executable, name

    def test_stacks_equal_tracebacks_on_random_paths(self):
        findings = self.track("--stack-depth=256", "--log-path=/dev/null", sys.executable,
                              PROGRAMS / "random_paths.py", SEED, 600)
        self.assertEqual(self.done.stderr, "")
        self.assert_same_stacks(json.loads(self.done.stdout), findings, lambda finding: [
            (frame["function"], frame.get("path", frame["file"]), frame["line"])
            for frame in frames(finding, "python")])

    def test_each_line_is_a_site(self):
        leaks = self.by_size(*self.script(TWO_LINES))
        self.assertEqual({size: places(leak, "python") for size, leak in leaks.items()}, {
            100: [("make", 3), ("<module>", 5)], 200: [("make", 3), ("<module>", 6)]})

    def test_frames_stand_among_the_native_ones(self):
        leak, = self.track("--stack-depth=256", *self.script("""
            def inner():
                native.create(1)
            def middle():
                inner()
            native.call_back(middle)
        """))
        ours = ["native_create", "inner", "middle", "native_call_back", "call_back", "<module>"]
        names = [frame.get("function") for frame in leak["stacks"]["created"]]
        self.assertEqual([name for name in names if name in ours], ours)

    def test_native_frames_are_the_same_without_them(self):
        script = self.script("\nnative.call_back(lambda: native.create(1))")
        for depth in 1, 3, 32:
            with_them, = self.track(f"--stack-depth={depth}", *script)
            without, = self.track(f"--stack-depth={depth}", "--runtime-frames=0", *script)
            self.assertEqual(frames(with_them, None), without["stacks"]["created"])
            self.assertEqual([name for name, _ in places(with_them, "python")],
                             ["<lambda>", "call_back", "<module>"][:depth])

    def test_both_depths_can_be_the_greatest(self):
        leak, = self.track("--stack-depth=256", *self.script("""
            def down(depth):
                list(map(lambda left: down(left - 1), [depth])) if depth else native.create(1)
            down(140)
        """))
        self.assertEqual(len(frames(leak, "python")), 256)
        self.assertGreaterEqual(len(frames(leak, None)), 256)

    def test_names_survive_a_kill(self):
        live, = self.track(*self.script("""
            native.create(1)
            os.kill(os.getpid(), 9)
        """), status=-signal.SIGKILL)
        self.assertEqual(places(live, "python"), [("<module>", 2)])

    def test_a_forked_child_stores_the_names_again(self):
        leaks = self.by_size(*self.script("""
            def make(size):
                native.create(size)
            for size in 1, 2:
                make(size)
                if size == 1 and os.fork():
                    os.wait()
                    break
        """))
        self.assertEqual({size: places(leak, "python") for size, leak in leaks.items()},
                         {3: [("make", 3), ("<module>", 5)]})

    def test_a_path_that_is_no_utf_8_keeps_its_bytes(self):
        (self.scratch / "rules").write_bytes(b"leak:caf\xe9.py\n")
        self.track("--suppressions=rules", *self.script("\nnative.create(1)", "caf\udce9.py"),
                   status=0)

    def test_shutdown(self):
        leaks = self.by_size(*self.script("""
            class Last:
                def __del__(self, create=native.create):
                    create(16)
            last = Last()
            native.released.native_create_on_own_thread(32)
            native.released.native_create_at_exit(64)
        """))
        self.assertEqual([places(leaks[size], "python") for size in (16, 32, 64)],
                         [[("__del__", 4)], [], []])

    def test_daemon_threads_are_in_calls_while_their_states_are_freed(self):
        script = self.script("""
            def down(depth):
                down(depth - 1) if depth else native.released.native_spin()
            for _ in range(4):
                threading.Thread(target=down, args=[25], daemon=True).start()
            time.sleep(0.02)
        """)
        for _ in range(5):
            self.track("--exitcode=0", *script, status=0, PYTHONMALLOC="debug")

    @unittest.skipUnless(".so" in LIBPYTHON.name and LIBPYTHON.exists(), "no shared libpython")
    def test_a_library_that_is_opened_and_closed(self):
        leaks = self.track(BIN / "runtime_embedder", LIBPYTHON, "import native\nnative.create(16)",
                           PYTHONHOME=sys.base_prefix)
        self.assertEqual({leak["bytes"]: places(leak, "python") for leak in leaks},
                         {1: [], 4: [], 8: [], 16: [("<module>", 2)]})

    def test_an_unknown_version_or_layout_gives_a_warning(self):
        for version in "30800f0", "36300f0", "40b00f0", "30e00a1", "30c00f0":
            leak, = self.track("--scan-limit=0", BIN / "runtime_other_python", version)
            self.assertEqual(self.report["processes"][0]["gaps"], ["runtime"])
            self.assertEqual(leak["stacks"]["created"][1]["function"], "main")
        self.track("--scan-limit=0", "--runtime-frames=0", BIN / "runtime_other_python", "36300f0")
        self.assertFalse(self.report["processes"][0].get("gaps"))

    def test_a_suppression_matches_one_function(self):
        (self.scratch / "rules").write_text("leak:^known$\n")
        leaks = self.by_size("--suppressions=rules", *self.script("""
            def known(): native.create(1)
            def new(): native.create(2)
            for function in known, new: function()
        """))
        self.assertEqual([size for size, leak in leaks.items() if not leak.get("suppressed")], [2])

    def test_a_sweep_fails_each_line_in_turn(self):
        """So a site's hash is the same in another run, and differs between two lines."""
        self.execute(COMMAND, "sweep", *self.script("""
            def make(name):
                buffer = native.create(1)
                native.release(buffer) if buffer else open(name, "w").close()
            make("first")
            make("second")
        """), status=23)  # without its context, native.c aborts
        self.assertTrue(all((self.scratch / name).exists() for name in ("first", "second")))

    @unittest.skipUnless(any(BUILD.glob("lib*/**/cltrack/replay")), "built without tracing")
    def test_a_trace_keeps_the_lines(self):
        live = self.by_size("--trace=trace", *self.script(TWO_LINES))
        text = self.execute(COMMAND, "replay", "--json=/dev/stdout", "trace", status=23)
        self.assertEqual({leak["bytes"]: leak["stacks"] for leak in json.loads(text)["findings"]},
                         {size: leak["stacks"] for size, leak in live.items()})
        self.assertIn("make script.py:3", self.done.stderr)
