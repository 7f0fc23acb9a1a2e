"""Reads a folder of YAML files into one Model. Any file may add to any section."""

from __future__ import annotations

import re
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from . import source
from .calls import KEYS, CallReader, Vocabulary
from .parameters import POINTER, VOID
from .schema import Call, Check, Finding, Gap, Kind, Model, Trait, Type, constant
from .source import ModelError, Node

PLAIN_TYPES = {"signed": "signed", "unsigned": "unsigned", "flags": "flags", "enums": "enum",
               "pointers": "pointer", "structs": "struct"}
SECTIONS = ("calls", "shorthands", "handles", *PLAIN_TYPES, "callbacks", "traits", "kinds",
            "findings", "outcomes", "gaps", "lifetime", "errors", "dispatch", "excluded", "since",
            "probing")
# What a headline may hold, by what its finding counts.
PLACEHOLDERS = {"calls": ("{object}", "{ended}", "{expected}", "{other}", "{call}", "{error}"),
                "objects": ("{objects}", "{ended}", "{rate}"),
                "threads": ("{threads}", "{call}"), "runs": ()}

# What a check may choose its calls by, besides their keys.
PROPERTIES = ("name", "event", "callback", "joins_objects", "accesses_pointers", "is_slow")

Sections = dict[str, list[Node]]


def merge(nodes: list[Node]) -> list[tuple[Node, Node]]:
    """The pairs of several mappings, in which no key may come twice."""
    pairs = [pair for node in nodes for pair in node.pairs()]
    seen: set[str] = set()
    for key, _ in pairs:
        if key.text() in seen:
            key.fail(f"'{key.text()}' is defined twice")
        seen.add(key.text())
    return pairs


def error_name(node: Node, errors: dict[str, int]) -> str:
    node.find(errors, "error")
    return node.text()


def read_handle(name: str, node: Node, errors: dict[str, int]) -> Type:
    fields = node.fields(["expect", "invalid"], ["c", "base"])
    c_type = text_or(fields, "c", name)
    return Type(name, c_type, "pointer" if c_type == POINTER.c else "handle",
                text_or(fields, "base", ""), constant(fields["expect"].text()),
                error_name(fields["invalid"], errors))


def read_types(sections: Sections, errors: dict[str, int], prefix: str) -> dict[str, Type]:
    merge([node for name in ("handles", "callbacks", *PLAIN_TYPES) for node in sections[name]])
    types = [VOID, POINTER]
    types += [read_handle(key.text(), node, errors) for key, node in merge(sections["handles"])]
    for section, value in PLAIN_TYPES.items():
        for key, node in merge(sections[section]):
            base = "" if node.text() == key.text() else node.text()
            types.append(Type(key.text(), key.text(), value, base))
    for key, node in merge(sections["callbacks"]):
        types.append(Type(key.text(), f"{prefix}_cl_{key.text()}", "callback", node.text()))
    return {each.name: each for each in types}


def group_handle_types(types: dict[str, Type]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for each in types.values():
        if each.expect:
            wide = types[each.c].expect or each.expect
            groups.setdefault(wide, []).extend([each.expect] if each.expect != wide else [])
    return groups


def text_or(fields: dict[str, Node], key: str, default: str) -> str:
    return fields[key].text() if key in fields else default


def read_kind(name: str, node: Node, model: Model) -> Kind:
    fields = node.fields(["type"], ["traits", "fails", "noun", "ended"])
    traits = {trait.name: trait for trait in model.traits}
    named = fields["traits"].items() if "traits" in fields else []
    return Kind(name, fields["type"].find(model.types, "type"),
                [each.find(traits, "trait") for each in named],
                error_name(fields["fails"], model.errors) if "fails" in fields else "",
                text_or(fields, "noun", name), text_or(fields, "ended", "released"))


def read_check(node: Node, model: Model) -> Check:
    fields = node.fields(["calls"], ["error", "armed"])
    return Check([each.choose("key", *KEYS, *PROPERTIES) for each in fields["calls"].items()],
                 error_name(fields["error"], model.errors) if "error" in fields
                 else "CL_INVALID_OPERATION",
                 "armed" in fields and fields["armed"].choose("answer", "yes", "no") == "yes")


def read_finding(name: str, node: Node, model: Model) -> Finding:
    fields = node.fields(["severity", "meaning", "headline"],
                         ["counts", "advice", "used", "other", "check"])
    counts = fields["counts"].choose("count", *PLACEHOLDERS) if "counts" in fields else "calls"
    for placeholder in re.findall(r"{[^}]*}?", fields["headline"].text()):
        if placeholder not in PLACEHOLDERS[counts]:
            fields["headline"].fail(f"unknown placeholder '{placeholder}' for a count of {counts}")
    return Finding(name, fields["severity"].choose("severity", "error", "note", "strict"), counts,
                   fields["meaning"].text(), fields["headline"].text(),
                   text_or(fields, "advice", ""), text_or(fields, "used", "used by"),
                   text_or(fields, "other", "other object created by"),
                   read_check(fields["check"], model) if "check" in fields else None)


def read_gap(name: str, node: Node) -> Gap:
    fields = node.fields(["advice"], ["hides"])
    hides = fields["hides"].choose("value", "calls", "objects") if "hides" in fields else ""
    return Gap(name, hides, fields["advice"].text())


def inherit(fields: dict[str, Node], entries: dict[str, dict[str, Node]]) -> dict[str, Node]:
    if "like" not in fields:
        return fields
    original = fields["like"].find(entries, "call")
    if "like" in original:
        fields["like"].fail(f"that call is itself like {original['like'].text()}; name that one")
    return {key: node for key, node in original.items() if key != "export"} | fields


def read_calls(sections: Sections, vocabulary: Vocabulary, dispatch: list[str]) -> list[Call]:
    groups = [pair for node in sections["calls"] for pair in node.pairs()]
    entries = {name.text(): node.fields([], KEYS)
               for name, node in merge([group for _, group in groups])}
    calls = []
    for feature, group in groups:
        for name, _ in group.pairs():
            fields = inherit(entries[name.text()], entries)
            call = CallReader(vocabulary, name, fields).read(feature.text())
            if call.name in dispatch:
                call.slot = dispatch.index(call.name)
            elif call.export:
                name.fail(f"{call.name} is exported, so it needs a slot in 'dispatch'")
            calls.append(call)
    return sorted(calls, key=lambda call: len(dispatch) if call.slot is None else call.slot)


def load(folder: Path, prefix: str) -> Model:
    sections: Sections = defaultdict(list)
    for path in sorted(folder.rglob("*.yaml")):
        for name, node in source.read(path).fields([], SECTIONS).items():
            sections[name].append(node)
    if not sections["calls"]:
        raise ModelError(f"{folder}: no YAML file here describes a call")

    model = Model()
    model.errors = {key.text(): node.number() for key, node in merge(sections["errors"])}
    model.lifetime = {key.text(): node.text() for key, node in merge(sections["lifetime"])}
    model.excluded = {key.text(): node.text() for key, node in merge(sections["excluded"])}
    model.types = read_types(sections, model.errors, prefix)
    model.handle_types = group_handle_types(model.types)
    model.traits = [Trait(key.text(), node.text()) for key, node in merge(sections["traits"])]
    model.kinds = [read_kind(key.text(), node, model) for key, node in merge(sections["kinds"])]
    model.findings, model.outcomes = (
        [read_finding(key.text(), node, model) for key, node in merge(sections[name])]
        for name in ("findings", "outcomes"))
    model.gaps = [read_gap(key.text(), node) for key, node in merge(sections["gaps"])]
    slots = [slot for node in sections["dispatch"] for slot in node.items()]
    model.dispatch = [slot.text() for slot in slots]

    shorthands = {key.text(): node for key, node in merge(sections["shorthands"])}
    vocabulary = Vocabulary(model.types, {kind.name: kind for kind in model.kinds}, shorthands)
    model.calls = read_calls(sections, vocabulary, model.dispatch)
    for call in model.calls:
        call.checks = [finding for finding in model.findings if finding.check and
                       any(getattr(call, key) for key in finding.check.calls)]

    for pattern, node in reversed(merge(sections["probing"])):
        matches = [call for call in model.calls if fnmatchcase(call.name, pattern.text())]
        if not matches:
            pattern.fail(f"no call matches '{pattern.text()}'")
        for call in matches:
            call.probing = [error_name(each, model.errors) for each in node.items()]

    features = {call.feature: call for call in model.calls}
    for version, added in merge(sections["since"]):
        names = {each.find(features, "extension").feature for each in added.items()}
        for call in model.calls:
            call.since = version.text() if call.feature in names else call.since

    modelled = {call.name for call in model.calls}
    for slot in slots:
        name = slot.text()
        if name not in modelled and not any(fnmatchcase(name, each) for each in model.excluded):
            slot.fail(f"{name} is neither among 'calls' nor 'excluded'")
    return model
