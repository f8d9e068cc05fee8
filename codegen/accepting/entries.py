"""The entries that `accept` writes, and how it knows them again."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from codegen.read.selection import exactly
from codegen.read.vocabulary import vocabulary
from codegen.read.yamlfile import Node
from codegen.report.results import Failure

Conditions = Mapping[str, tuple[str, ...]]

_LONGEST_REASON = 120
_SHORTEST_MESSAGE = 8
_SEAL = re.compile(r"(.*) \(accepted on seed (\d+), [0-9a-f]{6}\)")


@dataclass(frozen=True)
class Entry:
    conditions: Conditions  # every key but the reason
    headline: str
    seed: int

    @property
    def identity(self) -> str:
        """Equal for entries that excuse the same."""
        ignored = {"depends_on"}
        return json.dumps(
            sorted((k, sorted(v)) for k, v in self.conditions.items() if k not in ignored)
        )

    @property
    def reason(self) -> str:
        """It ends in a digest of the rest, so an entry that the user edits becomes the user's."""
        whole = json.dumps([self.identity, self.word("depends_on"), self.headline, self.seed])
        digest = hashlib.sha256(whole.encode()).hexdigest()[:6]
        return f"{self.headline} (accepted on seed {self.seed}, {digest})"

    def word(self, key: str) -> str | None:
        return self.conditions[key][0] if self.conditions.get(key) else None

    def fields(self) -> dict[str, object]:
        spelt = {key: _spelt(key, words) for key, words in self.conditions.items()}
        return {**spelt, "reason": self.reason}


def entry_for(op: str, failure: Failure, device: str, seed: int) -> Entry:
    scope = {trait: tuple(words.split()) for trait, words in (failure.scope or {}).items()}
    conditions: dict[str, tuple[str, ...]] = {"op": (exactly(op),), "device": (device,)}
    # Each hang costs a whole time limit, and no entry matches a fault of the test as a whole.
    if not scope or scope.get("symptom") == ("hang",):
        scope.pop("symptom", None)
        scope["skip"] = ("true",)
    conditions |= {key: scope[key] for key in (*vocabulary().traits, "skip") if key in scope}
    if "dtype" in conditions:
        conditions["dtype"] = tuple(_with_classes(conditions["dtype"]))
    if message := _constant_part(failure.cause):
        conditions["message"] = (message,)
    if failure.by_chance:
        conditions["depends_on"] = ("seed",)
    first_line = failure.message.strip().partition("\n")[0]
    headline = "".join(letter if letter.isprintable() else " " for letter in first_line)
    return Entry(conditions, " ".join(headline[:_LONGEST_REASON].split()) or failure.check, seed)


def own_entry(node: Node) -> Entry | None:
    """The entry, if `accept` wrote it and nobody has changed it since."""
    fields = node.mapping()
    reason = " ".join(fields["reason"].text().split()) if "reason" in fields else ""
    if not (sealed := _SEAL.fullmatch(reason)):
        return None
    conditions = {key: value.texts() for key, value in fields.items() if key != "reason"}
    entry = Entry(conditions, sealed[1], int(sealed[2][:30]))
    return entry if entry.reason == reason else None


def _constant_part(cause: str) -> str | None:
    """Of an error, the longest stretch that names no size, dtype or op."""
    if not cause.startswith("raises: "):
        return None
    parts = re.split(r"[^ -~]", cause.removeprefix("raises: "))
    longest = max((part.strip(" ,:.()") for part in parts), key=len)
    return longest if len(longest) >= _SHORTEST_MESSAGE else None


def _with_classes(dtypes: tuple[str, ...]) -> Iterator[str]:
    left = dict.fromkeys(dtypes)
    for name, members in vocabulary().dtype_classes.items():
        if left.keys() >= set(members):
            left = {dtype: None for dtype in left if dtype not in members}
            yield name
    yield from left


def _spelt(key: str, words: tuple[str, ...]) -> object:
    if key in ("skip", "mixed"):
        return words[0] == "true"
    return words[0] if len(words) == 1 else list(words)
