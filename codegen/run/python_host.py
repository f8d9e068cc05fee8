"""Runs op_tests inside this process, so that its workers have Python."""

import ctypes
import os
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any, NoReturn

import torch
from torch.utils import _pytree as pytree

from codegen.common.written import written_names
from codegen.errors import InputError
from codegen.run.forks import last_from_fork
from codegen.run.importing import import_error, imported
from codegen.twins.serve import import_for, serve_twins

_IMPORTER = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)
_kept: list[object] = []


def run_here(
    command: Sequence[str],
    references: Mapping[str, Sequence[str]],
    checks: Collection[str],
    has_users_python: bool,
) -> NoReturn:
    """`references` has, by op, its `module:function` and its schema. What `checks`
    need is imported before the workers are forked."""

    def import_module(name: bytes) -> int | None:
        if not (error := import_error(os.fsdecode(name))):
            return None
        _kept.append(text := ctypes.create_string_buffer(error.encode(errors="replace")))
        return ctypes.addressof(text)

    problem, ending = (
        last_from_fork(lambda: _problems(references), seconds=None) if references else (None, None)
    )
    if problem or ending:
        raise InputError(problem or f"cannot import a reference: {ending}")
    for op, (function, schema) in references.items():
        _register_reference(op, schema, function)
    import_for(checks)
    _kept.append(serve_twins())
    if not has_users_python:
        # So `meta` judges libtorch's own kernels. Fake tensors find Python's without this.
        torch._meta_registrations._meta_lib_dont_use_me_use_register_meta._destroy()
    importer = _IMPORTER(import_module) if has_users_python else None
    command = [*command, "--inside-python"]
    # The GIL stays held, so that each worker is forked with it.
    front_end = ctypes.PyDLL(str(Path(command[0]).with_name("liboptest_gtest_main.so")))
    arguments = (ctypes.c_char_p * (len(command) + 1))(*map(os.fsencode, command))
    sys.stdout.flush()
    sys.exit(front_end.optest_main(len(command), arguments, importer))


@cache
def _function(name: str) -> Any:
    module, _, path = name.rpartition(":")
    function: Any = reduce(getattr, path.split("."), imported(module))
    return function


def _problems(references: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for op, (name, _) in references.items():
        if error := import_error(name.rpartition(":")[0]):
            yield f"the reference of {op}: {error}"
            return
        try:
            _function(name)
        except AttributeError as missing:
            yield f"the reference of {op}: {missing}"


def _register_reference(op: str, schema: str, name: str) -> None:
    """As an op with the same schema, which cpp/engine/references/python_function.cpp calls."""
    namespace, _, overload = op.partition("::")
    library = torch.library.Library(f"reference_of_{namespace}", "FRAGMENT")
    _kept.append(library)
    library.define(overload + schema[schema.index("(") :])
    parsed = torch._C.parse_schema(schema)

    def kernel(*args: Any, **kwargs: Any) -> Any:
        # Only now, since its module may be one whose kernels the engine is to see arrive.
        function = _function(name)
        given = dict(zip((a.name for a in parsed.arguments), args, strict=False)) | kwargs
        # The dispatcher leaves out the last arguments where they have their defaults.
        values = {a.name: given.get(a.name, a.default_value) for a in parsed.arguments}
        keywords = {a.name: values[a.name] for a in parsed.arguments if a.kwarg_only}
        results = function(*(values[key] for key in values if key not in keywords), **keywords)
        return _as_the_op_would(parsed, values, results)

    library.impl(overload, kernel, "CompositeExplicitAutograd")


def _as_the_op_would(schema: Any, values: Mapping[str, Any], results: Any) -> Any:
    """Stores what a reference returns for the arguments that the op writes."""
    written = [values[name] for name in written_names(schema.arguments)]
    if not written:
        return results
    items = [] if results is None else list(results) if isinstance(results, tuple) else [results]
    count = sum(not (result.alias_info and result.alias_info.is_write) for result in schema.returns)
    for out, result in zip(*map(pytree.tree_leaves, (written, items[count:])), strict=False):
        if out is not None and out is not result:
            out.copy_(result)
    returned = (items[:count] + written)[: len(schema.returns)]
    return tuple(returned) if len(returned) > 1 else next(iter(returned), None)
