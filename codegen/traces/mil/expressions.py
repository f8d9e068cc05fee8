"""Interprets the expressions of codegen/data/mil/: a part of Python's syntax, never run by Python.

Unlike test values, which become C++, these are worked out while generating. Lists are tuples, and
a name's value is computed when it is first used, so a branch that is not taken makes no ATen call.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

MAX_ITEMS = 4096


def limited(items: Iterable[Any]) -> tuple[Any, ...]:
    """The items, unless a program's numbers have made them too many to list."""
    listed = []
    for item in items:
        listed.append(item)
        if len(listed) > MAX_ITEMS:
            raise ValueError(f"a list is longer than the limit of {MAX_ITEMS} items")
    return tuple(listed)


def _multiply(left: Any, right: Any) -> Any:
    if isinstance(left, tuple):
        return limited(item for _ in limited(range(right)) for item in left)
    if not isinstance(left, int | float) or not isinstance(right, int | float):
        raise TypeError("a number was expected")
    return left * right


_OPERATORS: Mapping[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: _multiply,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Scope:
    def __init__(self, values: Mapping[str, Any], outer: "Scope | None" = None) -> None:
        self._values = dict(values)
        self._deferred: dict[str, Callable[[], Any]] = {}
        self._outer = outer

    def defer(self, name: str, compute: Callable[[], Any]) -> None:
        self._deferred[name] = compute

    def __getitem__(self, name: str) -> Any:
        if name in self._values:
            return self._values[name]
        if name in self._deferred:
            return self._values.setdefault(name, self._deferred[name]())
        if self._outer is None:
            raise NameError(name)
        return self._outer[name]

    def evaluate(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Name(name):
                return self[name]
            case ast.Constant(value):
                return value
            case None:
                return None
            case ast.Attribute(owner, name):
                return getattr(self.evaluate(owner), name)
            case ast.Call(function, arguments, keywords):
                named = {str(keyword.arg): self.evaluate(keyword.value) for keyword in keywords}
                return self.evaluate(function)(*self._spread(arguments), **named)
            case ast.Subscript(owner, index):
                return self.evaluate(owner)[self.evaluate(index)]
            case ast.Slice(lower, upper, step):
                return slice(self.evaluate(lower), self.evaluate(upper), self.evaluate(step))
            case ast.List(items):
                return self._spread(items)
            case ast.ListComp(item, loops):
                return limited(scope.evaluate(item) for scope in self._iterate(loops))
            case ast.IfExp(condition, chosen, otherwise):
                return self.evaluate(chosen if self.evaluate(condition) else otherwise)
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](self.evaluate(operand))
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](self.evaluate(left), self.evaluate(right))
            case ast.BoolOp(op, operands):
                for operand in operands:
                    last = self.evaluate(operand)
                    if bool(last) == isinstance(op, ast.Or):
                        break
                return last
            case ast.Compare(first, comparisons, others):
                sides = self._spread([first, *others])
                steps = zip(comparisons, sides, sides[1:], strict=False)
                return all(_OPERATORS[type(test)](a, b) for test, a, b in steps)
            case ast.Lambda(parameters, body):
                names = [parameter.arg for parameter in parameters.args]
                return lambda *given: self._with(names, given).evaluate(body)
        raise SyntaxError(f"not in the mapping language: {ast.unparse(node)}")

    def _with(self, names: Iterable[str], values: Iterable[Any]) -> "Scope":
        return Scope(dict(zip(names, values, strict=True)), self)

    def _spread(self, nodes: Iterable[ast.expr]) -> tuple[Any, ...]:
        items: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                items += limited(self.evaluate(node.value))
            else:
                items.append(self.evaluate(node))
        return tuple(items)

    def _iterate(self, loops: list[ast.comprehension]) -> Iterator["Scope"]:
        if not loops:
            yield self
            return
        loop = loops[0]
        names = [node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
        for item in limited(self.evaluate(loop.iter)):
            scope = self._with(names, item if isinstance(loop.target, ast.Tuple) else [item])
            if all(scope.evaluate(condition) for condition in loop.ifs):
                yield from scope._iterate(loops[1:])
