"""Reads known failures and tolerance overrides into one row for each op."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from codegen.errors import InputError, Location
from codegen.read.catalog import Catalog, DataFile, data_files, patterns_of
from codegen.read.vocabulary import FOUNDATIONS, vocabulary
from codegen.read.yamlfile import Node, read_sections

SECTIONS = ("known_failures", "tolerances")
_KEYS_OF_FAILURES = ("message", "skip", "depends_on")
_CAUSES = ("cpu", "seed")


@dataclass(frozen=True)
class Scope:
    """What an entry applies to, and why."""

    op: str
    when: Mapping[str, tuple[str, ...]]  # the values that each trait may have
    torch: str | None
    reason: str
    at: Location
    built_in: bool


@dataclass(frozen=True)
class KnownFailure:
    scope: Scope
    message: str | None
    skip: bool
    depends_on: tuple[str, ...]  # what decides whether the fault shows, besides the inputs

    def conditions(self, users_values: bool) -> Mapping[str, tuple[str, ...]]:
        """A built-in entry names built-in choices, and a user's values may state any of them."""
        if users_values and self.scope.built_in and not self.skip:
            return {trait: words for trait, words in self.scope.when.items() if trait != "choice"}
        return self.scope.when


@dataclass(frozen=True)
class Tolerance:
    scope: Scope
    rtol: float
    atol: float


def read_known_failures(
    paths: Iterable[Path], catalog: Catalog
) -> tuple[list[KnownFailure], list[Tolerance]]:
    failures: list[KnownFailure] = []
    tolerances: list[Tolerance] = []
    for file in data_files("known_failures", dict.fromkeys(paths)):
        sections = read_sections(file.path, SECTIONS)
        for node in sections["known_failures"].sequence() if "known_failures" in sections else ():
            fields = _fields(node, *_KEYS_OF_FAILURES)
            message = fields["message"].text() if "message" in fields else None
            skip = "skip" in fields and fields["skip"].flag()
            if skip and message:
                raise InputError("what is skipped has no message to match; drop one key", node.at)
            causes = fields["depends_on"].one_or_more() if "depends_on" in fields else ()
            depends_on = tuple(cause.word("cause", _CAUSES) for cause in causes)
            failures += [
                KnownFailure(scope, message, skip, depends_on)
                for scope in _scopes(node, file, catalog)
            ]
        for node in sections["tolerances"].sequence() if "tolerances" in sections else ():
            fields = _fields(node, "rtol", "atol")
            if "rtol" not in fields and "atol" not in fields:
                raise InputError("a tolerance needs rtol, atol or both", node.at)
            rtol, atol = _bound(fields.get("rtol")), _bound(fields.get("atol"))
            tolerances += [Tolerance(s, rtol, atol) for s in _scopes(node, file, catalog)]
    return failures, tolerances


def check_entry(node: Node) -> None:
    """Its keys and their words. Which ops there are depends on a run's sources."""
    read_conditions(_fields(node, *_KEYS_OF_FAILURES))


def read_conditions(fields: Mapping[str, Node]) -> dict[str, tuple[str, ...]]:
    """The values that each trait among the keys may have."""
    return {
        trait: vocabulary().expand_dtypes(fields[trait])
        if trait == "dtype"
        else tuple(_word(item, trait, valid) for item in fields[trait].one_or_more())
        for trait, valid in vocabulary().traits.items()
        if trait in fields
    }


def _fields(node: Node, *own: str) -> dict[str, Node]:
    return node.fields(["op", "reason", "torch", *vocabulary().traits, *own], ["op", "reason"])


def _scopes(node: Node, file: DataFile, catalog: Catalog) -> Iterator[Scope]:
    fields = node.mapping()
    when = read_conditions(fields)
    if "any" in when.get("device", ()):
        del when["device"]
    elif file.built_in:
        when.setdefault("device", ("cpu",))
    if not file.built_in and "gaps" in when.get("layout", ()) and "padded" not in when["layout"]:
        when["layout"] += ("padded",)  # `gaps` pads the rows too, so it has every fault of theirs
    reason = " ".join(fields["reason"].text().split())
    if not catalog.is_for_this_release(fields):
        return
    torch = fields["torch"].text() if "torch" in fields else None
    patterns = patterns_of(fields["op"])
    ops = {
        name
        for pattern in patterns
        if pattern != FOUNDATIONS
        for name in catalog.match(pattern, fields["op"].at, file.built_in)
    }
    if not file.built_in and {FOUNDATIONS, "*"} & set(patterns):
        ops.add(FOUNDATIONS)
    for op in sorted(ops):
        yield Scope(op, when, torch, reason, node.at, file.built_in)


def _word(node: Node, trait: str, valid: tuple[str, ...]) -> str:
    if trait == "mixed":
        return str(node.flag()).lower()
    if trait == "device" and ":" in node.text():
        raise node.expected("a device type with no index, such as cuda")
    return node.word(trait, valid) if valid else node.text()


def _bound(node: Node | None) -> float:
    if node and node.number() < 0:
        raise node.expected("a tolerance of 0 or more")
    return node.number() if node else 0.0
