"""The words that all definitions share. Arrays hold float64, complex128, int64 or bool."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
Dims: TypeAlias = int | Sequence[int] | None


class Undefined(ValueError):
    """The definition says nothing about these inputs."""


class Strictness(IntEnum):
    """cpp/engine/references/definition.h has the same."""

    CLOSE = 0
    CORRECTLY_ROUNDED = 1
    WITH_ZERO_SIGNS = 2


@dataclass(frozen=True)
class Strict:
    result: Array
    strictness: Strictness


def correctly_rounded(result: Array) -> Strict:
    return Strict(result, Strictness.CORRECTLY_ROUNDED)


def with_zero_signs(result: Array) -> Strict:
    """Where IEEE 754 or C fixes the very bits."""
    return Strict(result, Strictness.WITH_ZERO_SIGNS)


def only(where: Array, result: Array) -> Array:
    """The other elements may be anything."""
    where, result = np.broadcast_arrays(where, result)
    return np.ma.masked_array(result, ~where)


def require(condition: object) -> None:
    if not np.all(condition):
        raise Undefined


def demand(condition: object, rule: str) -> None:
    """Unlike with require(), the op must refuse other inputs."""
    if not np.all(condition):
        raise ValueError(rule)


def finite(x: Array) -> Array:
    """For where it is open whether a term with a weight of zero is computed."""
    require(np.isfinite(x))
    return x


def real(x: Array) -> Array:
    require(not np.iscomplexobj(x))
    return x


def floating(x: Array) -> Array:
    """For an op whose steps would wrap round in an integer dtype."""
    require(not is_integer(x))
    return x


def factor_for(x: Array, number: float) -> float:
    """Beside integers it must be one, as documented."""
    require(not is_integer(x) or isinstance(number, int))
    return number


def inexact(x: Array) -> Array:
    return x * 1.0 if x.dtype.kind in "bi" else x


def is_integer(*operands: Array) -> bool:
    return np.result_type(*operands).kind in "bi"


def cast(x: Array, dtype: type | None) -> Array:
    if dtype is None:
        return x
    if dtype is np.int64:
        finite(x)
    return (x if dtype in (np.complex128, np.bool_) else x.real).astype(dtype)


def given(value: Any, default: Any) -> Any:
    return default if value is None else value


def each(function: Callable[[Array], Array], results: Any) -> Any:
    if isinstance(results, tuple):
        return tuple(each(function, result) for result in results)
    return None if results is None else function(results)


def reduce(
    of_rows: Callable[[Array], Any], x: Array, dim: Dims = None, keepdim: bool = False
) -> Any:
    """`of_rows` gets the elements that meet as the last axis. No dimensions stand for all."""
    dims = [dim] if isinstance(dim, int) else dim or range(x.ndim)
    axes = sorted({its % x.ndim for its in dims}) if x.ndim else []
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    length = math.prod(x.shape[axis] for axis in axes)
    results = of_rows(x.transpose(*kept, *axes).reshape(*(x.shape[i] for i in kept), length))
    if not keepdim:
        return results
    from_the_end = tuple(axis - x.ndim for axis in axes)
    return each(lambda result: np.expand_dims(result, from_the_end), results)


def along(of_rows: Callable[[Array], Any], x: Array, dim: int) -> Any:
    """`of_rows` gets that dimension as the last axis, and keeps it."""
    if x.ndim == 0:
        return each(lambda result: result.reshape(()), of_rows(x[None]))
    return each(lambda result: np.moveaxis(result, -1, dim), of_rows(np.moveaxis(x, dim, -1)))


def per_dimension(numbers: Sequence[int], rank: int) -> list[int]:
    """One number may stand for all."""
    return list(numbers) * rank if len(numbers) == 1 else list(numbers)


def by_channel(vector: Array | None, like: Array, default: float) -> Array:
    """Shaped to broadcast along the second dimension."""
    return default if vector is None else vector.reshape(-1, *[1] * (like.ndim - 2))
