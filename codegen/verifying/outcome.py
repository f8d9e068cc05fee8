"""What `verify` returns, or says when it raises."""

import ast
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import indent
from typing import Any

_FAILURES_SHOWN = 3


@dataclass(frozen=True)
class Coverage:
    cases: int  # that were compared
    checks: tuple[str, ...]  # that compared something
    dtypes: tuple[str, ...]
    refused: Mapping[str, int]  # cases, by the sweep and the op's own message
    left_out: tuple[str, ...]

    def __str__(self) -> str:
        lines = [
            f"{self.cases:,} cases passed {', '.join(self.checks)} in {', '.join(self.dtypes)}"
        ]
        lines += [f"refused {cases:,}: {why}" for why, cases in self.refused.items()]
        return "\n".join([*lines, *(f"left out: {what}" for what in self.left_out)])


def coverage_of(
    entry: Mapping[str, Any], dtypes: list[str], refused: Mapping[str, str], left_out: list[str]
) -> Coverage:
    refusals = Counter(f"dtypes: {dtype}: {why}" for dtype, why in refused.items())
    for refusal in entry["refusals"]:
        refusals[f"{refusal['sweep']}: {refusal['message']}"] += refusal["cases"]
    checks = tuple(check for check, status in entry["checks"].items() if status == "passed")
    left_out += [f"a verdict, for want of a reference: it {note}" for note in entry["notes"]]
    left_out += [f"the rest of the sweep {sweep}: too slow" for sweep in entry["too_slow"]]
    left_out += [f"what it lacks: {what}" for what in entry["lacks"]]
    return Coverage(entry["cases"], checks, tuple(dtypes), dict(refusals), tuple(left_out))


def failure_text(name: str, failures: list[Mapping[str, Any]]) -> str:
    # A wrong answer on finite values is the more telling.
    failures = sorted(failures, key=lambda failure: failure["traits"].get("values") == "nonfinite")
    texts = [
        f"{name} fails [{failure['check']}] {failure['message']}{_inputs_code(failure['script'])}"
        for failure in failures[:_FAILURES_SHOWN]
    ]
    more = len(failures) - len(texts)
    return "\n\n".join([*texts, *([f"It has {more} more."] if more else [])])


def _inputs_code(script: str) -> str:
    """The rest of a script calls the op by a name that it had only in the fork."""
    needed = [
        ast.get_source_segment(script, node) or ""
        for node in ast.parse(script).body
        if isinstance(node, ast.ImportFrom) or getattr(node, "name", "") in ("restride", "args")
    ]
    return "\nThese inputs, in full:\n" + indent("\n".join(needed), "    ") if needed else ""
