"""Reads a YAML file into nodes that know their line, so that every error can name it.

Scalars stay text until a reader asks for a type: YAML's own guesses, such as `no` for false and
`1e-5` for a string, would surprise people.
"""

import math
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from codegen.errors import InputError, Location, unknown
from codegen.installation import PACKAGE

MAX_BYTES = 16 << 20
MAX_DEPTH = 32
MAX_NODES = 1_000_000  # with aliases expanded

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTE_HINT = "; put the value in quotes if it is a glob or an expression such as [*S, f([N])]"


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    at: Location  # for the value of a mapping, where its key is
    quoted: bool = False
    weight: int = 1  # how many nodes it holds, itself included

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.value in ("", "~", "null", "Null", "NULL")

    def mapping(self) -> dict[str, "Node"]:
        if isinstance(self.value, dict):
            return self.value
        if self.is_null:
            return {}
        raise self.expected("a mapping of `key: value` lines")

    def fields(self, valid: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        fields = self.mapping()
        for key, node in fields.items():
            if key not in valid:
                raise unknown("key", key, valid, node.at)
        for key in required:
            if key not in fields:
                raise InputError(f"the key '{key}' is missing", self.at)
        return fields

    def sequence(self) -> list["Node"]:
        if isinstance(self.value, list):
            return self.value
        if self.is_null:
            return []
        raise self.expected("a list of `- item` lines")

    def one_or_more(self) -> list["Node"]:
        if self.value == []:
            raise self.expected("one value or more")
        return self.value if isinstance(self.value, list) else [self]

    def text(self) -> str:
        if not isinstance(self.value, str) or self.is_null or not self.value.strip():
            raise self.expected("text")
        return self.value.strip()

    def texts(self) -> tuple[str, ...]:
        """One text, a list of them, or nothing."""
        if isinstance(self.value, list) or self.is_null:
            return tuple(item.text() for item in self.sequence())
        return (self.text(),)

    def word(self, kind: str, valid: Collection[str]) -> str:
        if self.text() not in valid:
            raise unknown(kind, self.text(), valid, self.at)
        return self.text()

    def flag(self) -> bool:
        word = self.value.lower() if isinstance(self.value, str) else None
        if word not in ("true", "false", "yes", "no"):
            raise self.expected("true or false")
        return word in ("true", "yes")

    def number(self) -> float:
        try:
            number = float(self.value) if isinstance(self.value, str) else math.nan
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.expected("a finite number")
        return number

    def integer(self) -> int:
        number = self.number()
        if not number.is_integer() or abs(number) > 2**53:
            raise self.expected("an integer")
        return int(number)

    def expected(self, what: str) -> InputError:
        if isinstance(self.value, str):
            found = "nothing" if self.is_null else repr(self.value[:60])
        else:
            found = "a list" if isinstance(self.value, list) else "a mapping"
        return InputError(f"expected {what}, but found {found}", self.at)


def display_name(path: Path) -> str:
    """How messages and generated text name a file: never by an absolute path."""
    if path.is_relative_to(PACKAGE):
        return path.relative_to(PACKAGE.parent).as_posix()
    relative = Path(os.path.relpath(path))
    return path.name if path.is_absolute() and ".." in relative.parts else relative.as_posix()


def read_yaml(path: Path) -> Node:
    """The file's one document; a null node if the file is empty."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB")
    return parse_yaml(content, display_name(path))


def read_sections(path: Path, valid: Collection[str]) -> dict[str, Node]:
    """The top-level keys of a file in one of our own formats, which may state its version."""
    sections = read_yaml(path).fields({"format", *valid})
    if "format" in sections and sections["format"].value != "1":
        raise sections["format"].expected("format 1, the only one that this version reads")
    return sections


def parse_yaml(content: bytes, file: str) -> Node:
    content = content.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # as pasted from a web page
    try:
        return _Composer(yaml.parse(content, Loader=LOADER), file).document()
    except yaml.MarkedYAMLError as error:
        at = Location(file, error.problem_mark.line + 1 if error.problem_mark else 1)
        cause = f"{error.problem} {error.context or ''}".strip()
        line = b"".join(content.splitlines()[at.line - 1 : at.line])
        raise InputError(f"invalid YAML: {cause}{_remedy(cause, line)}", at) from None
    except yaml.reader.ReaderError as error:
        at = Location(file, content.count(b"\n", 0, error.position) + 1)
        raise InputError(f"not YAML text ({error.reason}); save it as UTF-8", at) from None


def _remedy(cause: str, line: bytes) -> str:
    if b"\t" in line:
        return "; use spaces in place of tabs"
    if line.startswith(b"```"):
        return "; remove the Markdown fence"
    if "mapping values" in cause:
        return "; check the indentation, and put quotes around a value that holds ': '"
    return _QUOTE_HINT if "flow" in cause or "alias" in cause else ""


class _Composer:
    """Builds nodes from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, events: Iterator[yaml.Event], file: str) -> None:
        self._events = events
        self._file = file
        self._anchors: dict[str, Node] = {}

    def document(self) -> Node:
        root = Node("", Location(self._file, 1))
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and not (node := self._node(event, 0)).is_null:
                if not root.is_null:
                    raise InputError("a second YAML document; remove the '---' line", node.at)
                root = node
        return root

    def _node(self, event: yaml.Event, depth: int, at: Location | None = None) -> Node:
        at = at or Location(self._file, event.start_mark.line + 1 if event.start_mark else 1)
        if (tag := getattr(event, "tag", None)) and tag.startswith("!"):
            raise InputError(f"the YAML tag '{tag}' means nothing here; remove or quote it", at)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, at, quoted=bool(event.style))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"unknown YAML alias '*{event.anchor}'{_QUOTE_HINT}", at)
            target = self._anchors[event.anchor]
            return Node(target.value, at, target.quoted, target.weight)
        elif depth >= MAX_DEPTH:
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH} levels", at)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [self._node(item, depth + 1) for item in self._children()]
            node = Node(items, at, weight=1 + sum(item.weight for item in items))
        else:
            pairs = self._pairs(depth + 1)
            node = Node(pairs, at, weight=1 + sum(item.weight for item in pairs.values()))
        if node.weight > MAX_NODES:
            raise InputError(f"holds more than the limit of {MAX_NODES:,} values", at)
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _pairs(self, depth: int) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        for event in self._children():
            key = self._node(event, depth)
            if not isinstance(key.value, str):
                raise key.expected("a key; separate several names by commas, with no brackets")
            if key.value in pairs:
                first = pairs[key.value].at.line
                raise InputError(f"duplicate key '{key.value}', first on line {first}", key.at)
            pairs[key.value] = self._node(next(self._events), depth, key.at)
        if "<<" in pairs:
            for merged in pairs.pop("<<").one_or_more():
                pairs = merged.mapping() | pairs
        return pairs
