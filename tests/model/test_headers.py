"""The model against the Khronos headers that are installed."""

import os
import re
import unittest
from fnmatch import fnmatchcase

from harness import ROOT, compile_text

from generator.load import load

MODEL = load(ROOT / "model/opencl", "clt")
GENERATED = os.environ.get("GENERATED", ROOT / "build/generated")
FLAGS = [f"-I{GENERATED}", f"-I{GENERATED}/include", "-Wno-deprecated-declarations"]
HEADERS = """
#define CL_TARGET_OPENCL_VERSION 300
#define CL_ENABLE_BETA_EXTENSIONS
#include <CL/cl_icd.h>
#include "wrappers/intercept/functions.h"
"""
HANDLE = re.compile(r"\b(%s)\b" % "|".join(
    each.c for each in MODEL.types.values() if each.value == "handle"))


def prototypes(text):
    """Each OpenCL function that `text` declares, with its whole declaration."""
    expanded = compile_text(text, "-E", "-P", *FLAGS).stdout
    pattern = r"\bextern\s[^;{}]*?\b(cl[A-Z]\w*)\s*\([^;]*;"
    return {match[1]: match[0] for match in re.finditer(pattern, expanded)}


def uncovered(declared):
    modelled = {call.name for call in MODEL.calls}
    return [name for name, text in declared.items()
            if HANDLE.search(text) and name not in modelled
            and not any(fnmatchcase(name, pattern) for pattern in MODEL.excluded)]


def same_signature(call, declaration):
    candidates = [f"clt_pointer_{call.name}"]
    if call.earlier:
        # Its one struct pointer travels as an untyped one.
        declaration = declaration.replace("cl_mutable_base_config_khr", "void *")
        candidates.append(f"clt_earlier_{call.name}")
    renamed = declaration.replace(call.name, f"declared_{call.name}")
    tests = " || ".join(f"__builtin_types_compatible_p(__typeof__(&declared_{call.name}), {each})"
                        for each in candidates)
    return f'{renamed}\n_Static_assert({tests}, "{call.name} differs");\n'


class Headers(unittest.TestCase):
    declared = prototypes(HEADERS)

    def assert_compiles(self, text, *flags, compiler="CC"):
        result = compile_text(text, "-fsyntax-only", *FLAGS, *flags, compiler=compiler)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_every_function_with_a_handle_is_modelled_or_excluded(self):
        self.assertGreater(len(self.declared), 150)
        self.assertEqual(uncovered(self.declared), [],
                         "add these to model/opencl/, or to excluded.yaml with a reason")

    def test_a_new_function_would_be_noticed(self):
        added = "extern cl_mem\nclCreateTileACME(int side);\nextern int clCountACME(void);\n"
        self.assertEqual(uncovered(prototypes(HEADERS + added)), ["clCreateTileACME"])

    def test_signatures_agree(self):
        self.assert_compiles(HEADERS + "".join(
            same_signature(call, self.declared[call.name])
            for call in MODEL.calls if call.name in self.declared))

    def test_a_wrong_signature_would_be_noticed(self):
        call = next(call for call in MODEL.calls if call.name == "clCreateBuffer")
        wrong = same_signature(call, self.declared[call.name].replace("size_t", "cl_uint"))
        self.assertIn("clCreateBuffer differs",
                      compile_text(HEADERS + wrong, "-fsyntax-only", *FLAGS).stderr)

    def test_constants_agree(self):
        constants = dict(MODEL.errors)
        for call in MODEL.calls:
            constants |= call.counts | {loan.name: loan.value for loan in call.lends}
        self.assert_compiles(HEADERS + "".join(
            f'#ifdef {name}\n_Static_assert({name} == {value}, "{name}");\n#endif\n'
            for name, value in constants.items()))

    def test_the_dispatch_table_agrees(self):
        # Old headers lack the last slots, and none declares the functions for Windows.
        slots = [name for name in MODEL.dispatch if name in self.declared]
        self.assert_compiles(HEADERS + "".join(
            f"_Static_assert(offsetof(cl_icd_dispatch, {name}) == "
            f'{MODEL.dispatch.index(name)} * sizeof(void *), "{name} is misplaced");\n'
            for name in slots) + "_Static_assert(sizeof(cl_icd_dispatch) <= "
            'CLT_DISPATCH_SIZE * sizeof(void *), "dispatch.yaml lacks a slot");')

    def test_public_types_suit_any_target_version_and_order(self):
        ours, theirs = "#include <cltrack/types.h>\n", "#include <CL/opencl.h>\n"
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
        self.assert_compiles(ours + theirs, "-std=c99", "-DCL_TARGET_OPENCL_VERSION=120", *strict)
        self.assert_compiles(theirs + ours, "-std=c++11", "-DCL_TARGET_OPENCL_VERSION=300", *strict,
                             compiler="CXX")
