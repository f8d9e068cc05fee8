"""Every count that a report shows, so that the terminal and the page cannot disagree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from codegen.report.changes import Change, Kind, compare
from codegen.report.merge import Run
from codegen.report.results import OpResult, Status, general_reason

_GREEN = (Status.PASSED, Status.KNOWN_FAILURE)
_CASES_TO_COVER = 2
_ORIGINS = {
    "group": "Op groups",
    "view_group": "Op groups",
    "function": "Other functions",
    "custom": "Custom ops",
    "device": "Foundations",
}


@dataclass(frozen=True)
class Tally:
    statuses: Counter[Status]
    cases: int
    covered: int

    @property
    def ops(self) -> int:
        return self.statuses.total()

    @property
    def failed(self) -> int:
        return self.statuses[Status.FAILED]

    @property
    def ran(self) -> int:
        return self.ops - self.statuses[Status.SKIPPED]


@dataclass(frozen=True)
class Summary:
    """Its mappings of counts are sorted with the largest first; its families, with the worst."""

    run: Run
    total: Tally
    by_origin: Mapping[str, Tally]
    by_family: Mapping[str, Tally]
    by_cause: Mapping[str, list[str]]  # the failed ops
    trace_skip_reasons: Mapping[str, int]
    warning: str | None
    baseline: Run | None
    changes: Mapping[Kind, list[Change]]


def summarise(run: Run, baseline: Run | None = None) -> Summary:
    ops = list(run.ops.values())
    skipped_rows = run.trace.skipped if run.trace else []
    return Summary(
        run=run,
        total=_tally(ops),
        by_origin=_tallies(ops, lambda op: _ORIGINS.get(op.origin or "", "Ops")),
        by_family=_worst_first(_tallies(ops, lambda op: op.family)),
        by_cause=_by_cause(run),
        trace_skip_reasons=_ranked(
            (general_reason(rows.reason), rows.rows) for rows in skipped_rows
        ),
        warning=_warning({"run": run, "baseline": baseline}),
        baseline=baseline,
        changes=compare(run, baseline) if baseline else {},
    )


def _warning(runs: Mapping[str, Run | None]) -> str | None:
    sentences = [
        f"The {role} is incomplete: {gap}."
        for role, run in runs.items()
        if run
        for gap in _gaps(run)
    ]
    return " ".join(sentences) or None


def _gaps(run: Run) -> Iterator[str]:
    if run.missing_shards:
        yield f"no results for shard index {', '.join(map(str, run.missing_shards))}"
    if run.unfinished:
        yield f"only the ops finished so far are in {', '.join(p.name for p in run.unfinished)}"


def _tally(ops: list[OpResult]) -> Tally:
    return Tally(
        statuses=Counter(op.status for op in ops),
        cases=sum(op.cases for op in ops),
        covered=sum(op.status in _GREEN and op.cases >= _CASES_TO_COVER for op in ops),
    )


def _tallies(ops: list[OpResult], key: Callable[[OpResult], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for op in ops:
        groups[key(op)].append(op)
    largest_first = _ranked((name, len(members)) for name, members in groups.items())
    return {name: _tally(groups[name]) for name in largest_first}


def _worst_first(tallies: Mapping[str, Tally]) -> dict[str, Tally]:
    return dict(sorted(tallies.items(), key=lambda entry: -entry[1].failed))


def _by_cause(run: Run) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, op in run.ops.items():
        for cause in op.causes:
            groups[cause].append(name)
    return dict(sorted(groups.items(), key=lambda entry: (-len(entry[1]), entry[0])))


def _ranked(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for name, count in counts:
        totals[name] += count
    return dict(sorted(totals.items(), key=lambda entry: (-entry[1], entry[0])))
