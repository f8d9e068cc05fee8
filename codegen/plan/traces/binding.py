"""Matches a call's values with the arguments of its schema."""

import ast
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from torchgen.model import Argument, BaseTy, BaseType, FunctionSchema, ListType, OptionalType, Type

from codegen.read.traces.calls import Call, Constant, Tensor, Untestable, Value
from codegen.read.traces.formulas import measured
from codegen.read.traces.vocabulary import DEVICE, DTYPES, LAYOUTS, MEMORY_FORMATS

_CONSTANTS = {
    BaseTy.ScalarType: DTYPES,
    BaseTy.Layout: LAYOUTS,
    BaseTy.MemoryFormat: MEMORY_FORMATS,
}


@dataclass(frozen=True)
class Signature:
    name: str
    tags: frozenset[str]
    arguments: Mapping[str, Argument]
    positional: tuple[str, ...]
    outputs: frozenset[str]
    symbolic: frozenset[str]  # the arguments of SymInts, which is how schemas mark sizes
    defaults: Mapping[str, Value]  # None where the default is no literal

    @classmethod
    def of(cls, name: str, schema: FunctionSchema, tags: Iterable[str]) -> "Signature":
        arguments = schema.schema_order_arguments
        return cls(
            name=name,
            tags=frozenset(tags),
            arguments={argument.name: argument for argument in arguments()},
            positional=tuple(argument.name for argument in schema.arguments.flat_positional),
            outputs=frozenset(argument.name for argument in schema.arguments.out),
            symbolic=frozenset(a.name for a in arguments() if "SymInt" in str(a.type)),
            defaults={a.name: _default(a.default, a.type) for a in arguments() if a.default},
        )

    def measure(self, values: Mapping[str, Value]) -> dict[str, Any]:
        """Every argument as formulas see it."""
        return {name: measured(value) for name, value in {**self.defaults, **values}.items()}


def by_name(call: Call, positional: tuple[str, ...]) -> dict[str, Value]:
    if len(call.args) > len(positional):
        raise Untestable(f"{call.op} takes {len(positional)} positional arguments at most")
    values = dict(zip(positional, call.args, strict=False))
    for name, value in call.kwargs:
        if name in values:
            raise Untestable(f"{call.op} is given '{name}' twice")
        values[name] = value
    return values


def bind(call: Call, signature: Signature) -> dict[str, Value]:
    """The given values in the schema's order, each of the type that the schema asks for."""
    given = by_name(call, signature.positional)
    if unknown := given.keys() - signature.arguments.keys():
        raise Untestable(f"{call.op} has no argument {min(unknown)[:60]!r}")
    values = {}
    for name, argument in signature.arguments.items():
        if name in given:
            try:
                values[name] = _convert(given[name], argument.type)
            except _Mismatch:
                raise Untestable(f"'{name}' of {call.op} is not a valid {argument.type}") from None
        elif name not in signature.defaults:
            raise Untestable(f"{call.op} lacks its argument '{name}'")
    return values


class _Mismatch(Exception):
    pass


def _convert(value: Value, kind: Type) -> Value:
    if isinstance(kind, OptionalType):
        return None if value is None else _convert(value, kind.elem)
    if isinstance(kind, BaseType):
        return _convert_item(value, kind.name)
    if isinstance(kind, ListType) and isinstance(value, tuple):
        return tuple(_convert(item, kind.elem) for item in value)
    if isinstance(kind, ListType) and kind.size and isinstance(value, int):
        return (_convert(value, kind.elem),) * kind.size
    raise _Mismatch


def _convert_item(value: Value, kind: BaseTy) -> Value:
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise _Mismatch
    match kind, value:
        case (BaseTy.Tensor, Tensor()) | (BaseTy.str, str()):
            return value
        case BaseTy.Tensor | BaseTy.Scalar, int() | float() | complex():
            return value
        case BaseTy.int | BaseTy.SymInt | BaseTy.DeviceIndex, int(number):
            return int(number)
        case BaseTy.float, int(real) | float(real):
            return float(real)
        case BaseTy.bool, int(flag) if flag in (0, 1):
            return bool(flag)
        case BaseTy.Device, str() | Constant(DEVICE.name):
            return DEVICE
        case _, Constant(name) if name in _CONSTANTS.get(kind, ()):
            return value
    raise _Mismatch


@cache
def _default(text: str, kind: Type) -> Value:
    with suppress(ValueError, _Mismatch):
        literal = ast.literal_eval(text)
        return _convert(tuple(literal) if isinstance(literal, list) else literal, kind)
    return None
