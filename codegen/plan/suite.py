"""Decides all that is generated: which ops are tested, with which values, through which kernel."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from codegen.errors import InputError
from codegen.installation import PINNED_RELEASE, packaged_native_functions, torch_release
from codegen.plan.kernels.all_kernels import AllKernels, plan_all_kernels
from codegen.plan.kernels.plan import KernelPlan, plan_kernels
from codegen.plan.values.cases import Binding, Case
from codegen.plan.values.families import guess_family
from codegen.plan.values.resolve import Values, inherit, resolve
from codegen.read.catalog import Catalog
from codegen.read.known_failures import KnownFailure, Tolerance, read_known_failures
from codegen.read.native import Aten, functional_form, lone_op, read_aten
from codegen.read.ops import Op, owners_of_names
from codegen.read.schemas import read_schemas, registered_ops
from codegen.read.selection import NameIndex, select
from codegen.read.sources import Sources
from codegen.read.values.functions import Definition
from codegen.read.values.library import Library, read_library
from codegen.read.vocabulary import FOUNDATIONS

if TYPE_CHECKING:
    from codegen.plan.traces.plan import SkippedRows, TracedCase, TracePlan

_Row = TypeVar("_Row", KnownFailure, Tolerance)


@dataclass(frozen=True)
class OpPlan:
    op: Op
    family: str
    kernel: KernelPlan | None  # None for a custom op, or a traced out= or in-place form
    values: Values
    traced: tuple[TracedCase, ...] = ()
    kernel_of_all: KernelPlan | None = None  # in libsr_all_kernels.so, where that is another
    calls: int = 0  # in the traced models
    known_failures: tuple[KnownFailure, ...] = ()
    tolerances: tuple[Tolerance, ...] = ()

    @property
    def hand_written(self) -> bool:
        return self.kernel is not None and self.kernel.hand_written


@dataclass(frozen=True)
class Plan:
    release: str
    catalog: Catalog
    ops: Mapping[str, OpPlan]  # sorted by name
    kernels: tuple[KernelPlan, ...]
    all_kernels: AllKernels
    definitions: tuple[Definition, ...]
    skipped_rows: tuple[SkippedRows, ...]
    foundations: tuple[KnownFailure, ...]  # the known failures of a device's


def make_plan(sources: Sources, aten: Aten | None = None, only_changed: bool = False) -> Plan:
    """`only_changed` leaves out ATen's ops where users' files have no bearing on them."""
    release = torch_release()
    aten = aten or read_aten(sources.native_functions or packaged_native_functions())
    custom = read_schemas(sources.schemas, aten.tags) or registered_ops(sources.registered.schemas)
    with_aten = not custom or bool(sources.registered.replaced or sources.traces)
    forms = {form.name: form for op in custom.values() for form in (op, *op.forms)}
    traces = _read_traces(sources, aten, forms) if sources.traces else None
    traced = {
        name: forms.get(name) or aten.ops.get(name) or lone_op(name, aten)
        for name in (traces.cases if traces else ())
    }
    pinned = release == PINNED_RELEASE and sources.native_functions is None
    catalog = Catalog(aten, custom | traced, release, pinned)
    library = read_library(sources.overrides, catalog)
    failures, tolerances = read_known_failures(sources.known_failures, catalog)
    kernels = plan_kernels(aten) if with_aten else {}
    all_kernels = plan_all_kernels(aten, kernels) if with_aten else AllKernels({}, ())

    candidates = traced if traces else {**custom, **(aten.ops if with_aten else {})}
    names = _selected(sources, candidates, kernels, catalog)
    if only_changed and not library.has_users_sizes:
        rows = [row.scope for row in failures] + [row.scope for row in tolerances]
        changed = {scope.op for scope in rows if not scope.built_in}
        changed.update(name for name, its in library.layers.items() if not its[-1].file.built_in)
        names = [name for name in names if name in changed]
    _check_overrides(library, skipping=set() if traces else set(names))
    ops = {}
    for name in names:
        op = candidates[name]
        if traces and name in forms:
            plan = _traced_custom(op, traces, library)
        elif traces:
            plan = _traced(op, traces.cases[name], kernels.get(name), library)
        else:
            values = resolve(op, library)
            op = _with_functional_form(op, aten)
            plan = OpPlan(op, values.options.family or guess_family(op), kernels.get(name), values)
        calls = traces.calls[name] if traces else 0
        ops[name] = replace(plan, calls=calls, kernel_of_all=all_kernels.plans.get(name))
    return Plan(
        release=release,
        catalog=catalog,
        ops=_with_exceptions(ops, failures, tolerances, aten),
        # Every trace gets all the kernels, so that the next one has none to compile.
        kernels=tuple(kernels[n] for n in (kernels if traces else names) if n in kernels),
        all_kernels=all_kernels,
        definitions=tuple(sorted(library.functions.definitions.values(), key=lambda d: d.name)),
        skipped_rows=tuple(traces.skipped) if traces else (),
        foundations=tuple(row for row in failures if row.scope.op == FOUNDATIONS),
    )


def _read_traces(sources: Sources, aten: Aten, custom: Mapping[str, Op]) -> TracePlan:
    from codegen.plan.traces.plan import plan_traces  # slow to import, and most runs need none

    return plan_traces(sources.traces, aten, sources.full_size, custom)


def _selected(
    sources: Sources, ops: Mapping[str, Op], kernels: Mapping[str, KernelPlan], catalog: Catalog
) -> list[str]:
    owners = owners_of_names(ops.values())
    index = NameIndex(owners)
    for pattern in sources.ops:
        if not index.match(pattern) and not catalog.match_for_user(pattern):
            raise catalog.no_match(pattern)
    names = select(sources.ops, owners)
    if sources.hand_written:
        return names
    kept = [name for name in names if not (name in kernels and kernels[name].hand_written)]
    if names and not kept:
        raise InputError("every selected op is hand-written, so --no-hand-written leaves none")
    return kept


def _check_overrides(library: Library, skipping: set[str]) -> None:
    """A mistake in a user's file is reported whichever ops are selected."""
    for name, layers in library.layers.items():
        if (
            name not in skipping
            and name in library.catalog.aten.ops
            and not layers[-1].file.built_in
        ):
            resolve(library.catalog.ops[name], library)


def _traced(
    op: Op, cases: Sequence[TracedCase], kernel: KernelPlan | None, library: Library
) -> OpPlan:
    aten = library.catalog.aten
    functional = functional_form(op, aten)
    options, needed = inherit(op, functional, library)
    return OpPlan(
        op=_with_functional_form(op, aten),
        family=options.family or guess_family(functional or op),
        kernel=kernel,
        values=Values(replace(options, dtype=None, dtypes=())),
        traced=tuple(_with_locals(case, needed) for case in cases),
    )


def _traced_custom(op: Op, traces: TracePlan, library: Library) -> OpPlan:
    """Its smallest call is a stated case too, since it may have no other for the sweeps."""
    from codegen.plan.traces.custom import custom_bindings, main_dtype

    options, needed = inherit(op, None, library)
    values = Values(options)
    if (call := traces.swept.get(op.name)) is not None:
        dtype = main_dtype(call)
        own = [Binding(name, text, (), None) for name, text in custom_bindings(call, dtype).items()]
        values = Values(replace(options, dtype=dtype), ((*own, *needed),))
    traced = tuple(_with_locals(case, needed) for case in traces.cases[op.name])
    return OpPlan(op, options.family or guess_family(op), None, values, traced)


def _with_locals(case: TracedCase, bindings: Case) -> TracedCase:
    return replace(case, bindings=(*case.bindings, *map(str, bindings)))


def _with_functional_form(op: Op, aten: Aten) -> Op:
    """An op that is in-place itself is checked against its functional form."""
    functional = functional_form(op, aten) if op.schema.name.name.inplace else None
    return replace(op, in_place=functional.name) if functional else op


def _with_exceptions(
    ops: Mapping[str, OpPlan],
    failures: Sequence[KnownFailure],
    tolerances: Sequence[Tolerance],
    aten: Aten,
) -> dict[str, OpPlan]:
    """Gives each op its known failures and tolerances, and a traced form those of its group."""
    failures_of, tolerances_of = _by_op(failures), _by_op(tolerances)
    result = {}
    for name, plan in ops.items():
        functional = None if name in aten.ops else functional_form(plan.op, aten)
        names = [functional.name, name] if functional else [name]
        result[name] = replace(
            plan,
            known_failures=tuple(row for each in names for row in failures_of[each]),
            tolerances=tuple(row for each in names for row in tolerances_of[each]),
        )
    return result


def _by_op(rows: Sequence[_Row]) -> defaultdict[str, list[_Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.scope.op].append(row)
    return grouped
