"""Ranges and windows."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from codegen.definitions.arrays import Array, only, require


def progression(start: float, end: float, step: float, dtype: type | None, closed: bool) -> Array:
    """What an integer dtype makes of a fractional start or step is not documented."""
    require(dtype is not np.int64 or (start % 1 == 0 and step % 1 == 0 and start >= 0 <= end))
    count = math.floor((end - start) / step) + 1 if closed else math.ceil((end - start) / step)
    return start + step * np.arange(count)


def evenly_spaced(start: Array, end: Array, count: int, dtype: type | None) -> Array:
    require(
        dtype not in (np.int64, np.bool_)
        or (np.real(start) % 1 == 0 == np.real(end) % 1 and min(np.real(start), np.real(end)) >= 0)
    )
    fractions = np.linspace(0, 1, count)
    return (1 - fractions) * start + fractions * end


def window(of_position: Callable[[Array], Array], length: int, is_periodic: bool) -> Array:
    """Positions run from 0 to 1."""
    return (
        of_position(np.arange(length) / (length - (not is_periodic)))
        if length > 1
        else np.ones(length)
    )


def cosines(length: int, is_periodic: bool, *weights: float) -> Array:
    def of_position(x: Array) -> Array:
        return sum((-1) ** k * its * np.cos(2 * np.pi * k * x) for k, its in enumerate(weights))

    weights_of_samples = window(of_position, length, is_periodic)
    return only(abs(weights_of_samples) > 1e-9, weights_of_samples)  # where its terms cancel


def kaiser(length: int, is_periodic: bool, beta: float) -> Array:
    return window(
        lambda x: np.i0(beta * np.sqrt(4 * x * (1 - x))) / np.i0(beta), length, is_periodic
    )


def combinations(x: Array, count: int, with_replacement: bool) -> Array:
    require(count > 0)
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    return np.array(list(choose(x, count)), x.dtype).reshape(-1, count)
