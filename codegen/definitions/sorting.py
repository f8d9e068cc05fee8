"""Sorting, order statistics, sets and searches. NaN is the greatest number, and equals nothing."""

import numpy as np

from codegen.definitions.arrays import Array, only, require


def sort(x: Array, descending: bool = False) -> tuple[Array, Array]:
    if descending:  # equal elements keep their order
        order = x.shape[-1] - 1 - np.argsort(x[..., ::-1], -1, kind="stable")[..., ::-1]
    else:
        order = np.argsort(x, -1, kind="stable")
    return np.take_along_axis(x, order, -1), order


def top(x: Array, count: int, largest: bool) -> tuple[Array, Array]:
    values, order = sort(x, descending=largest)
    return values[..., :count], order[..., :count]


def ranked(x: Array, rank: Array) -> tuple[Array, Array]:
    """The element of each row that has so many before it, and its index."""
    rank = np.broadcast_to(rank, x.shape[:-1])[..., None]
    values, order = (np.take_along_axis(its, rank, -1)[..., 0] for its in sort(x))
    return values, order


def median(x: Array, skips_nan: bool) -> tuple[Array, Array]:
    """The lower of two."""
    if x.shape[-1] == 0:
        return np.full(x.shape[:-1], np.nan), None
    numbers = (x == x).sum(-1)
    is_nan = (numbers < x.shape[-1]) & (not skips_nan)
    return ranked(x, np.where(is_nan, -1, (numbers - 1) // 2))


def mode(x: Array) -> tuple[Array, Array]:
    """The least of those that are as frequent."""
    require(x == x)
    values, places = np.sort(x, -1), np.arange(x.shape[-1])
    starts = np.where(values != np.roll(values, 1, -1), places, 0)
    return ranked(x, (places - np.maximum.accumulate(starts, -1)).argmax(-1))


def quantile(x: Array, q: Array, interpolation: str, skips_nan: bool) -> Array:
    numbers = (x == x).sum(-1)
    position = np.multiply.outer(q, np.maximum(numbers - 1, 0))
    choose = {"lower": np.floor, "higher": np.ceil, "nearest": np.rint}.get(interpolation)
    position = choose(position) if choose else position
    values = np.broadcast_to(np.sort(x, -1), (*position.shape, x.shape[-1]))
    low, high = (
        np.take_along_axis(values, rank.astype(int)[..., None], -1)[..., 0]
        for rank in (np.floor(position), np.ceil(position))
    )
    weight = 0.5 if interpolation == "midpoint" else position % 1
    result = np.where(low == high, low, (1 - weight) * low + weight * high)
    return np.where(skips_nan | (numbers == x.shape[-1]), result, np.nan)


def unique(
    x: Array, dim: int | None, sorts: bool, gives_inverse: bool, gives_counts: bool = False
) -> tuple[Array, Array, Array]:
    """Without sorting, only neighbours are merged."""
    require(x.size > 0)
    slices = x.reshape(-1) if dim is None else np.moveaxis(x, dim, 0)
    rows = slices.reshape(len(slices), -1)
    order = np.lexsort(rows.T[::-1]) if sorts else np.arange(len(rows))
    is_first = np.insert((rows[order][1:] != rows[order][:-1]).any(1), 0, True)
    values = np.moveaxis(slices[order][is_first], 0, dim or 0)
    inverse = np.empty_like(order)
    inverse[order] = is_first.cumsum() - 1
    # Where those with a NaN go is left open, but not how many there are.
    is_fixed = not sorts or not np.isnan(x).any()
    return (
        only(is_fixed, values),
        only(is_fixed, inverse.reshape(x.shape if dim is None else -1)) if gives_inverse else None,
        only(is_fixed, np.bincount(inverse)) if gives_counts else None,
    )


def search(sequence: Array, values: Array, is_right: bool, sorter: Array | None = None) -> Array:
    values = np.asarray(values)
    if sorter is not None:
        sequence = np.take_along_axis(sequence, sorter, -1)
    if sequence.ndim > 1:
        sequence = sequence[..., None, :]
    is_before = sequence <= values[..., None] if is_right else sequence < values[..., None]
    return only(values == values, is_before.sum(-1))
