"""Which entries some runs call for, and which they show to be needed no more."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from codegen.accepting.entries import Entry, entry_for
from codegen.errors import InputError
from codegen.read.vocabulary import FOUNDATIONS
from codegen.report.results import Results, Status


def require_acceptable(path: Path, run: Results) -> None:
    if FOUNDATIONS in run.ops and run.ops[FOUNDATIONS].unexcused:
        raise InputError(
            f"{path}: no op was tested, since {run.ops[FOUNDATIONS].headline}. Mend that first, "
            f"or write a known failure for `op: {FOUNDATIONS}`"
        )
    if any(failure.scope is None for op in run.ops.values() for failure in op.unexcused):
        raise InputError(f"{path} does not say how narrow each fault is; run the tests again")


def called_for(runs: Iterable[Results]) -> dict[str, Entry]:
    """By their identity."""
    entries: dict[str, Entry] = {}
    for run in runs:
        for name, op in run.ops.items():
            for failure in op.unexcused:
                entry = entry_for(name, failure, _device_type(run), run.seed)
                entries.setdefault(entry.identity, entry)
    return entries


def is_spent(entry: Entry, runs: Sequence[Results]) -> bool:
    """Whether its cases have run, and it excused nothing."""
    name = (entry.word("op") or "").removesuffix(".default")
    ours = [run for run in runs if name in run.ops and _device_type(run) == entry.word("device")]
    excuses = {failure.known for run in ours for failure in run.ops[name].failures}
    return entry.reason not in excuses and any(_has_passed(entry, name, run) for run in ours)


def _has_passed(entry: Entry, name: str, run: Results) -> bool:
    op = run.ops[name]
    if entry.word("depends_on") and run.seed != entry.seed:
        return False
    check = entry.word("check") or "eager"
    if op.checks.get(check, Status.SKIPPED) is Status.SKIPPED or op.too_slow or run.trace:
        return False
    # The second is for a run that was not given the file.
    return entry.reason in op.stale_reasons or (
        op.status is Status.PASSED and entry.word("size") != "vast"
    )


def _device_type(run: Results) -> str:
    return run.device.partition(":")[0]
