"""Joins the results files of one run's shards, and refuses files that are not of one run."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from codegen.errors import InputError
from codegen.read.vocabulary import FOUNDATIONS
from codegen.report.migration import sections_of
from codegen.report.results import OpResult, Results, Section, SkippedRows, Trace, read_results

_MUST_AGREE = {
    "torch": "torch versions",
    "device": "devices",
    "seed": "seeds",
    "kernels": "--kernels modes",
    "known_failures": "known_failures settings",
    "against": "snapshots",
}


@dataclass(frozen=True)
class Run:
    settings: tuple[str, ...]  # in words
    ops: Mapping[str, OpResult]  # sorted by name
    trace: Trace | None
    sections: Sequence[Section]
    idle: str | None  # why op_tests ended with status 2 although it finished
    missing_shards: tuple[int, ...]
    unfinished: tuple[Path, ...]  # the files of runs that did not come to their end


def merge(paths: Sequence[Path]) -> Run:
    files = [(path, read_results(path)) for path in paths]
    _require_one_run(files)
    shards = [results for _, results in files]
    ops = {name: op for results in shards for name, op in results.ops.items()}
    traces = [results.trace for results in shards if results.trace]
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for section in (section for results in shards for section in sections_of(results)):
        counts[section.title, section.title_of_zeros].update(section.counts)
    return Run(
        settings=_settings(shards[0]),
        ops=dict(sorted(ops.items())),
        trace=_merge_traces(traces) if traces else None,
        sections=[
            Section(title=a, title_of_zeros=b, counts=its) for (a, b), its in counts.items() if its
        ],
        idle=next((results.idle for results in shards if results.idle), None),
        missing_shards=_missing_shards(shards),
        unfinished=tuple(path for path, results in files if results.incomplete),
    )


def _require_one_run(files: Sequence[tuple[Path, Results]]) -> None:
    first_path, first = files[0]
    for path, results in files[1:]:
        for key, plural in _MUST_AGREE.items():
            expected, found = getattr(first, key), getattr(results, key)
            if found != expected:
                raise InputError(
                    f"cannot merge results of different {plural}: {first_path} has {expected!r} "
                    f"and {path} has {found!r}. To compare two runs, use --baseline."
                )
    seen_in: dict[str, Path] = {}
    for path, results in files:
        if repeated := results.ops.keys() & seen_in.keys() - {
            FOUNDATIONS
        }:  # every shard checks them
            name = min(repeated)
            raise InputError(
                f"cannot merge {seen_in[name]} and {path}: both hold {name!r}, so they are not "
                "shards of one run. To compare two runs, use --baseline."
            )
        seen_in.update(dict.fromkeys(results.ops, path))


def _settings(results: Results) -> tuple[str, ...]:
    return (
        f"torch {results.torch}",
        results.device,
        f"seed {results.seed}",
        f"{results.kernels} kernels",
        *([] if results.known_failures else ["no known failures"]),
        *([f"against {results.against}"] if results.against else []),
    )


def _missing_shards(shards: Sequence[Results]) -> tuple[int, ...]:
    present = {(results.shard.total, results.shard.index) for results in shards}
    totals = {total for total, _ in present}
    expected = {(total, index) for total in totals for index in range(total)}
    return tuple(sorted({index for _, index in expected - present}))


def _merge_traces(traces: Sequence[Trace]) -> Trace:
    # Runs that were split by --ops, and not as shards, each list the rows that belong to no op.
    skipped: Counter[SkippedRows] = Counter()
    rows = 0
    for trace in traces:
        listed = Counter(trace.skipped)
        rows += trace.rows - sum(entry.rows for entry in (listed & skipped).elements())
        skipped |= listed
    run = sum(trace.run for trace in traces)
    return Trace(rows=rows, run=run, skipped=list(skipped.elements()))
