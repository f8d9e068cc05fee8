"""The `accept` command."""

from collections.abc import Iterable
from pathlib import Path

import click

from codegen.accepting.accept import accept
from codegen.accepting.decide import require_acceptable
from codegen.cli.options import OUTPUT_FILE
from codegen.cli.spared import our_own, require_spared
from codegen.common.locks import locked
from codegen.errors import InputError
from codegen.report.results import read_results
from codegen.report.text import names_text


@click.command("accept", short_help="Make a run's failures known failures.")
@click.argument(
    "paths", metavar="RESULTS...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--known-failures", "file", required=True, type=OUTPUT_FILE, help="To create or update."
)
def command(paths: tuple[Path, ...], file: Path) -> None:
    """Give each failure in the results an entry that is as narrow as its fault.

    It removes its own entries whose cases ran and passed, and keeps all that you wrote. The
    results may be of several shards, seeds and devices.

    \b
    Examples:
      python -m codegen accept results.json --known-failures known.yaml
      python -m codegen accept seed*.json --known-failures known.yaml
    """
    runs = [read_results(path) for path in paths]
    for path, run in zip(paths, runs, strict=True):
        require_acceptable(path, run)
    if not file.parent.is_dir():
        raise InputError(f"--known-failures: there is no folder {file.parent}")
    require_spared([*paths, *our_own(file)], [file], writer="--known-failures")
    with locked(file.parent):
        done = accept(runs, file)
    click.echo(f"{file}: {len(done.added)} added, {len(done.removed)} removed, {done.kept} kept")
    _list(
        "Now skipped, in whole or in part",
        (its.word("op") for its in done.added if its.word("skip")),
    )
    _list(
        "These fail only for some random values, so accept a few more seeds",
        (its.word("op") for its in done.added if its.word("depends_on")),
    )
    _list(
        "These failed too often to finish, so run them with the file and accept again",
        (name for run in runs for name, op in run.ops.items() if op.gave_up),
    )
    _list(
        "These runs are incomplete, so other ops may fail",
        (str(path) for path, run in zip(paths, runs, strict=True) if run.incomplete),
    )


def _list(title: str, names: Iterable[str | None]) -> None:
    if text := names_text(title, sorted({name for name in names if name})):
        click.echo(text)
