"""Renders every template from the model of OpenCL."""

import argparse
import re
import sys
from pathlib import Path

from generator.load import load
from generator.render import render
from generator.source import ModelError


def identifier(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a lower-case C identifier")
    return text


def main() -> int:
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=here / "opencl", help="folder of YAML files")
    parser.add_argument("--templates", type=Path, default=here / "templates",
                        help="folder of .j2 files")
    parser.add_argument("--prefix", type=identifier, default="clt", help="start of generated names")
    parser.add_argument("output", type=Path, help="folder to write to")
    arguments = parser.parse_args()
    try:
        model = load(arguments.model, arguments.prefix)
        render(model, arguments.templates, arguments.output, arguments.prefix)
    except (ModelError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
