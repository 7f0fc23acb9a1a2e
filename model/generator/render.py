"""Renders each template to the same relative path, without its .j2."""

from __future__ import annotations

import json
import traceback
import zlib
from pathlib import Path

import jinja2

from .schema import Model, declare
from .source import ModelError


def fingerprint(model: Model) -> int:
    """Differs between models that number their kinds, findings or functions differently."""
    names = [kind.name for kind in model.kinds] + [finding.name for finding in model.findings]
    return zlib.crc32(" ".join(names + [call.name for call in model.calls]).encode())


def make_environment(model: Model, templates: Path, prefix: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(templates),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    )
    environment.globals.update(vars(model), model=model, prefix=prefix, PREFIX=prefix.upper(),
                               declare=declare, fingerprint=fingerprint(model))
    environment.filters["c_string"] = json.dumps
    return environment


def render_one(environment: jinja2.Environment, name: str) -> str:
    try:
        return environment.get_template(name).render()
    except jinja2.TemplateSyntaxError as error:
        raise ModelError(f"{error.filename}:{error.lineno}: {error.message}") from error
    except jinja2.TemplateError as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = [each for each in frames if each.filename.endswith(".j2")][-1]
        raise ModelError(f"{frame.filename}:{frame.lineno}: {error.message}") from error


def write_if_changed(path: Path, text: str) -> None:
    """An unchanged file keeps its time, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def render(model: Model, templates: Path, output: Path, prefix: str) -> None:
    environment = make_environment(model, templates, prefix)
    for path in sorted(templates.rglob("[!_]*.j2")):
        name = path.relative_to(templates)
        write_if_changed(output / name.with_suffix(""), render_one(environment, name.as_posix()))
