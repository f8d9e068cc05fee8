"""The options that commands share, and the way back from their values to a command line."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from click import BadParameter, Choice, Context, FloatRange, IntRange, Option, Parameter
from click import Path as PathType

from codegen.read.selection import split_patterns
from codegen.read.sources import Sources

Values = Mapping[str, Any]


class _NamedPath(PathType):
    """An unset shell variable gives an empty path, which would mean the current folder."""

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> Any:
        if value == "":
            self.fail("the path is empty", param, ctx)
        return super().convert(value, param, ctx)


_FILE = _NamedPath(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = _NamedPath(dir_okay=False, writable=True, path_type=Path)
_FOLDER = _NamedPath(file_okay=False, path_type=Path)


def _patterns(_context: Context, _parameter: Parameter, lists: tuple[str, ...]) -> tuple[str, ...]:
    patterns = tuple(split_patterns(",".join(lists)))
    if lists and not patterns:
        raise BadParameter("it names no op")
    return patterns


OUT = Option(
    ["--out"], type=_FOLDER, metavar="DIR", help="The generated folder.  [default: generated]"
)
OPS = Option(
    ["--ops"],
    multiple=True,
    callback=_patterns,
    metavar="LIST",
    help="Names or globs, such as atan2,scatter.src,linalg_*.",
)
_NO_HAND_WRITTEN = Option(
    ["--no-hand-written"], is_flag=True, help="Leave out the ops with a stock kernel."
)
_FULL_SIZE = Option(["--full-size"], is_flag=True, help="Run traced calls at their recorded sizes.")
INPUTS = (
    Option(["--overrides"], type=_FILE, multiple=True, help="Test values. Repeatable."),
    Option(
        ["--known-failures"],
        type=_FILE,
        multiple=True,
        help="Expected failures, skips and tolerances. Repeatable.",
    ),
    Option(
        ["--trace"],
        type=_NamedPath(exists=True, path_type=Path),
        multiple=True,
        help="Test the calls in this model trace, or folder of them. Repeatable.",
    ),
    Option(
        ["--schemas"],
        type=_FILE,
        multiple=True,
        help="Test the custom ops declared here, in place of ATen's. Repeatable.",
    ),
    Option(
        ["--native-functions"],
        type=_FILE,
        help="Another native_functions.yaml, with its tags.yaml beside it.",
    ),
    _NO_HAND_WRITTEN,
    _FULL_SIZE,
)
SOURCES = (*INPUTS, OPS)
RUN = (
    Option(["--device"], metavar="NAME", help="Such as cuda or cuda:1.  [default: cpu]"),
    Option(["--seed"], type=IntRange(0), metavar="N", help="Seeds the inputs; 0 by default."),
    Option(
        ["--load"],
        type=_FILE,
        multiple=True,
        metavar="LIBRARY",
        help="A shared library of ops, kernels or a device. Repeatable.",
    ),
    Option(
        ["--import", "imports"],
        multiple=True,
        metavar="MODULE|FILE.py",
        help="A Python module of ops or kernels. Repeatable.",
    ),
    Option(
        ["--kernels"],
        type=Choice(["generated", "all", "stock"]),
        help="The kernels that Static Runtime gets.  [default: generated]",
    ),
    Option(["--checks"], metavar="LIST", help="Names of checks, default or all."),
    Option(
        ["--explore"],
        type=FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="Also draw new combinations of the sweeps for so long.",
    ),
    Option(["--vast"], is_flag=True, help="Also try tensors of over 2^31 elements."),
    Option(["--no-known-failures"], is_flag=True, help="Count known failures as failures."),
    Option(
        ["--results"],
        type=OUTPUT_FILE,
        help="Write the results here, as JSON.",
    ),
    Option(
        ["--snapshot"],
        type=OUTPUT_FILE,
        help="Store some inputs and results of each op here.",
    ),
    Option(["--against"], type=_FILE, help="Also run a snapshot's inputs, and compare."),
    Option(["--jobs"], type=IntRange(1), metavar="N", help="Compilers or tests to run at once."),
    Option(
        ["--timeout"],
        type=FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="How long one step of a test may take.",
    ),
)
BUILD = (
    Option(["--build-dir"], type=_FOLDER, metavar="DIR", help="Where to build.  [default: build]"),
    Option(
        ["--libtorch"],
        type=_NamedPath(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        help="Link this libtorch in place of the installed torch's.",
    ),
)
ALL = (OUT, *SOURCES, *RUN, *BUILD)


def sources_from(values: Values) -> Sources:
    return Sources(
        overrides=values["overrides"],
        known_failures=values["known_failures"],
        traces=values["trace"],
        schemas=values["schemas"],
        native_functions=values["native_functions"],
        hand_written=not values["no_hand_written"],
        full_size=values["full_size"],
        ops=values["ops"],
    )


def without_effect(values: Values) -> Iterator[tuple[Option, str]]:
    """The flags that are set in vain, and why."""
    if values["full_size"] and not values["trace"]:
        yield _FULL_SIZE, "without --trace, since it sets the sizes of traced calls"
    if values["no_hand_written"] and values["schemas"]:
        yield _NO_HAND_WRITTEN, "with --schemas, since only ATen's ops have stock kernels"


def arguments(options: Iterable[Option], values: Values, *, portable: bool = False) -> list[str]:
    """The arguments that give these options their values. `portable` cuts paths to their names."""
    words: list[str] = []
    for option in options:
        flag, value = option.opts[0], values[str(option.name)]
        if option.is_flag:
            words += [flag] if value else []
        elif option is OPS:
            words += [flag, ",".join(sorted(set(value)))] if value else []
        elif value is not None:
            for item in value if option.multiple else [value]:
                cut = portable and isinstance(item, Path)
                words += [flag, Path(os.path.normpath(item)).name or "." if cut else str(item)]
    return words


def command_line(*words: str) -> str:
    """A shell command that runs this program, with the same Python, from the current folder."""
    python = Path(sys.executable)
    on_path = shutil.which("python")
    if on_path and Path(on_path).parent == python.parent:
        python = Path("python")
    elif python.parent.parent.is_relative_to(Path.cwd()):
        python = python.relative_to(Path.cwd())
    return shlex.join([str(python), "-m", "codegen", *words])
