"""YAML read within limits, remembering where each value stood."""

import re
from collections.abc import Hashable, Iterator
from typing import Any

import yaml
from msgspec import Struct

from dragonworld.rules.errors import Path

MOST_BYTES = 2_000_000
MOST_VALUES = 250_000  # with every alias written out
DEEPEST = 12
MOST_DIGITS = 200


class BadFile(Exception):
    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class Document(Struct):
    data: Any
    node: yaml.Node

    def line(self, path: Path) -> int:
        """The line of the value at `path`, or of the nearest one that holds it."""
        node = self.node
        line = node.start_mark.line
        for part in path:
            if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                start = node = node.value[part]
            elif isinstance(node, yaml.MappingNode) and (
                pair := next((pair for pair in node.value if pair[0].value == part), None)
            ):
                start, node = pair
            else:
                break
            line = start.start_mark.line
        return line + 1


class Loader(yaml.CSafeLoader):
    """Without YAML 1.1's surprises: `010` is ten, and `1:30` and `2024-01-01` are text."""

    yaml_implicit_resolvers = {
        first: [(tag, form) for tag, form in resolvers if tag.endswith(("bool", "null", "merge"))]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_whole_number(self, node: yaml.ScalarNode) -> int:
        if len(node.value) > MOST_DIGITS:
            raise BadFile(f"a number may have at most {MOST_DIGITS} digits", node.start_mark.line + 1)
        return int(re.sub("[_,]", "", node.value))

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise BadFile("a key must be one word", key.start_mark.line + 1)
            if key.value in seen:
                raise BadFile(f"'{key.value[:60]}' is given twice", key.start_mark.line + 1)
            seen.add(key.value)
            if not key.tag.endswith("merge"):
                key.tag = self.DEFAULT_SCALAR_TAG
        return super().construct_mapping(node, deep)


Loader.add_implicit_resolver(
    "!whole", re.compile(r"[-+]?([0-9][0-9_]*|[0-9]{1,3}(,[0-9]{3})+)\Z"), list("-+0123456789")
)
Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9]{1,15}\.[0-9]{1,15}\Z"), list("-+0123456789")
)
Loader.add_constructor("!whole", Loader.construct_whole_number)


def check_size(source: bytes) -> None:
    """Measure the file as a flat run of events, before anything is built from it."""
    values = 0
    open_collections: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(source, Loader):
        line = event.start_mark.line + 1 if event.start_mark else None
        if getattr(event, "tag", None):
            raise BadFile("a script has no YAML tags; put text that starts with ! in quotes", line)
        if isinstance(event, yaml.ScalarEvent):
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values))
            anchored[event.anchor] = MOST_VALUES  # until it closes, an alias to it has no end
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            anchored[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += anchored.get(event.anchor, 1)
        if len(open_collections) > DEEPEST:
            raise BadFile(f"values are nested more than {DEEPEST} deep", line)
        if values > MOST_VALUES:
            raise BadFile(
                f"a file may hold at most {MOST_VALUES:,} values, with its aliases written out", line
            )


def read_documents(source: bytes) -> Iterator[Document]:
    if len(source) > MOST_BYTES:
        raise BadFile(f"a file may hold at most {MOST_BYTES:,} bytes")
    try:
        check_size(source)
        loader = Loader(source)
        while loader.check_node():
            node = loader.get_node()
            if node and (data := loader.construct_document(node)) is not None:
                yield Document(data, node)
    except yaml.MarkedYAMLError as error:
        reason = ", ".join(filter(None, (error.context, error.problem)))
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # Quoted with its escapes, since the cause is often a character that cannot be seen.
        text = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace")
        raise BadFile(f"not valid YAML at {text[:80]!r}: {reason}", line) from None
    except yaml.reader.ReaderError as error:
        line = source.count(b"\n", 0, error.position) + 1
        raise BadFile(f"{error.reason}; save the file as plain UTF-8 text", line) from None
