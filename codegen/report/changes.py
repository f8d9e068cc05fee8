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
    NOT_CHECKED = "Not checked again"
    NEWLY_KNOWN = "Newly known failures"
    NEWLY_SKIPPED = "Newly skipped"
    NEWLY_TESTED = "Newly tested"
    GONE = "Only in the baseline"


@dataclass(frozen=True)
class Change:
    op: str
    detail: str


_FAULTY = (Status.FAILED, Status.KNOWN_FAILURE)
_ONLY_IF_FAILED = {"test_values", "isolation", "reach"}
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
    elif before is None:
        yield _ARRIVING_AT[now.status], was
    elif now.status is Status.PASSED and before.status in _FAULTY:
        # A check that did not run, as with other --checks, has fixed nothing.
        unchecked = before.checks_with(*_FAULTY) - now.checks_with(Status.PASSED) - _ONLY_IF_FAILED
        yield (
            (Kind.NOT_CHECKED, f"{was} in: {_listed(unchecked)}")
            if unchecked
            else (Kind.FIXED, was)
        )
    elif before.status is not now.status:
        failing = now.checks_with(Status.FAILED) if before.status is Status.KNOWN_FAILURE else set()
        yield _ARRIVING_AT[now.status], f"{was}; fails: {_listed(failing)}" if failing else was
    elif now.status in _FAULTY:
        # One old fault must not hide a new one in the same op.
        if worse := now.checks_with(now.status) - before.checks_with(now.status):
            yield _ARRIVING_AT[now.status], f"now also in: {_listed(worse)}"
        if better := now.checks_with(Status.PASSED) & before.checks_with(*_FAULTY):
            yield Kind.PARTLY_FIXED, f"now passes: {_listed(better)}"


def _listed(checks: set[str]) -> str:
    return ", ".join(sorted(checks))
