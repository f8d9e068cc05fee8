"""Reads native_functions.yaml through torchgen, and gives its functions as ops."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from torchgen.gen import (
    get_grouped_by_view_native_functions,
    get_grouped_native_functions,
    parse_native_yaml,
)
from torchgen.model import (
    BackendIndex,
    DispatchKey,
    NativeFunction,
    NativeFunctionsGroup,
    NativeFunctionsViewGroup,
    SchemaKind,
)

from codegen.ops import Op, Origin, same_inputs


@dataclass(frozen=True)
class Aten:
    ops: Mapping[str, Op]  # sorted by name
    functions: Mapping[str, NativeFunction]  # every overload, out= and in-place forms included
    backends: Mapping[DispatchKey, BackendIndex]


def read_aten(native_functions: Path) -> Aten:
    parsed = parse_native_yaml(str(native_functions), str(native_functions.with_name("tags.yaml")))
    ops = sorted(_ops(parsed.native_functions), key=lambda op: op.name)
    return Aten(
        ops={op.name: op for op in ops},
        functions={_name(function): function for function in parsed.native_functions},
        backends=parsed.backend_indices,
    )


def lone_op(name: str, aten: Aten) -> Op:
    """An overload that is some op's sibling, as an op of its own."""
    return _op(aten.functions[name], Origin.FUNCTION)


def functional_form(op: Op, aten: Aten) -> Op | None:
    """For an in-place or out= overload, the op that returns the same result."""
    if op.native is None or op.schema.kind() is SchemaKind.functional:
        return None
    base = op.schema.name.name.base
    for other in aten.ops.values():
        if op.name in (other.out, other.in_place):
            return other
        name = other.schema.name.name
        if name.base == base and other.schema.kind() is SchemaKind.functional:
            same_kind = name.dunder_method == op.schema.name.name.dunder_method
            if same_kind and same_inputs(op.schema, other.schema):
                return other
    return None


def _ops(functions: list[NativeFunction]) -> Iterator[Op]:
    grouped: set[str] = set()
    for group in get_grouped_native_functions(functions):
        if isinstance(group, NativeFunctionsGroup):
            grouped.update(map(_name, group.functions()))
            yield _op(group.functional, Origin.GROUP, group.inplace or group.mutable, group)
    # Grouping is slow, so it gets only the functions that can be in a view group.
    candidates = [f for f in functions if f.is_view_op or f.func.name.name.base.endswith("_copy")]
    for views in get_grouped_by_view_native_functions(candidates):
        if isinstance(views, NativeFunctionsViewGroup):
            grouped.update(map(_name, views.functions()))
            yield _op(views.view, Origin.VIEW_GROUP, views.view_inplace)
    for function in functions:
        if _name(function) not in grouped:
            yield _op(function, Origin.FUNCTION)


def _op(
    function: NativeFunction,
    origin: Origin,
    in_place: NativeFunction | None = None,
    group: NativeFunctionsGroup | None = None,
) -> Op:
    return Op(
        name=_name(function),
        schema=function.func,
        origin=origin,
        tags=frozenset(function.tags),
        out=_name(group.out) if group else None,
        in_place=_name(in_place) if in_place else None,
        native=function,
        group=group,
    )


def _name(function: NativeFunction) -> str:
    return str(function.func.name)
