"""The commands. docs/commands.md is their manual."""

import os
import shlex
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from codegen import __version__
from codegen.cli import options
from codegen.cli.options import BUILD, INPUTS, OPS, OUT, RUN, SOURCES, arguments, command_line
from codegen.cli.settings import read_settings
from codegen.cli.spared import our_own, require_spared, results_files
from codegen.common.locks import locked
from codegen.errors import InputError
from codegen.installation import torch_folder
from codegen.read.selection import exactly
from codegen.read.sources import Sources
from codegen.render.output.changes import Output, compare
from codegen.render.output.freshness import staleness
from codegen.render.output.write import write
from codegen.render.pipeline import output_of, plan_from
from codegen.run.program import build_files, command_for

_SETTINGS = Path("pyproject.toml")
_SECONDS_TO_IMPORT = 120
_READERS_OF_RESULTS = ("report", "accept")


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Ends every command without a traceback, and imports some only when they are wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *_READERS_OF_RESULTS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _READERS_OF_RESULTS:
            command: click.Command = import_module(f"codegen.cli.{cmd_name}").command
            return command
        return super().get_command(ctx, cmd_name)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().main(*arguments, **keywords)
        except OSError as error:  # click has dealt with a broken pipe
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            with suppress(OSError):
                _Refusal(cause).show()
            os._exit(_Refusal.exit_code)  # a failed last flush would change the status

    def invoke(self, ctx: click.Context) -> Any:
        # Unwinding stops the build and clears away a file that is being written.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(str(error)) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            sys.exit(128 + signal.SIGINT)


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  python -m codegen {line}" for line in lines)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=_examples(
        "test --ops 'atan2,linalg_*'",
        "test --schemas ops.yaml --load build/libmyops.so",
        "generate",
        "explain gelu",
    ),
)
@click.version_option(__version__, message="torch-op-tests %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Generates, builds and runs C++ tests of PyTorch ops and their Static Runtime kernels.

    Options can be kept in [tool.codegen] of the pyproject.toml in the current folder.

    Exit status: 0 all is well, 1 a test failed or a file is stale, 2 bad usage or input.
    """
    if context.invoked_subcommand in main.commands:
        settings = read_settings(_SETTINGS, options.ALL)
        context.default_map = dict.fromkeys(main.commands, settings)


@main.command(
    params=[OUT, *SOURCES],
    epilog=_examples("generate", "generate --out tests/generated --schemas ops.yaml"),
)
def generate(**values: Any) -> None:
    """Write the tests and kernels.

    Files that are up to date are left untouched, and so is every file that it did not write.
    """
    folder, output = _folder(values), _output(values)
    with locked(folder):
        changes = compare(folder, output)
        if changes.previous and changes.other_sources and not _typed(OUT):
            raise InputError(
                f"{folder} was made from other sources: {changes.previous.sources}. Choose another "
                f"folder with --out, or replace this one with: {_repair(values, replace=True)}"
            )
        replaced = (folder / name for name in (*changes.changed, *changes.leftover))
        require_spared(_inputs(values), replaced, writer="--out")
        write(folder, output, changes)
    written = len(changes.changed) + len(changes.missing)
    click.echo(
        f"{folder}: {written} written, {len(output.contents) - written} unchanged, "
        f"{len(changes.leftover)} deleted"
    )


@main.command(
    params=[OUT, *SOURCES],
    epilog=_examples("check", "check --out tests/generated --schemas ops.yaml"),
)
def check(**values: Any) -> None:
    """Check that the generated files are fresh.

    Lists every changed, missing and leftover file, and writes nothing.
    """
    folder, output = _folder(values), _output(values)
    changes = compare(folder, output)
    if report := staleness(folder, output, changes, _repair(values, replace=changes.other_sources)):
        click.echo(report)
        sys.exit(1)
    click.echo(f"{folder} is up to date: {len(output.contents)} files")


@main.command(
    params=[*SOURCES, *RUN, *BUILD],
    epilog=_examples(
        "test --ops gelu,scatter.src --seed 7",
        "test --device cuda --results cuda.json",
        "test --schemas ops.yaml --load build/libmyops.so",
        "test --import myops.py",
        "test --trace traces/",
        "test --snapshot before.snapshot",
        "test --against before.snapshot",
    ),
)
def test(**values: Any) -> None:
    """Plan the tests and run them.

    The engine and the kernels are compiled once, and kept under XDG_CACHE_HOME.
    """
    values = _in_effect(values)
    sources, results = options.sources_from(values), values["results"]
    build_dir = values["build_dir"] or Path("build")
    build_dir.mkdir(parents=True, exist_ok=True)  # first, as the results may go there
    if results:
        if not results.parent.is_dir():
            raise InputError(f"--results: there is no folder {results.parent}")
        needed = [
            *_inputs(values),
            *values["load"],
            *map(Path, values["imports"]),
            *build_files(build_dir),
            *our_own(results),
        ]
        require_spared(needed, results_files(results), writer="--results")
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # before libtorch loads; see cpp/main.cpp
    words = ["test", *arguments([*INPUTS, *BUILD], values)]
    values["imports"] = [os.path.abspath(m) if m.endswith(".py") else m for m in values["imports"]]  # noqa: PTH100
    needs_python = bool(values["imports"]) or _names_undeclared_ops(values)
    if needs_python:
        sources = _with_registered(sources, values)
    flags = [
        "--brief",
        "--rerun-prefix",
        command_line(*words),
        *arguments([OPS, *RUN], values | {"ops": sources.ops}),
    ]
    kernels = values["kernels"] or "generated"
    command, references = command_for(
        sources, build_dir, values["libtorch"], values["jobs"], kernels, words, needs_python
    )
    for number in (signal.SIGPIPE, signal.SIGTERM):  # these would outlive Python's handling
        signal.signal(number, signal.SIG_DFL)
    has_users_python = needs_python or bool(references)
    checks = _checks_inside_python(values, has_users_python)
    if not has_users_python and not checks:
        os.execv(command[0], [*command, *flags])
    from codegen.run.python_host import run_here

    # Those imports may ask for a GPU, which no fork could then use.
    imported_early = checks if values["device"] in (None, "cpu") else set()
    run_here([*command, *flags], references, imported_early, has_users_python)


@main.command(params=[*INPUTS], epilog=_examples("explain gelu", "explain scatter.src"))
@click.argument("op")
def explain(op: str, **values: Any) -> None:
    """Show how an op is tested, or why it is not."""
    plan = plan_from(options.sources_from({**_in_effect(values), "ops": ()}))
    from codegen.render.explain import explain as explanation

    click.echo(explanation(plan, op).rstrip("\n"))


def _checks_inside_python(values: options.Values, has_users_python: bool) -> set[str]:
    """Those that are asked for, and need Python or find more with it."""
    named = {name.strip() for name in (values["checks"] or "default").split(",")}
    if _is_other_libtorch(values):
        return set()
    inside = {"gradient", "fake", "decomposition", "definition"}
    if "all" in named:
        return inside
    by_default = {"fake"} if "default" in named and has_users_python else set()
    return (named & inside) | by_default


def _is_other_libtorch(values: options.Values) -> bool:
    return bool(values["libtorch"]) and values["libtorch"].resolve() != torch_folder().resolve()


def _names_undeclared_ops(values: options.Values) -> bool:
    is_custom = ["::" in name.removeprefix("aten::") for name in values["ops"]]
    return any(is_custom) and bool(values["load"]) and not values["schemas"]


def _with_registered(sources: Sources, values: options.Values) -> Sources:
    """With no --ops, just what was added or replaced is selected."""
    if _is_other_libtorch(values):
        raise InputError(
            "Python runs on the installed torch, so --libtorch needs --schemas and no --import"
        )
    from codegen.run.importing import find_registered

    found = find_registered(
        values["imports"], values["load"], values["timeout"] or _SECONDS_TO_IMPORT
    )
    if sources.schemas:
        return sources
    if sources.traces:
        return replace(sources, registered=found)
    names = [*(text.partition("(")[0] for text, _ in found.schemas), *found.replaced]
    if not names:
        loaded = ", ".join([*map(str, values["load"]), *values["imports"]])
        raise InputError(f"{loaded} registers no op, and no kernel for one of ATen's")
    # As globs, since it is an error to skip an op that --ops names outright.
    globs = tuple(f"{name[:-1]}[{name[-1]}]" for name in map(exactly, names))
    return replace(sources, registered=found, ops=sources.ops or globs)


def _folder(values: options.Values) -> Path:
    return Path(values["out"] or "generated")


def _output(values: options.Values) -> Output:
    label = shlex.join(arguments(SOURCES, values, portable=True)).replace("\n", " ")
    return output_of(plan_from(options.sources_from(_in_effect(values))), label or "the defaults")


def _inputs(values: options.Values) -> list[Path]:
    return [_SETTINGS, *options.sources_from(values).files()]


def _in_effect(values: options.Values) -> dict[str, Any]:
    """Refuses a flag that could have no effect. As a setting, it may be meant for other runs."""
    effective = dict(values)
    for option, cause in options.without_effect(values):
        if _typed(option):
            raise InputError(f"{option.opts[0]} has no effect {cause}")
        click.echo(f"Note: the setting {option.opts[0][2:]} has no effect {cause}", err=True)
        effective[str(option.name)] = False
    return effective


def _typed(option: click.Option) -> bool:
    source = click.get_current_context().get_parameter_source(str(option.name))
    return source is ParameterSource.COMMANDLINE


def _repair(values: options.Values, *, replace: bool) -> str:
    out = ["--out", str(_folder(values))] if replace or _typed(OUT) else []
    return command_line("generate", *out, *arguments(filter(_typed, SOURCES), values))
