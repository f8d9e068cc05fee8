"""Reductions and scans of the last axis, and the statistics and differences built on them."""

import math
from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import (
    Array,
    Dims,
    finite,
    floating,
    given,
    inexact,
    reduce,
    require,
)


def mean(x: Array) -> Array:
    return x.sum(-1) / np.float64(x.shape[-1])


def variance(x: Array, correction: float | None) -> Array:
    require(given(correction, 1) >= 0)
    squares = abs(x - mean(x)[..., None]) ** 2
    return squares.sum(-1) / np.float64(max(x.shape[-1] - given(correction, 1), 0))


def norm(x: Array, order: float | None) -> Array:
    sizes, order = abs(inexact(x)), given(order, 2)
    if math.isinf(order):
        return sizes.max(-1) if order > 0 else sizes.min(-1)
    require(order == 0 or 1 / 8 <= abs(order) <= 16)  # or else its own powers are lost
    return (sizes != 0).sum(-1) * 1.0 if order == 0 else (sizes**order).sum(-1) ** (1 / order)


def factors(x: Array) -> Array:
    """Factors whose product is the same in any order."""
    require(
        x.dtype.kind in "bi" or np.nansum(abs(np.log2(abs(x[np.isfinite(x) & (x != 0)])))) < 1000
    )
    return x


def log_sum_exp(x: Array) -> Array:
    if np.iscomplexobj(x):
        return np.log(np.exp(x - (most := x.real.max(-1))[..., None]).sum(-1)) + most
    return np.logaddexp.reduce(inexact(x), -1)


def greatest(x: Array) -> tuple[Array, Array]:
    return x.max(-1), x.argmax(-1)


def least(x: Array) -> tuple[Array, Array]:
    return x.min(-1), x.argmin(-1)


def running(pick: np.ufunc, x: Array) -> tuple[Array, Array]:
    best = pick.accumulate(x, -1)
    places = np.where((x == best) | (x != x), np.arange(x.shape[-1]), 0)
    return best, np.maximum.accumulate(places, -1)


def truth(of_rows: np.ufunc, x: Array, dim: Dims, keepdim: bool) -> Array:
    """Unlike the other reductions, all() and any() take no dimensions for none."""
    flags = x != 0
    return flags if dim == [] else reduce(lambda y: of_rows.reduce(y, -1), flags, dim, keepdim)


def covariance(x: Array, correction: int, counts: Array | None, trust: Array | None) -> Array:
    x = np.atleast_2d(inexact(finite(x)))
    weights = np.ones(x.shape[1]) * given(counts, 1) * given(trust, 1)
    total = weights.sum()
    centred = x - ((x * weights).sum(1) / total)[:, None]
    freedom = total - correction * (weights * given(trust, 1)).sum() / total
    require(freedom > 1e-3)
    return ((centred * weights) @ centred.conj().T / freedom).squeeze()


def correlation(x: Array) -> Array:
    products = np.atleast_2d(covariance(x, 1, None, None))
    deviations = np.sqrt(products.diagonal().real)
    require(deviations > 1e-3)
    return (products / np.outer(deviations, deviations)).squeeze()


def trapezoids(y: Array, x: Array | float, dim: int) -> Array:
    """Their areas along the last axis. `x` has the positions, or is their distance."""
    y = np.moveaxis(floating(y), dim, -1)
    if isinstance(x, np.ndarray):
        x = np.diff(x * 1.0 if x.ndim == 1 else np.moveaxis(x * 1.0, dim, -1))
    return (y[..., 1:] + y[..., :-1]) * x / 2


def slopes(x: Array, spacing: Array, dim: Dims, edge_order: int) -> list[Array]:
    dims = [dim] if isinstance(dim, int) else given(dim, range(x.ndim))
    steps = spacing if isinstance(spacing, Sequence) else [given(spacing, 1)] * len(dims)
    return [
        np.gradient(finite(x * 1.0), step, axis=axis, edge_order=edge_order)
        for axis, step in zip(dims, steps, strict=True)
    ]


def norm_of_each(x: Array, order: float, dim: int) -> Array:
    """Of each slice along that dimension."""
    rows = np.moveaxis(x, dim, 0).reshape(x.shape[dim], -1)
    return norm(rows, order).reshape([-1 if i == dim % x.ndim else 1 for i in range(x.ndim)])


def renormed(x: Array, order: float, dim: int, limit: float) -> Array:
    norms = norm_of_each(finite(x), order, dim)
    return x * np.where(norms > limit, limit / (norms + 1e-7), 1)


def segments(
    x: Array, how: str, lengths: Array | None, offsets: Array | None, axis: int, initial: float
) -> Array:
    if offsets is None:
        offsets = np.cumsum(np.insert(lengths, 0, 0, -1), -1)
    require(how != "mean" or initial is None)
    combine, neutral = {
        "max": (np.maximum, -np.inf),
        "min": (np.minimum, np.inf),
        "prod": (np.multiply, 1),
    }.get(how, (np.add, 0))
    result = np.empty((*offsets.shape[:-1], offsets.shape[-1] - 1, *x.shape[axis + 1 :]))
    for *outer, i in np.ndindex(result.shape[: axis + 1]):
        part = x[*outer, offsets[*outer, i] : offsets[*outer, i + 1]]
        total = combine.reduce(part, 0, initial=given(initial, neutral))
        result[*outer, i] = total / np.float64(len(part)) if how == "mean" else total
    return result
