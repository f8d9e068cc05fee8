"""Decides an op's test values, or the reason why it has none."""

from dataclasses import dataclass, replace

from codegen.errors import InputError
from codegen.ops import Op, Origin
from codegen.values.backends import dispatch_keys, has_dense_cpu_kernel
from codegen.values.cases import Case, MissingValueError, locals_of, stated_cases
from codegen.values.entries import Entry
from codegen.values.library import Library
from codegen.values.options import Options, read_options

NO_VALUES = "no values written yet"


@dataclass(frozen=True)
class Values:
    options: Options
    cases: tuple[Case, ...] = ()
    guessed: bool = False  # the defaults alone gave the cases


def resolve(op: Op, library: Library) -> Values:
    layers = list(library.layers.get(op.name, ()))
    try:
        return _resolve(op, layers, library)
    except InputError as error:
        if not _forgiven(op, layers, library):
            raise
        return _skipped(read_options(op, [], library), f"{NO_VALUES}: for this torch, as {error}")


def inherit(op: Op, functional: Op | None, library: Library) -> tuple[Options, Case]:
    """For calls that bring their own values: the options, and the locals that `compare` reads."""
    names = [functional.name, op.name] if functional else [op.name]
    layers = [entry for name in names for entry in library.layers.get(name, ())]
    try:
        options = read_options(op, layers, library)
        return options, locals_of(options.compare, op, layers, library) if options.compare else ()
    except InputError:
        if not _forgiven(op, layers, library):
            raise
        return read_options(op, [], library), ()


def _forgiven(op: Op, layers: list[Entry], library: Library) -> bool:
    built_in = op.origin is not Origin.CUSTOM and all(entry.file.built_in for entry in layers)
    return library.catalog.forgives(built_in)


def _resolve(op: Op, layers: list[Entry], library: Library) -> Values:
    aten = library.catalog.aten
    options = read_options(op, layers, library)
    written = any(entry.gives_values for entry in layers)
    if options.skip:
        return Values(options)
    if not options.needs and not has_dense_cpu_kernel(op, aten):
        keys = [key for key in dispatch_keys(op, aten) if "Meta" not in key]
        special = [key for key in keys if key.endswith(("CPU", "NestedTensor"))]
        if special and not written:
            return _skipped(options, f"{NO_VALUES}: its CPU kernels are for {', '.join(special)}")
        if not special:
            if not (written and "CUDA" in keys):
                return _skipped(options, f"no CPU kernel: only {', '.join(keys) or 'Meta'}")
            options = replace(options, needs="cuda")
    try:
        cases = stated_cases(op, layers, library, options.compare)
    except MissingValueError as missing:
        _refuse_if_users(op, missing.argument, layers)
        return _skipped(options, f"{NO_VALUES}: {missing.argument}")
    return Values(options, cases, guessed=not written and op.origin is not Origin.CUSTOM)


def _refuse_if_users(op: Op, argument: str, layers: list[Entry]) -> None:
    """A user who asked for this very op must not get a green run that skipped it."""
    own = [e for e in layers if not e.file.built_in and e.gives_values and len(e.ops) == 1]
    if own or op.origin is Origin.CUSTOM:
        example = f"ops:\n  {op.name}:\n    args:\n      {argument}: <a valid value>"
        raise InputError(
            f"{op.name} needs a value for '{argument}', which is not safe to guess; "
            f"give it in a file that you pass as --overrides:\n{example}",
            own[-1].at if own else op.at,
        )


def _skipped(options: Options, reason: str) -> Values:
    return Values(replace(options, skip=reason))
