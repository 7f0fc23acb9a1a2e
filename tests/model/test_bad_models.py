"""A fault in the model is named with its file and line."""

from harness import SampleCase

from generator.load import load
from generator.source import ModelError

# Text of the sample, what replaces it, text of the line to blame, and the message.
FAULTS = [
    ("releases: tile}", "releases: tyle}", "tyle", "unknown parameter 'tyle'"),
    ("releases: tile}", "relaeses: tile}", "relaeses", "unknown key 'relaeses'; use one of"),
    ("releases: tile}", "releases: [tile]}", "[tile]", "expected text here"),
    ("releases: tile}", "takes: void}", "takes: void", "'takes' is given twice"),
    ("{takes: cl_mem tile, releases: tile}", "{}", "{}", "needs 'takes' or 'like'"),
    ("size_t side", "sise_t side", "sise_t", "unknown type 'sise_t'"),
    ("size_t side", "size_t** side", "size_t**", "cannot read 'size_t** side'"),
    ("size_t side", "size_t context", "size_t context", "parameter 'context' is given twice"),
    ("side, $error", "side, $eror", "$eror", "unknown shorthand 'eror'"),
    ("cl_int *errcode_ret", "$error", "error: $error", "'$error' contains itself"),
    ("tiles[count]", "tiles[size]", "tiles[size]", "unknown length parameter 'size'"),
    ("side * side", "side * depth", "depth", "unknown parameter 'depth'"),
    ("parent: context", "parent: side", "parent: side", "'side' is not a handle"),
    ("kind: image-tile, parent: tile", "kind: slab", "slab", "unknown kind 'slab'"),
    ("kind: image-tile, parent: tile", "parent: tile", "{parent: tile", "'kind' is missing"),
    ("parts[room -> count]", "parts[room]", "into: parts", "'cl_mem parts[SIZE -> COUNT]'"),
    (", into: parts", "", "clSplitTileACME", "writes handles to 'parts'"),
    ("      watches: tile", "      returns: cl_mem", "clWatchTileACME", "say what it 'creates'"),
    ("      command: PAINT_ACME\n", "", "clEnqueuePaint", "name its 'command'"),
    ("cl_command_queue queue, ", "", "clEnqueuePaint", "takes a queue first"),
    ("releases: tile}", "pins: tile}", "pins: tile", "has no callback"),
    ("like: clCreateTile}", "like: clMakeTile}", "clMakeTile", "unknown call 'clMakeTile'"),
    ("clCreateTileACME", "clReleaseTile", "{like:", "'clReleaseTile' is defined twice"),
    ("signed: {cl_int: cl_int}", "signed: {cl_mem: int}", "cl_mem: int", "defined twice"),
    ("0x9001", "many", "many,", "'many' is not a number"),
    ("before: 1.2.3", "before: soon", "soon", "expected a version"),
    ("fails: CL_INVALID_VALUE", "fails: CL_OOPS", "CL_OOPS", "unknown error 'CL_OOPS'"),
    ("severity: error", "severity: fatal", "fatal", "unknown severity 'fatal'"),
    ("clTileForWindows", "clTileForPlan9", "Plan9", "neither among 'calls' nor 'excluded'"),
    ("[clReleaseTile, ", "[", "clReleaseTile", "needs a slot in 'dispatch'"),
    ("shorthands:", "probing: {clAsk*: []}\nshorthands:", "clAsk", "no call matches 'clAsk*'"),
    ("shorthands:", "shortcuts:", "shortcuts", "unknown key 'shortcuts'"),
    ("      watches: tile", "\twatches: tile", "\twatches", ""),
]


class BadModels(SampleCase):
    def test_each_fault_is_named_with_its_line(self):
        sample = self.model.read_text()
        for old, new, blamed, message in FAULTS:
            with self.subTest(new or old):
                self.assertIn(old, sample)
                text = sample.replace(old, new, 1)
                self.model.write_text(text)
                with self.assertRaises(ModelError) as caught:
                    load(self.input, "clt")
                line = text[:text.index(blamed)].count("\n") + 1
                self.assertTrue(str(caught.exception).startswith(f"{self.model}:{line}: "),
                                caught.exception)
                self.assertIn(message, str(caught.exception))

    def test_the_command_fails_and_writes_nothing(self):
        for content, message in ((b"", "the file is empty"), (b"a: \xff", "not UTF-8 text")):
            (self.input / "more.yaml").write_bytes(content)
            result = self.generate()
            self.assertEqual(result.returncode, 1)
            self.assertEqual(result.stderr, f"{self.input}/more.yaml:1: {message}\n")
            self.assertFalse(self.output.exists())
