"""Counts in bins. Each bin holds its lower edge, and the last its upper one too."""

import functools
from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import Array, finite, given, only, require


def even_edges(x: Array, bins: int, limits: Sequence[float] | None, margin: float = 0.5) -> Array:
    low, high = limits or (finite(x).min(), x.max())
    return np.linspace(low - margin * (low == high), high + margin * (low == high), bins + 1)


def counts(
    points: Array, edges: Sequence[Array], weights: Array | None, density: bool, epsilon: float
) -> Array:
    """The last axis of `points` has their coordinates. Inner edges may be off by `epsilon`."""
    points = points.reshape(-1, len(edges))
    weights = np.broadcast_to(np.ravel(given(weights, 1.0)), len(points))
    is_inside = np.all(
        [(x >= its[0]) & (x <= its[-1]) for x, its in zip(points.T, edges, strict=True)], 0
    )

    def bins_if_moved(direction: int) -> tuple[Array, ...]:
        return tuple(
            np.searchsorted(its[1:-1] + direction * 4 * epsilon * abs(its).max(), x, "right")
            for x, its in zip(points[is_inside].T, edges, strict=True)
        )

    result = np.zeros([len(its) - 1 for its in edges])
    np.add.at(result, bins_if_moved(0), weights[is_inside])
    is_fixed = np.ones(result.shape, bool)
    highest, lowest = np.array(bins_if_moved(-1)), np.array(bins_if_moved(1))
    for point in np.flatnonzero((highest != lowest).any(0)):
        is_fixed[tuple(map(slice, lowest[:, point], highest[:, point] + 1))] = False
    if density:
        result = result / result.sum() / functools.reduce(np.multiply.outer, map(np.diff, edges))
    return only(is_fixed, result)


def even(
    points: Array,
    bins: int | Sequence[int],
    limits: Sequence[float] | None,
    weights: Array | None,
    density: bool,
    epsilon: float,
) -> list[Array]:
    """The counts, and then the edges for each coordinate."""
    edges = [
        even_edges(points[..., i], count, limits and limits[2 * i : 2 * i + 2])
        for i, count in enumerate(np.broadcast_to(bins, points.shape[-1]))
    ]
    return [counts(points, edges, weights, density, epsilon), *edges]


def histc(x: Array, bins: int, low: float, high: float, epsilon: float) -> Array:
    """The limits are those of the data if both are zero, and else what lies outside is ignored."""
    require(x.size < 1 / epsilon)  # `precision` judges a count that stalls
    limits = None if low == high == 0 else (low, high)
    counted = x[(x >= low) & (x <= high)] if limits else x
    return counts(counted, [even_edges(x, bins, limits, margin=1)], None, False, epsilon)
