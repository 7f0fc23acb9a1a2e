"""Reads the entry of one call, and checks that it accounts for every handle."""

from __future__ import annotations

import re
from dataclasses import dataclass

from . import parameters
from .schema import (Access, Binding, Blocking, Call, Creation, Earlier, Helper, Kind, Loan,
                     Mapping, Parameter, Type)
from .source import Node

# The keys for the order of commands that name one parameter, or several under these names.
ORDERING = {
    "frees": (), "signals": (), "awaits": (), "unseen": (), "sets": ("event", "status"),
    "polls": ("object", "name", "answer"), "replays": ("object", "queues"),
}
KEYS = (
    "takes", "returns", "like", "export", "command", "creates", "finds", "retains", "releases",
    "launches", "binds", "maps", "unmaps", "watches", "pins", "lends", "counts", "quarantine",
    "inside", "record", "by_hand", "hot", "probe", "earlier", "waits", "blocks", "flushes", "reads",
    "writes", "builds", "orders", *ORDERING,
)
SHAPES = {
    "all": ("object",),
    "bytes": ("object", "offset", "size"),
    "rectangle": ("object", "origin", "region", "row_pitch", "slice_pitch"),
    "pixels": ("object", "origin", "region"),
    "rows": ("object", "offset", "image", "region", "row_pitch", "slice_pitch"),
}
ROLES = {"retains": "retain", "releases": "release", "launches": "launch"}


@dataclass
class Vocabulary:
    """The names that a call's entry may use."""

    types: dict[str, Type]
    kinds: dict[str, Kind]
    shorthands: dict[str, Node]


class CallReader:
    def __init__(self, vocabulary: Vocabulary, name: Node, fields: dict[str, Node]) -> None:
        self.vocabulary = vocabulary
        self.name = name
        self.fields = fields
        if "takes" not in fields:
            name.fail(f"{name.text()} needs 'takes' or 'like'")
        self.parameters = parameters.parse(fields["takes"], vocabulary.types, vocabulary.shorthands)

    def parameter(self, node: Node) -> Parameter:
        return node.find(self.parameters, "parameter")

    def optional(self, fields: dict[str, Node], key: str) -> Parameter | None:
        return self.parameter(fields[key]) if key in fields else None

    def handle(self, node: Node) -> Parameter:
        parameter = self.parameter(node)
        if not parameter.type.expect:
            node.fail(f"'{parameter.name}' is not a handle")
        return parameter

    def size(self, fields: dict[str, Node]) -> str:
        if "bytes" not in fields:
            return ""
        for factor in fields["bytes"].text().split(" * "):
            fields["bytes"].find(self.parameters, "parameter", factor)
        return fields["bytes"].text()

    def creation(self, node: Node, role: str) -> Creation:
        fields = node.fields(["kind"], ["parent", "into", "bytes", "host", "flags", "properties"])
        kind = fields["kind"].find(self.vocabulary.kinds, "kind")
        into = self.optional(fields, "into")
        if into and not (into.count and into.type.c == kind.type.c):
            fields["into"].fail(f"'{into.name}' must be '{kind.type.c} {into.name}[SIZE -> COUNT]'")
        if into:
            into.role = role
        parent = self.handle(fields["parent"]) if "parent" in fields else None
        if "host" in fields:
            fields["host"].find(self.parameters, "parameter", "host_ptr")
        return Creation(kind, parent, into, self.size(fields), self.optional(fields, "host"),
                        self.optional(fields, "flags"), self.optional(fields, "properties"))

    def mapping(self, node: Node) -> Mapping:
        fields = node.fields(["object"], ["pointer", "bytes", "flags"])
        return Mapping(self.handle(fields["object"]), self.optional(fields, "pointer"),
                       self.size(fields), self.optional(fields, "flags"))

    def access(self, node: Node, is_write: bool) -> Access:
        shape = self.helper(node)
        names = node.find(SHAPES, "shape", shape.name)
        if len(names) != len(shape.arguments) or shape.arguments[0].isdigit():
            node.fail(f"expected '{shape.name}({', '.join(names).upper()})' here")
        parts = {name: node.find(self.parameters, "parameter", argument)
                 for name, argument in zip(names, shape.arguments) if argument != "0"}
        if shape.name == "pixels":
            parts["image"] = parts["object"]
        return Access(is_write, parts)

    def ordering(self, key: str, node: Node) -> dict[str, Parameter]:
        if not ORDERING[key]:
            return {key: self.parameter(node)}
        return {f"{key}_{name}": self.parameter(each)
                for name, each in node.fields(ORDERING[key]).items()}

    def implied_ordering(self, call: Call) -> dict[str, Parameter]:
        """What the types of a call's parameters tell."""
        found = {"callback": call.callback} if call.callback else {}
        if call.parameters and call.parameters[0].c_type == "cl_command_queue":
            found["queue"] = call.parameters[0]
        points = [each for each in call.parameters if each.type.name == "cl_sync_point_khr"]
        if points:
            found |= zip(("records", "sync_waits", "sync_point"), [call.parameters[0], *points])
        return found

    def binding(self, node: Node) -> Binding:
        fields = node.fields(["kernel", "index"], ["value"])
        binding = Binding(self.handle(fields["kernel"]), self.parameter(fields["index"]),
                          self.optional(fields, "value"))
        binding.kernel.role = "bind"
        if binding.value:
            binding.value.role = "argument"
        return binding

    def loan(self, name: Node, node: Node) -> Loan:
        name.find(self.parameters, "parameter", "param_value_size_ret")
        items = node.items()
        if len(items) != 2:
            node.fail("expected [VALUE, KIND] here")
        return Loan(name.text(), items[0].number(), items[1].find(self.vocabulary.kinds, "kind"))

    def helper(self, node: Node) -> Helper:
        match = re.fullmatch(r"(\w+)\((.*)\)", node.text())
        if not match:
            node.fail("expected 'name(argument, ...)' here")
        arguments = match[2].split(", ") if match[2] else []
        for argument in arguments:
            if not argument.isdigit():
                node.find(self.parameters, "parameter", argument)
        return Helper(match[1], arguments)

    def earlier(self, node: Node) -> Earlier:
        fields = node.fields(["before", "without"])
        if not re.fullmatch(r"\d+\.\d+\.\d+", fields["before"].text()):
            fields["before"].fail("expected a version such as 0.9.5 here")
        without = fields["without"].text().split()
        for name in without:
            fields["without"].find(self.parameters, "parameter", name)
        kept = [each for each in self.parameters.values() if each.name not in without]
        return Earlier(kept, tuple(map(int, fields["before"].text().split("."))))

    def read_key(self, call: Call, key: str, node: Node) -> None:
        if key in ROLES:
            self.handle(node).role = ROLES[key]
        elif key in ("like", "export", "by_hand"):
            setattr(call, key, node.text())
        elif key in ("watches", "pins", "builds", "waits", "flushes"):
            setattr(call, key, self.handle(node))
        elif key in ("maps", "unmaps"):
            setattr(call, key, self.mapping(node))
        elif key in ("inside", "record"):
            setattr(call, key, self.helper(node))
        elif key in ("reads", "writes"):
            call.accesses.append(self.access(node, key == "writes"))
        elif key in ORDERING:
            call.ordering |= self.ordering(key, node)
        elif key == "orders":
            call.orders = node.choose("order", "marker", "barrier")
        elif key == "blocks":
            call.blocks = Blocking(None if node.text() == "yes" else self.parameter(node))
        elif key == "returns":
            call.returns = node.find(self.vocabulary.types, "type")
        elif key == "command":
            call.command = "CL_COMMAND_" + node.text()
        elif key == "creates":
            call.creates = self.creation(node, "created")
        elif key == "finds":
            call.finds = self.creation(node, "found")
        elif key == "binds":
            call.binds = self.binding(node)
        elif key == "lends":
            call.lends = [self.loan(name, value) for name, value in node.pairs()]
        elif key == "counts":
            node.find(self.parameters, "parameter", "param_name")
            call.counts = {name.text(): value.number() for name, value in node.pairs()}
        elif key == "quarantine":
            call.quarantine = node.choose("quarantine rule", "drain", "never")
        elif key in ("hot", "probe"):
            setattr(call, key, node.choose("answer", "yes", "no") == "yes")
        elif key == "earlier":
            call.earlier = self.earlier(node)

    def check(self, call: Call) -> None:
        if call.returns.expect and not call.creates:
            self.name.fail(f"{call.name} returns a handle; say what it 'creates'")
        for parameter in call.parameters:
            if parameter.type.expect and not parameter.role:
                self.name.fail(f"{call.name} writes handles to '{parameter.name}'; "
                               "name it in 'creates' or 'finds'")
        if call.event and not call.command:
            self.name.fail(f"{call.name} makes an event; name its 'command'")
        if call.event and not call.by_hand and call.parameters[0].c_type != "cl_command_queue":
            self.name.fail(f"{call.name} makes an event, so it takes a queue first or is 'by_hand'")
        if call.pins and not call.callback:
            self.fields["pins"].fail(f"{call.name} has no callback to pin '{call.pins.name}' for")

    def read(self, feature: str) -> Call:
        status = self.name.find(self.vocabulary.types, "type", "cl_int")
        call = Call(list(self.parameters.values()), self.name.text(), feature, status)
        if call.is_core:
            call.export = feature
        call.waits = next((each for each in call.parameters if each.type.name == "awaited"), None)
        call.ordering = self.implied_ordering(call)
        for key, node in self.fields.items():
            self.read_key(call, key, node)
        if call.creates and not call.creates.into and "returns" not in self.fields:
            call.returns = call.creates.kind.type
        self.check(call)
        return call
