"""A summary as plain text for the terminal."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from codegen.report.changes import Kind
from codegen.report.results import Status
from codegen.report.summary import Summary, Tally

_COLUMNS = (Status.PASSED, Status.KNOWN_FAILURE, Status.SKIPPED, Status.FAILED)
_WIDTH = 100
_EXAMPLES = 3


def summary_text(summary: Summary) -> str:
    sections = (section for section in _sections(summary) if section)
    return "\n\n".join("\n".join(map(_printable, section)) for section in sections)


def names_text(title: str, names: list[str]) -> str:
    return "\n".join(map(_printable, _names(title, names)))


def _sections(summary: Summary) -> Iterator[list[str]]:
    run = summary.run
    yield [", ".join(run.settings)]
    yield _table("Family", summary.by_family)
    whole = {} if len(summary.by_origin) == 1 else {"All": summary.total}
    yield _table("", {**summary.by_origin, **whole})
    if trace := run.trace:
        skipped = trace.rows - trace.run
        title = f"Traced calls: {trace.rows:,} read, {trace.run:,} run, {skipped:,} not run"
        yield [title, *_counts(summary.trace_skip_reasons)]
    for section in run.sections:
        yield _titled(section.title, _counts(section.counted))
        yield _names(section.title_of_zeros, section.zeros)
    failed = [(name, op.headline) for name, op in run.ops.items() if op.status is Status.FAILED]
    yield _titled(f"Failed ({len(failed):,})", _pairs(failed))
    if len(failed) > 1:
        causes = {f"{cause} in {few(ops)}": len(ops) for cause, ops in summary.by_cause.items()}
        yield _titled("Failed ops, by cause", _counts(causes))
    if summary.baseline:
        yield [f"Since the baseline ({', '.join(summary.baseline.settings)})"]
    for kind, changes in summary.changes.items():
        # Against a run of a few ops, the other thousand would bury what matters.
        shown = changes[:20] if kind in (Kind.GONE, Kind.NEWLY_TESTED) else changes
        lines = _pairs([(change.op, change.detail) for change in shown])
        yield [f"{kind} ({len(changes):,})", *lines, *(["  ..."] if shown != changes else [])]
    if summary.warning:
        yield [summary.warning]


def few(names: list[str]) -> str:
    return ", ".join(names if len(names) <= _EXAMPLES else [*names[:_EXAMPLES], "..."])


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def _names(title: str, names: list[str]) -> list[str]:
    lines = textwrap.wrap(
        ", ".join(names), _WIDTH - 2, break_long_words=False, break_on_hyphens=False
    )
    return _titled(f"{title} ({len(names):,})", [f"  {line}" for line in lines])


def _table(title: str, tallies: Mapping[str, Tally]) -> list[str]:
    rows = [[title, "ops", *(status.label for status in _COLUMNS), "cases"]]
    for name, tally in tallies.items():
        counts = [tally.ops, *(tally.statuses[status] for status in _COLUMNS), tally.cases]
        rows.append([name, *(f"{count:,}" for count in counts)])
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]


def _counts(counts: Mapping[str, int]) -> list[str]:
    return [f"{count:8,}  {name}" for name, count in counts.items()]


def _pairs(pairs: Sequence[tuple[str, str]]) -> list[str]:
    width = min(max((len(name) for name, _ in pairs), default=0), _WIDTH // 3)
    return [f"  {name:{width}}  {text}".rstrip() for name, text in pairs]


def _printable(line: str) -> str:
    """Spells out control characters, which a terminal would obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
