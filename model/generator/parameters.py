"""Turns the C-like text of `takes` into parameters."""

from __future__ import annotations

import re

from .schema import Parameter, Type, declare
from .source import Node

DECLARATION = re.compile(
    r"(?:(?P<direction>in|out) )?(?P<const>const )?(?P<type>(?:unsigned )?\w+) (?P<star>\*?)"
    r"(?P<name>\w+)(?P<array>\[(?P<length>\w*)(?: -> (?P<count>\w+))?\])?"
)
UNTYPED = ("void", "char", "unsigned char")
VOID = Type("void", "void", "void")
POINTER = Type("void *", "void *", "pointer")


def expand(node: Node, shorthands: dict[str, Node], within: tuple[str, ...] = ()) -> list[str]:
    """The declarations of a list, with each $shorthand written out."""
    declarations: list[str] = []
    for part in map(str.strip, node.text().split(",")):
        if part in within:
            node.fail(f"'{part}' contains itself")
        if part.startswith("$"):
            shorthand = node.find(shorthands, "shorthand", part[1:])
            declarations += expand(shorthand, shorthands, (*within, part))
        else:
            declarations.append(part)
    return declarations


def parse_one(node: Node, text: str, types: dict[str, Type]) -> Parameter:
    match = DECLARATION.fullmatch(text)
    if not match:
        node.fail(f"cannot read '{text}'; write 'TYPE name', 'TYPE *name' or 'TYPE name[LENGTH]'")
    name, const, star = match["name"], match["const"] or "", match["star"]
    length, count = match["length"] or "", match["count"] or ""

    if match["type"] in UNTYPED:
        c_type = f"{const}{match['type']} *"
        if not star and not length:
            node.fail(f"'{name}' needs a '*' or a length")
        if not (star and match["array"]):
            value = "string" if c_type == "const char *" else "pointer"
            direction = match["direction"] or "in"
            return Parameter(name, c_type, value, Type(c_type, c_type, value), direction, length,
                             count)
        element = Type(c_type, c_type, "pointer")
    else:
        element = node.find(types, "type", match["type"])
        c_type = const + element.c
        if element.value == "struct":
            direction = "in" if const else "out"
            return Parameter(name, declare(c_type, "*"), "pointer", element, direction)
        if not star and not match["array"]:
            return Parameter(name, c_type, element.value, element)

    direction = match["direction"] or ("in" if const else "out")
    value = "properties" if match["array"] and not length else "array"
    length = length if match["array"] else "1"
    return Parameter(name, declare(c_type, "*"), value, element, direction, length, count)


def default_role(parameter: Parameter) -> str:
    if parameter.name == "errcode_ret":
        return "error"
    if parameter.direction == "out":
        return "event" if parameter.type.name == "cl_event" else ""
    if parameter.type.expect == "INSIDE":
        return "shared"
    return "use" if parameter.type.expect else ""


def parse(node: Node, types: dict[str, Type], shorthands: dict[str, Node]) -> dict[str, Parameter]:
    parameters: dict[str, Parameter] = {}
    for text in [] if node.text() == "void" else expand(node, shorthands):
        parameter = parse_one(node, text, types)
        if parameter.name in parameters:
            node.fail(f"parameter '{parameter.name}' is given twice")
        parameter.role = default_role(parameter)
        parameters[parameter.name] = parameter
    for parameter in parameters.values():
        for name in (parameter.length, parameter.count):
            if name and not name.isdigit():
                node.find(parameters, "length parameter", name)
    return parameters
