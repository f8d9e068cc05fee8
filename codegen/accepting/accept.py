"""Brings a known-failures file up to date with some runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from codegen.accepting.decide import called_for, is_spent
from codegen.accepting.editing import edited
from codegen.accepting.entries import Entry, own_entry
from codegen.common.whole_file import write_whole
from codegen.errors import InputError
from codegen.read.known_failures import SECTIONS, check_entry
from codegen.read.yamlfile import Node, display_name, parse_yaml, read_sections
from codegen.report.results import Results

_BYTE_ORDER_MARK = "\N{ZERO WIDTH NO-BREAK SPACE}"


@dataclass(frozen=True)
class Accepted:
    added: list[Entry]
    removed: list[Entry]
    kept: int


def accept(runs: Sequence[Results], path: Path) -> Accepted:
    sections = read_sections(path, SECTIONS) if path.exists() else {}
    nodes = _entries(sections)
    for node in nodes:
        check_entry(node)
    own = {position: entry for position, node in enumerate(nodes) if (entry := own_entry(node))}
    wanted = called_for(runs)
    removed = {
        position: entry
        for position, entry in own.items()
        if entry.identity not in wanted and is_spent(entry, runs)
    }
    present = {entry.identity for entry in own.values()}
    added = [entry for identity, entry in wanted.items() if identity not in present]
    kept = [node for position, node in enumerate(nodes) if position not in removed]
    if added or removed or not path.exists():
        text = _text_of(path)
        mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        fields = [entry.fields() for entry in added]
        content = (mark + edited(text.removeprefix(mark), removed, fields)).encode()
        _require_as_meant(content, path, sections, kept, added)
        write_whole(path, content)
    return Accepted(added, list(removed.values()), len(kept))


def _text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode() if path.exists() else "known_failures:\n"
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def _entries(sections: dict[str, Node]) -> list[Node]:
    return sections["known_failures"].sequence() if "known_failures" in sections else []


def _require_as_meant(
    content: bytes, path: Path, before: dict[str, Node], kept: list[Node], added: list[Entry]
) -> None:
    """YAML has more spellings than the editor knows, and none of them may cost an entry."""
    new = {entry.reason for entry in added}
    try:
        after = parse_yaml(content, display_name(path)).mapping()
        nodes = _entries(after)
        others = [its for its in nodes if not (own := own_entry(its)) or own.reason not in new]
    except InputError:
        after, nodes, others = {}, [], []
    if (
        len(nodes) - len(others) != len(added)
        or list(map(_plain, others)) != list(map(_plain, kept))
        or any(
            key not in after or _plain(after[key]) != _plain(node)
            for key, node in before.items()
            if key != "known_failures"
        )
    ):
        raise InputError(
            f"{path} is left as it was, since it is written in a way that cannot be edited "
            "safely, as with lines that end in CR alone; give `accept` a file of its own"
        )
    for node in nodes:
        check_entry(node)


def _plain(node: Node) -> object:
    if isinstance(node.value, dict):
        return {key: _plain(value) for key, value in node.value.items()}
    return node.value if isinstance(node.value, str) else list(map(_plain, node.value))
