"""Elementwise ops that no formula of `exact` describes, or describes for integers."""

import math
from collections.abc import Callable

import numpy as np

from codegen.definitions.arrays import (
    Array,
    Strict,
    correctly_rounded,
    is_integer,
    only,
    require,
    with_zero_signs,
)

lgamma = np.vectorize(math.lgamma, otypes=[float])


def sigmoid(x: Array) -> Array:
    return 1 / (1 + np.exp(-x))


def clamp(x: Array, least: Array | None, most: Array | None) -> Array:
    x = x if least is None else np.maximum(x, least)
    return x if most is None else np.minimum(x, most)


def divide(top: Array, bottom: Array, rounding: str | None, epsilon: float) -> Array | Strict:
    if rounding is None:
        return np.true_divide(top, bottom)
    if is_integer(top, bottom):
        return np.floor_divide(top - np.fmod(top, bottom) * (rounding == "trunc"), bottom)
    quotient = np.true_divide(top, bottom)
    if rounding == "trunc":  # as in C, of the rounded quotient
        return np.trunc(quotient)
    # As in Python, and so exact while the dtype holds every integer.
    is_exact = (abs(quotient) < min(2 / epsilon, 2**16)) & np.isfinite(bottom)
    return correctly_rounded(only(is_exact, np.floor_divide(top, bottom)))


def shift(x: Array, count: Array, is_left: bool, bits: int) -> Array:
    shifted = np.left_shift(x, count) if is_left else np.right_shift(x, count)
    return only((count >= 0) & (count < bits), shifted)


def power(base: Array, exponent: Array) -> Array | Strict:
    """Of real numbers, only where C's pow() has a rule of its own."""
    if is_integer(base, exponent):
        return only(exponent >= 0, np.power(base, np.maximum(exponent, 0)))
    require(not np.iscomplexobj(base) and not np.iscomplexobj(exponent))
    # NumPy has shortcuts of its own for one exponent.
    base, exponent = (its * 1.0 for its in np.broadcast_arrays(base, exponent))
    is_ruled = (base == 0) | (base == 1) | (exponent == 0) | np.isinf(base) | np.isinf(exponent)
    return with_zero_signs(only(is_ruled, np.power(base, exponent)))


def log_multigamma(x: Array, order: int) -> Array:
    require(x > (order - 1) / 2)
    terms = lgamma(np.subtract.outer(x, np.arange(order) / 2)).sum(-1)
    return terms + order * (order - 1) / 4 * math.log(math.pi)


def chebyshev(x: Array, degree: Array, first: Array) -> Array:
    """The kinds differ in their polynomial of degree 1."""
    return _recurrence(x, degree, first, lambda _, last, before: 2 * x * last - before)


def hermite(x: Array, degree: Array, factor: int) -> Array:
    """The physicists' have a factor of 2, and the probabilists' of 1."""
    return _recurrence(
        x, degree, factor * x, lambda n, last, before: factor * (x * last - n * before)
    )


def laguerre(x: Array, degree: Array) -> Array:
    return _recurrence(
        x, degree, 1 - x, lambda n, last, before: ((2 * n + 1 - x) * last - n * before) / (n + 1)
    )


def legendre(x: Array, degree: Array) -> Array:
    return _recurrence(
        x, degree, x, lambda n, last, before: ((2 * n + 1) * x * last - n * before) / (n + 1)
    )


def _recurrence(
    x: Array, degree: Array, first: Array, step: Callable[[int, Array, Array], Array]
) -> Array:
    is_defined = (degree >= 0) & (degree <= 32) & (degree == np.floor(degree)) & np.isfinite(x)
    before, last = 1.0, first * 1.0
    result = np.where(degree == 0, before, last)
    for n in range(1, int(np.where(is_defined, degree, 0).max(initial=0))):
        before, last = last, step(n, last, before)
        result = np.where(degree == n + 1, last, result)
    return only(is_defined, result)
