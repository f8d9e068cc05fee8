"""A formula's correctly rounded value at one point."""

import ast
import cmath
import math
from collections.abc import Callable, Mapping
from typing import Any

from flint import acb, arb, ctx

from codegen.exact.syntax import METHODS, parse_formula

# The real and imaginary parts, and what an error is measured against if that is more.
Point = tuple[float, float, float]
UNKNOWN: Point = (math.nan, math.nan, 0.0)
NO_FINITE_VALUE: Point = (math.nan, math.nan, -1.0)

_PRECISIONS = (80, 256, 1280, 4096)
_ACCURATE_BITS = 58
_BEYOND_DOUBLES = arb(2) ** 1100
_BELOW_DOUBLES = 1 / _BEYOND_DOUBLES
_ZERO = _BELOW_DOUBLES**3
# Within this of 1, Arb gives no finite ball only at a pole or outside the domain.
_MODERATE = 4096
_HUGE = 2.0**20
_SHIFTS = (3, 13)  # in eighths


class _Unknown(Exception):
    pass


def _method(name: str) -> Callable[..., Any]:
    def call(number: Any, *others: Any) -> Any:
        return getattr(number if isinstance(number, arb | acb) else arb(number), name)(*others)

    return call


def _of_positive(name: str) -> Callable[..., Any]:
    """Arb would work out a complex value, at each precision, to find that there is no real one."""
    method = _method(name)
    return lambda x, order: arb.nan() if isinstance(x, arb) and x < 0 else method(x, order)


def _lgamma(x: Any) -> Any:
    return x.lgamma() if x > 0 else (arb.pi() / abs(x.sin_pi())).log() - (1 - x).lgamma()


def _unknown() -> None:
    raise _Unknown


_FUNCTIONS: dict[str, Any] = {name: _method(name) for name in METHODS} | {
    "bessel_y": _of_positive("bessel_y"),
    "bessel_k": _of_positive("bessel_k"),
    "abs": abs,
    "arg": lambda z: acb(z).arg(),
    "atan2": arb.atan2,
    "lgamma": _lgamma,
    "gamma_p": lambda a, x: x.gamma_lower(a, regularized=1),
    "gamma_q": lambda a, x: x.gamma_upper(a, regularized=1),
    "polygamma": lambda n, x: acb(x).polygamma(n).real,
    "is_real": lambda number: isinstance(number, arb),
    "pi": arb.pi,
    "unknown": _unknown,
    "__builtins__": {},
}


class _ExactLiterals(ast.NodeTransformer):
    """So that 1 / 3 is as exact as the rest, and 9 ** 9 ** 9 is no integer."""

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if type(node.value) not in (int, float):
            return node
        return ast.Call(ast.Name("_arb", ast.Load()), [ast.Constant(repr(node.value))], [])


class Formula:
    def __init__(self, text: str, others: Mapping[str, Any], columns: list[str]) -> None:
        """`others` has the arguments that are the same at every point."""
        tree = _ExactLiterals().visit(parse_formula(text, [*others, *columns]))
        self._code = compile(ast.fix_missing_locations(tree), "<formula>", "eval")
        self._columns = columns
        self._names = _FUNCTIONS | {"_arb": arb}
        self._names |= {name: _ball(value) for name, value in others.items()}

    def at(self, point: tuple[complex, ...]) -> Point:
        parts = [part for number in point for part in (number.real, number.imag)]
        if any(map(math.isnan, parts)):
            return self._at_nan(point)
        if sum(map(math.isinf, parts)) > 1:
            return UNKNOWN
        value = self._rounded(point, 1)
        if value is NO_FINITE_VALUE:
            is_moderate = all(part == 0 or 1 / _MODERATE < abs(part) < _MODERATE for part in parts)
            return value if is_moderate else UNKNOWN
        # A limit is what the formula gives however infinity, or a complex zero, is approached.
        is_limit = any(map(math.isinf, parts)) or (0 in parts and complex in map(type, point))
        if is_limit and self._rounded(point, 3)[:2] != value[:2]:
            return UNKNOWN
        for shift in _SHIFTS if any(_HUGE < abs(part) < math.inf for part in parts) else ():
            shifted = self._rounded(point, 1, shift)
            if not cmath.isclose(complex(*shifted[:2]), complex(*value[:2]), rel_tol=1e-3):
                return UNKNOWN  # it is periodic, and its period is lost in the input's rounding
        return value

    def _at_nan(self, point: tuple[complex, ...]) -> Point:
        """It has a value only if that is the same for any number, as hypot(inf, x) is."""
        if any(isinstance(x, complex) for x in point):
            return UNKNOWN
        values = {
            repr(self.at(tuple(stand_in if x != x else x for x in point))[0])
            for stand_in in (-2.5, 0.5, 3.0)
        }
        return UNKNOWN if len(values) == 1 else NO_FINITE_VALUE

    def _rounded(self, point: tuple[complex, ...], reach: int, shift: int = 0) -> Point:
        balls = {name: _ball(x, reach, shift) for name, x in zip(self._columns, point, strict=True)}
        for ctx.prec in _PRECISIONS:
            try:
                result = eval(self._code, self._names, balls)
            except _Unknown:
                return UNKNOWN
            value, scale = result if isinstance(result, list) else (result, 0)
            if not value.is_finite() and ctx.prec > _PRECISIONS[1]:
                break
            if value.is_finite() and _is_settled(value):
                return float(value.real), float(value.imag), float(abs(scale))
        return UNKNOWN if value.is_finite() else NO_FINITE_VALUE


def _is_settled(value: Any) -> bool:
    return bool(value.rel_accuracy_bits() >= _ACCURATE_BITS or value.abs_upper() < _BELOW_DOUBLES)


def _ball(value: Any, reach: int = 1, shift: int = 0) -> Any:
    """Infinity is a number beyond all doubles, and a complex zero lies on its side of a cut."""
    if type(value) is float and abs(value) <= _HUGE:  # most are
        return arb(value)
    if isinstance(value, complex):
        if 0 < abs(value.real) <= _HUGE and 0 < abs(value.imag) <= _HUGE:
            return acb(value)
        real, imag = (
            _ball(part, reach, shift) if part else math.copysign(its, part) * _ZERO
            for part, its in ((value.real, reach), (value.imag, reach**2))
        )
        return acb(real, imag)
    if not isinstance(value, int | float):
        return value
    if math.isinf(value):
        return math.copysign(reach, value) * _BEYOND_DOUBLES ** min(reach, 2)
    return arb((8 * int(value) + shift, -3)) if shift and abs(value) > _HUGE else arb(value)
