"""Decides, for each op, which kernel Static Runtime runs once ours are loaded, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from torchgen.model import BaseTy, BaseType, DispatchKey, ListType, NativeFunctionsGroup, Type

from codegen.plan.kernels.calls import (
    Call,
    StructuredCalls,
    direct_call,
    structured_calls,
    value_type,
)
from codegen.plan.kernels.tables import Tables, Wrapper, read_tables
from codegen.read.native import Aten
from codegen.read.ops import Op, Origin

_TENSOR = BaseType(BaseTy.Tensor)
# What Structured, in cpp/kernels/structured.h, has room for.
_MAX_OUTPUTS = 4
_PRECOMPUTED_TYPES = (BaseType(BaseTy.int), BaseType(BaseTy.bool))


@dataclass(frozen=True)
class OutCalls:
    functional: Call
    out: Call
    shape: str  # what decides it: a value of Shape in cpp/kernels/kernel.h


@dataclass(frozen=True)
class NativeCall:
    functional: Call
    view: bool


@dataclass(frozen=True)
class KernelPlan:
    name: str
    promise: Literal["out", "native", "stock", "fallback"]
    reason: str
    hand_written: bool = False
    calls: StructuredCalls | OutCalls | NativeCall | None = None
    computes: str | None = None  # the kind of a structured op's shortcut


def plan_kernels(aten: Aten) -> Mapping[str, KernelPlan]:
    tables = read_tables()
    return {name: plan_kernel(op, aten, tables) for name, op in aten.ops.items()}


def plan_kernel(op: Op, aten: Aten, tables: Tables) -> KernelPlan:
    if op.name in tables.guarded:
        reason = "it runs Static Runtime's hand-written kernel on the inputs that it gets right"
        return KernelPlan(op.name, "out", reason, True)
    if op.name in tables.hand_written:
        return KernelPlan(op.name, "stock", "Static Runtime has a hand-written kernel", True)
    wrapper = tables.wrappers.get(op.name)
    target = aten.ops.get(wrapper.target) if wrapper else None
    if wrapper and target and target.group and _is_structured(target.group, aten):
        reason = f"it only calls the structured op {target.name}, whose plan is kept"
        return _structured(op, target.group, wrapper, reason, aten)
    if why_not := _why_no_kernel(op, aten, tables):
        stock = op.name in tables.replaced
        return KernelPlan(op.name, "stock" if stock else "fallback", why_not)
    if op.group is None or op.name in tables.direct:
        return _native(op, tables.direct.get(op.name, "it is a view"), aten)
    if _is_structured(op.group, aten):
        reason = "it is structured, so its plan is kept between runs"
        plan = _structured(op, op.group, Wrapper(op.name), reason, aten)
        return replace(plan, computes=tables.computes.get(op.name))
    composite = aten.cpu_key(op.group.out) == DispatchKey.CompositeImplicitAutograd
    if composite and op.name not in tables.replaced:
        return _native(op, "its out= form is composed of other ops, which allocate anyway", aten)
    calls = OutCalls(
        functional=direct_call(op.group.functional, aten),
        out=direct_call(op.group.out, aten),
        shape=_shape(op, tables),
    )
    return KernelPlan(op.name, "out", "it has an out= form of its own", calls=calls)


def _shape(op: Op, tables: Tables) -> str:
    if "dynamic_output_shape" in op.tags:
        return "from_data"
    pointwise = "pointwise" in op.tags or op.name in tables.pointwise
    starts_with_tensor = op.schema.arguments.flat_all[0].type == _TENSOR
    return "broadcast" if pointwise and starts_with_tensor else "from_signature"


def _why_no_kernel(op: Op, aten: Aten, tables: Tables) -> str | None:
    if op.name in tables.no_kernel:
        return tables.no_kernel[op.name]
    if op.name in tables.undeclared_aliases:
        return "it may return an argument, which the memory planner must not take"
    if op.name not in tables.direct:
        if op.origin not in (Origin.GROUP, Origin.VIEW_GROUP):
            return "it has no out= form and is not a view"
        if op.group and "generated" in op.group.out.tags:
            return "its out= form is auto-generated, and so is slower than the fallback"
    if op.group and _is_structured(op.group, aten):
        if any(a.type == ListType(_TENSOR, None) for a in op.schema.arguments.flat_all):
            return "a kept plan cannot stand in for a list of tensors"
        return _why_not_callable(op)
    forms = [op.native, op.group.out] if op.group else [op.native]
    if not all(form and aten.cpu_key(form) for form in forms):
        return "it has no kernel for dense CPU tensors"
    return _why_not_callable(op)


def _why_not_callable(op: Op) -> str | None:
    if "nondeterministic_seeded" in op.tags:
        return "it is random, and its out= form need not draw the same numbers"
    if "generated" in op.tags or op.schema.is_mutable:
        return "it stands for an op that writes to its arguments"
    if op.schema.arguments.tensor_options:
        return "its arguments choose the device and layout of the result"
    for argument in op.schema.arguments.flat_all:
        if value_type(argument.type) is None:
            return f"kernels take no argument of type {argument.type}"
    returns = [result.type for result in op.schema.returns]
    if not returns or not all(_is_result(type_, managed=bool(op.group)) for type_ in returns):
        return "the memory planner manages only results that are single tensors"
    return None


def _is_result(type_: Type, managed: bool) -> bool:
    return type_ == _TENSOR or (not managed and type_ == ListType(_TENSOR, None))


def _is_structured(group: NativeFunctionsGroup, aten: Aten) -> bool:
    kernel = aten.backends[DispatchKey.CPU].get_kernel(group)
    if not (group.structured and kernel and kernel.structured):
        return False
    if len(group.out.func.arguments.out) > _MAX_OUTPUTS:
        return False
    precomputed = group.out.precomputed
    kept = chain(precomputed.add, *precomputed.replace.values()) if precomputed else ()
    return all(argument.type in _PRECOMPUTED_TYPES for argument in kept)


def _structured(
    op: Op, group: NativeFunctionsGroup, wrapper: Wrapper, reason: str, aten: Aten
) -> KernelPlan:
    own = op.schema.arguments.flat_all
    passed = wrapper.arguments or [argument.name for argument in own]
    return KernelPlan(op.name, "out", reason, calls=structured_calls(group, own, passed, aten))


def _native(op: Op, reason: str, aten: Aten) -> KernelPlan:
    call = direct_call(aten.functions[op.name], aten)
    view = op.origin == Origin.VIEW_GROUP and [r.type for r in op.schema.returns] == [_TENSOR]
    return KernelPlan(op.name, "native", reason, calls=NativeCall(call, view))
