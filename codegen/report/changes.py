"""What differs between a run and its baseline, op by op."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from codegen.report.merge import Run
from codegen.report.results import OpResult, Status


class Kind(StrEnum):
    NEWLY_FAILING = "Newly failing"
    FIXED = "Fixed"
    PARTLY_FIXED = "Partly fixed"
    NEWLY_KNOWN = "Newly known failures"
    NEWLY_SKIPPED = "Newly skipped"
    NEWLY_TESTED = "Newly tested"
    GONE = "Only in the baseline"


@dataclass(frozen=True)
class Change:
    op: str
    detail: str


_FAULTY = (Status.FAILED, Status.KNOWN_FAILURE)
_ARRIVING_AT = {
    Status.FAILED: Kind.NEWLY_FAILING,
    Status.KNOWN_FAILURE: Kind.NEWLY_KNOWN,
    Status.PASSED: Kind.NEWLY_TESTED,
    Status.SKIPPED: Kind.NEWLY_SKIPPED,
}


def compare(run: Run, baseline: Run) -> dict[Kind, list[Change]]:
    """The kinds of change that occurred, and always the two that people ask about."""
    changes: dict[Kind, list[Change]] = {kind: [] for kind in Kind}
    for name in sorted(run.ops.keys() | baseline.ops.keys()):
        for kind, detail in _changes(baseline.ops.get(name), run.ops.get(name)):
            changes[kind].append(Change(name, detail))
    always = (Kind.NEWLY_FAILING, Kind.FIXED)
    return {kind: found for kind, found in changes.items() if found or kind in always}


def _changes(before: OpResult | None, now: OpResult | None) -> Iterator[tuple[Kind, str]]:
    was = f"was: {before.status.label if before else 'absent'}"
    if now is None:
        yield Kind.GONE, was
    elif before is None or before.status is not now.status:
        fixed = now.status is Status.PASSED and before is not None and before.status in _FAULTY
        yield Kind.FIXED if fixed else _ARRIVING_AT[now.status], was
    elif now.status in _FAULTY:
        # One old fault must not hide a new one in the same op.
        if worse := now.checks_with(now.status) - before.checks_with(now.status):
            yield _ARRIVING_AT[now.status], f"now also in: {', '.join(sorted(worse))}"
        if better := now.checks_with(Status.PASSED) & before.checks_with(*_FAULTY):
            yield Kind.PARTLY_FIXED, f"now passes: {', '.join(sorted(better))}"
