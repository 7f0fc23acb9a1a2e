"""The user's line in what real compilers make, and in files from a debuginfod server."""

import os
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import skipUnless

from harness import COMMAND, HERE, CommandTest

# Debian's, where rustup's comes first in the path.
RUSTC = shutil.which("rustc", path=os.defpath) or shutil.which("rustc")
LOADER = os.environ["OPENCL_LOADER"]


def leaking_line(source):
    lines = (HERE / "programs" / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith("// the leak"))


class CompilerTest(CommandTest):
    def build(self, source, *flags, compiler="CC"):
        self.execute(os.environ[compiler], "-g", "-I", os.environ["OPENCL_INCLUDE"],
                     "-DCL_TARGET_OPENCL_VERSION=300", "-DCL_HPP_TARGET_OPENCL_VERSION=300",
                     HERE / "programs" / source, *flags, "-o", "app", LOADER, status=0)

    def only_finding(self, *flags, **environment):
        self.execute(COMMAND, "--json=r.json", *flags, "./app", status=23, **environment)
        [finding] = self.load("r.json")["findings"]
        return finding

    def text(self, *flags):
        return self.execute(COMMAND, "report", *flags, "r.json", status=23)


class Languages(CompilerTest):
    def test_a_line_that_a_container_reaches_by_two_ways_is_one_short_finding(self):
        self.build("container.cpp", compiler="CXX")
        finding = self.only_finding()
        self.assertEqual((finding["count"], len(finding["variants"])), (4, 3))
        self.assertEqual(finding["site"]["line"], leaking_line("container.cpp"))
        self.assertRegex(self.text(), r"frames of std::vector<\.\.\.>::emplace_back.*\n"
                                      r"    #0 fill\(\.\.\.\) .*\n    #1 main .*\n"
                                      r"  retained by clRetainMemObject at main .*\n")
        self.assertNotIn("/usr/include", self.text())
        self.assertIn("#0 cl::Buffer::Buffer(cl::Context const&, ", self.text("--full-stacks"))

    @skipUnless(RUSTC, "needs rustc: run scripts/install-packages test")
    def test_rust_names_are_demangled_in_both_schemes_and_old_rules_match(self):
        # Later compilers take no flag for the legacy scheme, and may default to the other.
        for flags, name in (((), r"generic::Tile<T>::new|<generic::Tile<u8>>::new"),
                            (("-Csymbol-mangling-version=v0",), r"<generic::Tile<u8>>::new")):
            self.execute(RUSTC, "-g", *flags, f"-Clink-arg={LOADER}", "-o", "app",
                         HERE / "programs" / "generic.rs", status=0)
            site = self.only_finding()["site"]
            self.assertRegex(site["function"], f"^({name})$")
            self.assertEqual(site["line"], leaking_line("generic.rs"))
            self.assertEqual(re.findall(r"#\d+ (\S+)", self.text())[2:], ["generic::main"])
            (self.scratch / "old.supp").write_text("leak:^generic::Tile$LT$T$GT$::new::h\n"
                                                   "leak:^new<u8>$\n")
            self.execute(COMMAND, "--suppressions=old.supp", "./app", status=0)

    def test_a_function_that_gcc_splits_is_one_frame_for_each_call(self):
        def lines(level, compiler):
            self.build("lazy.c", level, "-fno-optimize-sibling-calls", compiler=compiler)
            self.execute(COMMAND, "--json=r.json", "./app", status=23)
            return sorted([frame["line"] for frame in finding["stacks"]["created"]]
                          for finding in self.load("r.json")["findings"])

        plain = lines("-O0", "CC")
        self.assertEqual([len(stack) for stack in plain], [4, 2, 2, 2])
        self.assertEqual(lines("-O2", "CC"), plain)
        self.assertEqual(lines("-O2", "CXX"), plain)

    def test_split_dwarf_never_gives_a_line_to_the_wrong_function(self):
        self.build("inlined.c", "-gdwarf-4", "-gsplit-dwarf")
        line = leaking_line("inlined.c")
        site = self.only_finding()["site"]
        self.assertEqual((site["function"], site["line"]), ("make_context", line))

        [part] = self.scratch.glob("*.dwo")
        self.execute("dwp", "-o", "app.dwp", part, status=0)
        part.unlink()
        inner, outer = self.only_finding()["stacks"]["created"]
        self.assertEqual(inner["line"], line)
        self.assertIn(inner.get("function"), ("make_context", None))
        self.assertEqual(outer["function"], "main")
        self.assertNotEqual(outer.get("line"), line)


class Debuginfod(CompilerTest):
    BUILD_ID = "c1" * 20

    def setUp(self):
        super().setUp()
        self.build("inlined.c", f"-Wl,--build-id=0x{self.BUILD_ID}")
        self.execute("objcopy", "--only-keep-debug", "app", self.BUILD_ID, status=0)
        self.execute("strip", "app", status=0)
        self.requests = []
        test = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                test.requests.append(self.path)
                wanted = re.fullmatch(r"/buildid/([0-9a-f]+)/debuginfo", self.path)
                if not wanted or not (test.scratch / wanted[1]).exists():
                    return self.send_error(404)
                body = (test.scratch / wanted[1]).read_bytes()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.environment = {"DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}",
                            "DEBUGINFOD_CACHE_PATH": str(self.scratch / "cache"), "no_proxy": "*"}

    def test_no_server_is_asked_by_default(self):
        self.assertNotIn("function", self.only_finding(**self.environment)["site"])
        self.assertEqual(self.requests, [])

    def test_gives_the_lines_of_a_stripped_program(self):
        site = self.only_finding("--debuginfod", **self.environment)["site"]
        self.assertEqual((site["function"], site["line"]),
                         ("make_context", leaking_line("inlined.c")))

    def test_gives_the_lines_of_a_program_that_is_gone(self):
        self.execute(COMMAND, "--debuginfod", "--json=r.json", "sh", "-c",
                     "exec 3<app; rm app; exec /proc/self/fd/3", status=23, **self.environment)
        self.assertEqual(self.load("r.json")["findings"][0]["site"]["function"], "make_context")

    @skipUnless(shutil.which("dwz"), "needs dwz: run scripts/install-packages test")
    def test_also_fetches_the_file_that_debug_files_share(self):
        shutil.copy(self.scratch / self.BUILD_ID, self.scratch / "twin")
        self.execute("dwz", "-m", "shared", "-M", "/absent/shared", self.BUILD_ID, "twin", status=0)
        notes = self.execute("readelf", "-n", "shared", status=0, LC_ALL="C")
        (self.scratch / "shared").rename(self.scratch / re.search(r"Build ID: (\w+)", notes)[1])
        site = self.only_finding("--debuginfod", **self.environment)["site"]
        self.assertEqual((site["function"], len(self.requests)), ("make_context", 2))

    def test_works_without_the_command(self):
        self.execute("./app", status=0, OPENCL_LAYERS=os.environ["LAYER"],
                     CLTRACK_OPTIONS="debuginfod:json=r.json", **self.environment)
        self.assertEqual(self.load("r.json")["findings"][0]["site"]["function"], "make_context")
        self.assertTrue((self.scratch / "cache" / self.BUILD_ID).exists())

    def test_a_file_of_another_build_is_not_used(self):
        shutil.copy(COMMAND, self.scratch / self.BUILD_ID)
        self.assertNotIn("function", self.only_finding("--debuginfod", **self.environment)["site"])
        self.assertNotEqual(self.requests, [])

    def test_says_when_no_server_is_named(self):
        said = self.execute("sh", "-c", '"$0" --debuginfod ./app 2>&1', COMMAND, status=23,
                            DEBUGINFOD_URLS="")
        self.assertIn("debuginfod has no effect: DEBUGINFOD_URLS names no server", said)
