"""The formulas of `codegen/data/traces/`: Python's syntax over numbers and lists of them.

A tensor's name stands for its sizes. Arithmetic goes element by element, as in NumPy.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from codegen.errors import InputError, Location, unknown
from codegen.traces import sizes
from codegen.traces.calls import Tensor, Untestable, Value


@dataclass(frozen=True)
class Scope:
    names: dict[str, Any]
    recorded: dict[str, Any]  # what `old(...)` sees
    small: Callable[[int], int] = int  # the call's size map


Formula = Callable[[Scope], Any]


def measured(value: Value) -> Any:
    """A value as formulas see it."""
    if isinstance(value, Tensor):
        return list(value.sizes)
    return [measured(item) for item in value] if isinstance(value, tuple) else value


@contextmanager
def judging(op: str) -> Iterator[None]:
    """Formulas assume a valid call, so one that fails has met an invalid call."""
    try:
        yield
    except (ArithmeticError, IndexError, TypeError, ValueError):
        raise Untestable(f"the sizes and arguments of {op} do not fit together") from None


def each(function: Callable[..., Any], *operands: Any) -> Any:
    """Applies a function of numbers to nested lists. Numbers and lists of one are broadcast."""
    lengths = {len(operand) for operand in operands if isinstance(operand, list)}
    if not lengths:
        return function(*operands)
    length = max(lengths - {1}, default=1)
    lists = [operand if isinstance(operand, list) else [operand] for operand in operands]
    columns = [items * length if len(items) == 1 else items for items in lists]
    return [each(function, *items) for items in zip(*columns, strict=True)]


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    return lambda first, *others: each(pick, first, *others) if others else pick(first)


def broadcast(*shapes: list[int]) -> list[int]:
    rank = max(map(len, shapes), default=0)
    padded = [[1] * (rank - len(shape)) + shape for shape in shapes]
    return [max(column) for column in zip(*padded, strict=True)]


FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "len": len,
    "sum": sum,
    "prod": lambda items: reduce(lambda a, b: each(operator.mul, a, b), items, 1),
    "min": _extreme(min),
    "max": _extreme(max),
    "abs": lambda value: each(abs, value),
    "ceil": lambda value: each(math.ceil, value),
    "few": lambda value: each(sizes.few, value),
    "present": lambda items: [item for item in items if item is not None],
    "broadcast": broadcast,
    "sliced": lambda size, start, end, step: len(range(size)[start:end:step]),
    "factors": sizes.factors,
    "restrided": sizes.restrided,
    "span": sizes.span,
}
_OPERATORS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass(frozen=True)
class Target:
    """What a formula is assigned to: `name`, `name[index]` or `name[start:stop]`."""

    name: str
    index: Formula | None

    def exists(self, scope: Scope) -> bool:
        """An entry for several ops may name an argument that this call lacks."""
        if self.index is None:
            return self.name.startswith("_") or scope.names.get(self.name) is not None
        return bool(scope.names.get(self.name))

    def assign(self, scope: Scope, value: Any) -> None:
        value = each(_plain, value)
        if self.index is None:
            scope.names[self.name] = value
        else:
            scope.names[self.name][self.index(scope)] = value


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


class Compiler:
    """Turns text into functions of a scope, once, since each serves thousands of rows."""

    def __init__(self) -> None:
        self._defined: dict[str, tuple[list[str], Formula]] = {}

    def define(self, heading: str, body: str, at: Location) -> None:
        """Adds a function of numbers, which lists pass through element by element."""
        name, _, parameters = heading.rstrip(")").partition("(")
        self._defined[name] = (parameters.replace(",", " ").split(), self.formula(body, at))

    def formula(self, text: str, at: Location) -> Formula:
        return self._compile(_parse(text, at), at)

    def targets(self, text: str, at: Location) -> tuple[Target, ...]:
        tree = _parse(text, at)
        return tuple(
            self._target(n, at) for n in (tree.elts if isinstance(tree, ast.Tuple) else [tree])
        )

    def _target(self, node: ast.expr, at: Location) -> Target:
        match node:
            case ast.Name(name):
                return Target(name, None)
            case ast.Subscript(ast.Name(name), index):
                return Target(name, self._compile(index, at))
        raise InputError(f"cannot assign to {ast.unparse(node)}", at)

    def _compile(self, node: ast.expr | None, at: Location) -> Formula:
        def parts(*nodes: ast.expr | None) -> list[Formula]:
            return [self._compile(part, at) for part in nodes]

        match node:
            case None:
                return lambda _: None
            case ast.Constant(literal):
                return lambda _: literal
            case ast.Name(name):
                return lambda scope: scope.names[name]
            case ast.List(items):
                return self._list(items, at)
            case ast.Slice(lower, upper, step):
                bounds = parts(lower, upper, step)
                return lambda scope: slice(*(bound(scope) for bound in bounds))
            case ast.Subscript(whole, index):
                a, b = parts(whole, index)
                return lambda scope: a(scope)[b(scope)]
            case ast.UnaryOp(ast.USub() | ast.Not() as sign, operand):
                [a] = parts(operand)
                if isinstance(sign, ast.Not):
                    return lambda scope: not a(scope)
                return lambda scope: each(operator.neg, a(scope))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in _OPERATORS
            ):
                (a, b), apply = parts(left, right), _OPERATORS[type(op)]
                return lambda scope: each(apply, a(scope), b(scope))
            case ast.BoolOp(junction, operands):
                join = _either if isinstance(junction, ast.Or) else _both
                return reduce(join, parts(*operands))
            case ast.IfExp(test, body, orelse):
                condition, a, b = parts(test, body, orelse)
                return lambda scope: a(scope) if condition(scope) else b(scope)
            case ast.Call(ast.Name("old"), [argument], []):
                [a] = parts(argument)
                return lambda scope: a(Scope(scope.recorded, scope.recorded, scope.small))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, self._list(arguments, at), at)
        raise InputError(f"a formula cannot hold {ast.unparse(node)}", at)

    def _list(self, items: list[ast.expr], at: Location) -> Formula:
        spread = [isinstance(item, ast.Starred) for item in items]
        parts = [self._compile(i.value if isinstance(i, ast.Starred) else i, at) for i in items]
        return lambda scope: [
            value
            for part, starred in zip(parts, spread, strict=True)
            for value in (part(scope) if starred else (part(scope),))
        ]

    def _call(self, name: str, arguments: Formula, at: Location) -> Formula:
        if name == "small":
            return lambda scope: each(scope.small, *arguments(scope))
        if name in FUNCTIONS:
            return lambda scope: FUNCTIONS[name](*arguments(scope))
        if name not in self._defined:
            raise unknown("function", name, [*FUNCTIONS, *self._defined], at)
        parameters, body = self._defined[name]

        def call(scope: Scope) -> Any:
            def on_numbers(*numbers: Any) -> Any:
                return body(replace(scope, names=dict(zip(parameters, numbers, strict=True))))

            return each(on_numbers, *arguments(scope))

        return call


def _either(first: Formula, second: Formula) -> Formula:
    return lambda scope: first(scope) or second(scope)


def _both(first: Formula, second: Formula) -> Formula:
    return lambda scope: first(scope) and second(scope)


def _parse(text: str, at: Location) -> ast.expr:
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise InputError(f"invalid formula: {error.msg}", at) from None
