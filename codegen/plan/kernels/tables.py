"""Reads the per-op knowledge in data/kernels/.

The tables serve several releases of torch, so a name that one release lacks is not an error.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from codegen.installation import DATA
from codegen.read.yamlfile import Node, read_yaml


@dataclass(frozen=True)
class Wrapper:
    target: str
    arguments: tuple[str, ...] | None = None  # None: the wrapper's own, in order


@dataclass(frozen=True)
class Tables:
    hand_written: frozenset[str]
    guarded: frozenset[str]
    kept: frozenset[str]
    replaced: frozenset[str]
    wrappers: Mapping[str, Wrapper]
    direct: Mapping[str, str]  # op: reason
    no_kernel: Mapping[str, str]
    pointwise: frozenset[str]
    computes: Mapping[str, str]  # op: the kind of its shortcut
    undeclared_aliases: frozenset[str]


def read_tables() -> Tables:
    stock = _sections("stock.yaml", "hand_written", "guarded", "kept", "faulty", "generated")
    exceptions = _sections("exceptions.yaml", "direct", "none", "pointwise")
    shortcuts = read_yaml(DATA / "kernels/shortcuts.yaml").mapping()
    aliases = _sections("aliases.yaml", "seen", "checked")
    return Tables(
        hand_written=frozenset(_words(stock["hand_written"])),
        guarded=frozenset(_words(stock["guarded"])),
        kept=frozenset(_words(stock["kept"])),
        replaced=frozenset(_words(stock["faulty"]) + _words(stock["generated"])),
        wrappers=_wrappers(_sections("wrappers.yaml", "in_order", "rearranged")),
        direct=_reasons(exceptions["direct"]),
        no_kernel=_reasons(exceptions["none"]),
        pointwise=frozenset(_words(exceptions["pointwise"])),
        computes={name: kind for kind, names in shortcuts.items() for name in _words(names)},
        undeclared_aliases=frozenset(name for names in aliases.values() for name in _words(names)),
    )


def _sections(file: str, *keys: str) -> dict[str, Node]:
    return read_yaml(DATA / "kernels" / file).fields(keys, required=keys)


def _words(node: Node) -> list[str]:
    return [item.text() for item in node.one_or_more()]


def _wrappers(sections: dict[str, Node]) -> dict[str, Wrapper]:
    wrappers = {
        name: Wrapper(target)
        for target, names in sections["in_order"].mapping().items()
        for name in _words(names)
    }
    for name, call in sections["rearranged"].mapping().items():
        target, *arguments = _words(call)
        wrappers[name] = Wrapper(target, tuple(arguments))
    return wrappers


def _reasons(entries: Node) -> dict[str, str]:
    keys = ("reason", "ops")
    return {
        name: fields["reason"].text()
        for fields in (entry.fields(keys, required=keys) for entry in entries.sequence())
        for name in _words(fields["ops"])
    }
