"""Adds entries to the text of a known-failures file and removes some, and changes nothing else."""

import math
import re
import textwrap
from collections.abc import Collection, Mapping, Sequence

import yaml

from codegen.read.yamlfile import LOADER

Fields = Mapping[str, object]

_KEY = "known_failures"


def edited(text: str, removed: Collection[int], added: Sequence[Fields]) -> str:
    """`removed` are positions in the list."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if removed:
        text = _without(text, removed)
    if not added:
        return text
    start, end, addition = _insertion(text, added)
    return text[:start] + addition.replace("\n", newline) + text[end:]


def _root(text: str) -> yaml.MappingNode | None:
    documents = yaml.compose_all(text.replace("\N{NO-BREAK SPACE}", " "), LOADER)
    return next((root for root in documents if isinstance(root, yaml.MappingNode)), None)


def _section(root: yaml.MappingNode | None) -> tuple[yaml.Node, yaml.Node] | None:
    return next((pair for pair in root.value if pair[0].value == _KEY), None) if root else None


def _without(text: str, removed: Collection[int]) -> str:
    section = _section(_root(text))
    assert section, "an entry can only be removed from a list"
    entries = section[1]
    pieces, done = [], 0
    for item in (entries.value[position] for position in sorted(removed)):
        if _is_flow(entries):
            start = item.start_mark.index
            comma = re.compile(r"(\s*,)? ?").match(text, item.end_mark.index)
            end, comments = comma.end() if comma else item.end_mark.index, ""
        else:
            start = text.rfind("\n", 0, text.rindex("-", 0, item.start_mark.index)) + 1
            end = _end_of_line(text, _end_of(item))
            comments = _comments_in(text, start, end, item)
        pieces += [text[done:start], comments]
        done = end
    return "".join([*pieces, text[done:]])


def _comments_in(text: str, start: int, end: int, item: yaml.Node) -> str:
    """Each on a line of its own."""
    between, done = [], start
    for scalar in _scalars(item):
        between.append(text[done : scalar.start_mark.index])
        done = scalar.end_mark.index
    indent = " " * (text.index("-", start) - start)
    return "".join(indent + its for its in re.findall("#.*\n?", "".join(between) + text[done:end]))


def _insertion(text: str, added: Sequence[Fields]) -> tuple[int, int, str]:
    """The stretch of the text to replace, and what with."""
    root = _root(text)
    section = _section(root)
    if root and not section and _is_flow(root):
        at = text.index("{", root.start_mark.index) + 1
        return at, at, f"{_KEY}: [{_in_flow(added)}], "
    if not section:
        at = _end_of_line(text, _end_of(root)) if root else len(text)
        margin = root.value[0][0].start_mark.column if root else 0
        return at, at, f"{_break(text, at)}{' ' * margin}{_KEY}:\n{_in_block(added, margin + 2)}"
    key, entries = section
    has_entries = isinstance(entries, yaml.SequenceNode) and entries.value
    if root and _is_flow(root) and not has_entries:
        return entries.start_mark.index, entries.end_mark.index, f" [{_in_flow(added)}]"
    if not has_entries:  # as `[]`, `null` or nothing, and maybe a comment
        start, end = entries.start_mark.index, _end_of_line(text, entries.end_mark.index)
        rest = text[entries.end_mark.index : end].rstrip()
        start = len(text[:start].rstrip(" "))
        return start, end, f"{rest}\n{_in_block(added, key.start_mark.column + 2)}"
    if _is_flow(entries):
        at = text.index("[", entries.start_mark.index) + 1
        return at, at, f"{_in_flow(added)}, "
    dash = text.rindex("-", 0, entries.value[0].start_mark.index)
    at = _end_of_line(text, _end_of(entries.value[-1]))
    return at, at, _break(text, at) + _in_block(added, dash - text.rfind("\n", 0, dash) - 1)


def _is_flow(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _scalars(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        return [node]
    children = sum(node.value, ()) if isinstance(node, yaml.MappingNode) else node.value
    return [scalar for child in children for scalar in _scalars(child)]


def _end_of(node: yaml.Node) -> int:
    """A block's own end lies past the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or _is_flow(node):
        return int(node.end_mark.index)
    # An alias has the marks of its anchor, which stands earlier.
    last = node.value[-1]
    return max(map(_end_of, last)) if isinstance(node, yaml.MappingNode) else _end_of(last)


def _end_of_line(text: str, at: int) -> int:
    return at if text[at - 1 : at] == "\n" else text.find("\n", at) + 1 or len(text)


def _break(text: str, at: int) -> str:
    return "" if text[at - 1 : at] in ("", "\n") else "\n"


def _in_block(added: Sequence[Fields], margin: int) -> str:
    lines = [
        f"{' ' if position else '-'} {key}: {_dumped([value])[1:-1]}\n"
        for fields in added
        for position, (key, value) in enumerate(fields.items())
    ]
    return textwrap.indent("".join(lines), " " * margin)


def _in_flow(added: Sequence[Fields]) -> str:
    return _dumped(added)[1:-1]


def _dumped(values: Sequence[object]) -> str:
    text: str = yaml.safe_dump(
        values, default_flow_style=True, sort_keys=False, width=math.inf, allow_unicode=True
    )
    return text.strip()
