"""Imports users' modules, and finds out what they and their libraries add to the dispatcher."""

import importlib
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import torch

from codegen.errors import InputError
from codegen.read.sources import Registered
from codegen.run.forks import last_from_fork
from codegen.twins.calls import registered_op


def imported(name: str) -> ModuleType:
    """A module, or a file of one. Scripts have a copy of this, in cpp/engine/scripts/helpers.h."""
    if not name.endswith(".py"):
        return importlib.import_module(name)
    file = Path(name).absolute()
    sys.path.insert(0, str(file.parent))
    module = importlib.import_module(file.stem)
    if not file.samefile(module.__file__ or "/"):
        raise ImportError(f"another module is named {file.stem}; rename the file")
    return module


def import_error(name: str) -> str | None:
    try:
        imported(name)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[2:]
        own = [frame for frame in frames if "importlib" not in frame.filename]
        lines = [*traceback.format_list(own), *traceback.format_exception_only(error)]
        return f"cannot import {name}:\n{''.join(lines).rstrip()}"
    return None


def find_registered(
    modules: Sequence[str], libraries: Sequence[Path], seconds: float
) -> Registered:
    """Loads them in a fork. This process imports only those parts of torch that they import."""
    while True:
        found, ending = last_from_fork(lambda: _register(modules, libraries), seconds)
        if found is None or isinstance(found, str):
            names = ", ".join([*map(str, libraries), *modules])
            raise InputError(found or f"cannot load {names}: {ending}")
        registered, parts_of_torch = found
        # They register ops and kernels too, which must not pass for the user's.
        before = len(sys.modules)
        for name in parts_of_torch:
            with suppress(ImportError):  # some are made at run time
                importlib.import_module(name)
        if len(sys.modules) == before:
            return registered


def _register(
    modules: Sequence[str], libraries: Sequence[Path]
) -> Iterator[str | tuple[Registered, list[str]]]:
    before, earlier_modules = _kernels_by_op(), set(sys.modules)
    try:
        for library in libraries:
            torch.ops.load_library(library.absolute())
    except OSError as error:
        yield f"cannot load a library: {error.__cause__ or error}"
        return
    if problem := next(filter(None, map(import_error, modules)), None):
        yield problem
        return
    changed = [name for name, state in _kernels_by_op().items() if state != before.get(name)]
    new = [name for name in changed if name not in before and not name.startswith("aten::")]
    schemas = tuple(filter(None, map(_schema_and_tags, sorted(new))))
    replaced = [
        name.removeprefix("aten::")
        for name in changed
        if name.startswith("aten::") and name in before
    ]
    parts = [
        name for name in sys.modules if name.startswith("torch.") and name not in earlier_modules
    ]
    yield Registered(schemas, tuple(sorted(replaced))), parts


def _kernels_by_op() -> dict[str, str]:
    return {name: torch._C._dispatch_dump(name) for name in torch._C._dispatch_get_all_op_names()}


def _schema_and_tags(name: str) -> tuple[str, tuple[str, ...]] | None:
    op = registered_op(name)  # a kernel with no op is for the engine to report
    return op and (str(op._schema), tuple(tag.name for tag in op.tags))
