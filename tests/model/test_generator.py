"""What the generator writes. Run with UPDATE_GOLDEN=1 to accept a change."""

import os
import subprocess

from harness import HERE, SampleCase, compile_text


class Generator(SampleCase):
    def test_output_matches_the_golden_files(self):
        self.assertEqual(self.generate().stderr, "")
        for name in ("parameters.txt", "tracking.txt", "libcltrack.map"):
            golden = HERE / "golden" / name
            written = (self.output / name).read_text()
            if os.environ.get("UPDATE_GOLDEN"):
                golden.write_text(written)
            self.assertEqual(written, golden.read_text(), name)
        self.assertEqual(list(self.output.rglob("_*")), [])

    def test_another_prefix_gives_a_working_program(self):
        self.assertEqual(self.generate("--prefix=acme").returncode, 0)
        program = self.folder / "program"
        built = compile_text(r"""
            #include <cltrack/types.h>
            #include <stdio.h>
            #include "model/findings.c"
            #include "model/names.c"
            acme_cl_tile_callback callback;
            int main(void)
            {
                printf("%s %s %d", acme_kind_name(ACME_IMAGE_TILE),
                       acme_function_name(ACME_FN_clCreateTile),
                       acme_finding_is_error(ACME_FINDING_ODD_USE, true));
            }""", f"-I{self.output}", f"-I{self.output}/include", "-o", program)
        self.assertEqual(built.stderr, "")
        self.assertEqual(subprocess.check_output(program, text=True), "image-tile clCreateTile 1")
        self.assertNotIn(b"clt_", program.read_bytes())

    def test_a_prefix_must_be_an_identifier(self):
        result = self.generate("--prefix=my-tool")
        self.assertEqual(result.returncode, 2)
        self.assertIn("'my-tool' is not a lower-case C identifier", result.stderr)

    def test_only_changed_files_are_rewritten(self):
        self.generate()
        files = [path for path in self.output.rglob("*") if path.is_file()]
        for path in files:
            os.utime(path, (1, 1))
        self.model.write_text(self.model.read_text().replace("Not portable.", "Unusual."))
        self.generate()
        self.assertEqual({path.name for path in files if path.stat().st_mtime != 1},
                         {"findings.c", "kinds.h"})

    def test_a_bad_template_is_named_with_its_line(self):
        template = self.input / "bad.j2"
        for fault in ("{{ calls[0].colour }}", "{% for %}"):
            template.write_text(f"one\ntwo\n{fault}\n")
            result = self.generate()
            self.assertEqual(result.returncode, 1)
            self.assertTrue(result.stderr.startswith(f"{template}:3: "), result.stderr)
