"""Java's frames, for the JDK that is first on PATH."""

import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PROGRAMS, SEED, RuntimeTest, frames, places

LWJGL = Path("/usr/share/java/lwjgl.jar")
HOPS = 24
NAMES = ["step", "größe", "шаг", "步骤", "𠀀𠀁"]
BODIES = [
    "go.run();",
    "Runnable inner = () ->\n go.run();\n inner.run();",
    "Runnable inner = go::run;\n inner.run();",
    "new Object() {\n{ go.run(); }\n};",
    "java.util.List.of(1).forEach(one -> go.run());",
    "for (int turn = 0;\n turn < 1;\n go.run())\n turn++;",
    "try {\n throw new Error();\n } catch (Error error) {\n go.run(); }",
    "synchronized (this) {\n go.run(); }",
    "try { java.lang.invoke.MethodHandles.lookup().findVirtual(Runnable.class, \"run\",\n"
    "java.lang.invoke.MethodType.methodType(void.class)).invoke(go); } catch (Throwable e) {}",
    "try { Runnable.class.getMethod(\"run\").invoke(go); } catch (Exception e) {}",
]
WITH_LWJGL = """import org.lwjgl.opencl.*;
public class Two {
    static CLContext context;
    static CLMem make(int size) { return CL10.clCreateBuffer(context, 0, size, null); }
    static void first() { make(1); }
    static void second() { make(2); }
    public static void main(String[] arguments) throws Exception {
        CL.create();
        CLPlatform platform = CLPlatform.getPlatforms().get(0);
        context = CLContext.create(platform, platform.getDevices(CL10.CL_DEVICE_TYPE_ALL), null);
        for (int turn = 0; turn < 10; turn++) { first(); second(); }
    }
}
"""


def hop(number, chance):
    name = chance.choice(NAMES)
    lines = ["package made.up;",
             f"public class Hop{number} implements java.util.function.Consumer<Runnable> {{",
             f"public void accept(Runnable go) {{ {name}(go); }}",
             f"void {name}(Runnable go) {{", BODIES[number % len(BODIES)], "}}"]
    return "".join(line + "\n" * chance.randint(1, 9) for line in lines)


def javac(folder, *words):
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", folder,
                    *words], check=True)


@unittest.skipUnless(shutil.which("javac"), "no JDK is installed")
class JavaTest(RuntimeTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.classes = Path(folder.name)
        chance = random.Random(SEED)
        for number in range(HOPS):
            (cls.classes / f"Hop{number}.java").write_text(hop(number, chance))
        if LWJGL.exists():
            (cls.classes / "Two.java").write_text(WITH_LWJGL)
        javac(cls.classes, "-cp", LWJGL, PROGRAMS / "Native.java", *cls.classes.glob("*.java"))
        # Out of the class path's reach, so that only a loader of their own finds them.
        (cls.classes / "hops").mkdir()
        (cls.classes / "made").rename(cls.classes / "hops" / "made")

    def java(self, *words):
        return "java", "-XX:+UseSerialGC", "-cp", f"{self.classes}:{LWJGL}", *words

    def with_lwjgl(self, *words):
        libraries = ":".join(["/usr/lib/jni", *map(str, Path("/usr/lib").glob("*/jni"))])
        return self.java(f"-Djava.library.path={libraries}", *words)

    def test_stacks_equal_javas_own_on_random_paths(self):
        def described(frame):
            return frame["function"], Path(frame.get("file") or "null").name, frame.get("line") or 0

        def parsed(text):
            function, file, line = text.split(" ")
            return function, file, max(int(line), 0)

        for mode in "-Xint", "-XX:CompileThresholdScaling=0.01":
            findings = self.track("--stack-depth=256", "--log-path=/dev/null", *self.java(
                mode, "-Xcheck:jni", "Native", "random", SEED, self.classes / "hops", HOPS, 5))
            lines = [line.split("\t") for line in self.done.stdout.splitlines()]
            self.assert_same_stacks(
                [(int(size), [("Native.create", "Native.java", 0), *map(parsed, stack)])
                 for size, *stack in lines],
                findings, lambda finding: map(described, frames(finding, "java")))

    def test_a_line_is_one_site_interpreted_and_compiled(self):
        leak, = self.track(*self.java("-Xbatch", "-XX:+PrintCompilation", "Native", "hot"))
        self.assertRegex(self.done.stdout, r"Native::createAndPrintSite +\(native\)")
        self.assertEqual([name for name, _ in places(leak, "java")],
                         ["Native.createAndPrintSite", "Native.hot", "Native.main"])
        self.assertEqual(self.done.stderr.count("new site"), 1)

    def test_threads_that_are_not_attached_and_shutdown(self):
        leaks = self.by_size(*self.java("Native", "exit"))
        self.assertEqual([len(frames(leaks[size], "java")) for size in (2, 4, 8)], [0, 0, 3])
        self.assertEqual(self.report["processes"][0].get("gaps"), ["foreign-heap"])

    @unittest.skipUnless(LWJGL.exists(), "LWJGL is not installed")
    def test_two_methods_that_call_lwjgl_are_two_leaks(self):
        leaks = self.by_size(*self.with_lwjgl("Two"))
        self.assertEqual({size: places(leak, "java")[-3:] for size, leak in leaks.items()}, {
            10: [("Two.make", 4), ("Two.first", 5), ("Two.main", 11)],
            20: [("Two.make", 4), ("Two.second", 6), ("Two.main", 11)]})

    @unittest.skipUnless(LWJGL.exists(), "LWJGL is not installed")
    def test_each_method_that_calls_lwjgl_gets_a_suppression_of_its_own(self):
        self.track("--gen-suppressions=rules", *self.with_lwjgl("Two"))
        rules = (self.scratch / "rules").read_text().split("\n\n")
        [first] = [rule for rule in rules if "< Two.first in Two.java" in rule]
        self.assertIn("\nleak buffer count=10 bytes=10: clCreateBuffer\n  < Two.make ", first)
        self.track("--suppressions=rules", *self.with_lwjgl("Two"), status=0)
        (self.scratch / "rules").write_text(first)
        self.assertEqual(list(self.by_size("--suppressions=rules", *self.with_lwjgl("Two"))), [20])
