"""YAML as plain text, lists and mappings that remember their file and line."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Collection, Mapping, NoReturn, TypeVar

import yaml

Found = TypeVar("Found")


class ModelError(Exception):
    """A fault in the model or a template. Its text starts with file and line."""


@dataclass(frozen=True)
class Node:
    path: Path
    node: yaml.Node

    def fail(self, message: str) -> NoReturn:
        raise ModelError(f"{self.path}:{self.node.start_mark.line + 1}: {message}")

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode) or not self.node.value:
            self.fail("expected text here")
        return str(self.node.value)

    def number(self) -> int:
        try:
            return int(self.text(), 0)
        except ValueError:
            self.fail(f"'{self.text()}' is not a number")

    def items(self) -> list[Node]:
        if not isinstance(self.node, yaml.SequenceNode):
            self.fail("expected a list here")
        return [Node(self.path, item) for item in self.node.value]

    def pairs(self) -> list[tuple[Node, Node]]:
        if not isinstance(self.node, yaml.MappingNode):
            self.fail("expected 'key: value' pairs here")
        return [(Node(self.path, key), Node(self.path, value)) for key, value in self.node.value]

    def fields(self, required: Collection[str], optional: Collection[str] = ()) -> dict[str, Node]:
        """The values of a mapping that has all of `required`, and nothing else but `optional`."""
        fields: dict[str, Node] = {}
        for key, value in self.pairs():
            name = key.text()
            if name not in required and name not in optional:
                key.fail(f"unknown key '{name}'; use one of {', '.join([*required, *optional])}")
            if name in fields:
                key.fail(f"'{name}' is given twice")
            fields[name] = value
        for name in required:
            if name not in fields:
                self.fail(f"'{name}' is missing")
        return fields

    def find(self, table: Mapping[str, Found], what: str, name: str = "") -> Found:
        """The entry of `table` that `name`, or else this node's text, names."""
        name = name or self.text()
        if name not in table:
            self.fail(f"unknown {what} '{name}'")
        return table[name]

    def choose(self, what: str, *choices: str) -> str:
        return self.find({choice: choice for choice in choices}, what)


def read(path: Path) -> Node:
    compose: Callable[..., yaml.Node | None] = yaml.compose
    try:
        with path.open("rb") as stream:
            node = compose(stream, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ModelError(f"{path}:{line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise ModelError(f"{path}:1: not UTF-8 text") from error
    if node is None:
        raise ModelError(f"{path}:1: the file is empty")
    return Node(path, node)
