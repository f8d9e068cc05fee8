"""Reading and writing by index."""

from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import Array, demand, finite, given, is_integer, require

_COMBINED_BY = {
    **dict.fromkeys(("add", "sum", "mean"), (np.add, 0)),
    **dict.fromkeys(("multiply", "prod"), (np.multiply, 1)),
    "amax": (np.maximum, None),
    "amin": (np.minimum, None),
}
Key = tuple[Array, ...]


def by_element(dim: int, index: Array) -> Key:
    """As gather() and scatter() address their input."""
    index = np.atleast_1d(index)
    key = list(np.indices(index.shape, sparse=True))
    key[dim] = index
    return tuple(key)


def by_slice(x: Array, dim: int, index: Array) -> Key:
    return (*[slice(None)] * (dim % max(x.ndim, 1)), np.atleast_1d(index))


def by_tensors(indices: Sequence[Array | None]) -> Key:
    return tuple(slice(None) if index is None else index for index in indices)


def leading(source: Array, index: Array) -> Array:
    """The part that scatter() reads of a source that is larger than its index."""
    return source[*map(slice, index.shape)] if np.ndim(source) == index.ndim else source


def written(
    x: Array, key: Key, values: Array, how: str | None = None, includes_self: bool = True
) -> Array:
    result = np.atleast_1d(x).copy()
    values = np.asarray(values)
    values = (
        values.astype(x.dtype) if x.dtype.kind != "f" or values.dtype.kind != "c" else values.real
    )
    counts = np.zeros(result.shape, int)
    np.add.at(counts, key, 1)
    if how is None:
        require(counts.max(initial=0) <= 1 or values.size == 1)  # or else either write may win
        result[key] = values
        return result.reshape(x.shape)
    combine, neutral = _COMBINED_BY[how]
    if not includes_self:
        result[key] = given(neutral, values)
    combine.at(result, key, values)
    if how == "mean":
        counts = np.maximum(counts + includes_self, 1)
        require(not is_integer(x) or abs(values).max(initial=0) < 10)  # a sum would wrap round
        result = result / counts
    return result.reshape(x.shape)


def masked_scatter(x: Array, mask: Array, source: Array) -> Array:
    x, mask = np.broadcast_arrays(x, mask)
    return written(x, (np.atleast_1d(mask),), source.ravel()[: mask.sum()])


def first_nonzero(x: Array, count: int, fill: int) -> Array:
    found = np.argwhere(x)[:count]
    return np.concatenate([found, np.full((count - len(found), x.ndim), fill)])


def diagonal_matrices(x: Array, offset: int, dims: tuple[int, int]) -> Array:
    length, places = x.shape[-1] + abs(offset), np.arange(x.shape[-1])
    result = np.zeros((*x.shape[:-1], length, length), x.dtype)
    result[..., places + max(-offset, 0), places + max(offset, 0)] = x
    return np.moveaxis(result, (-2, -1), dims)


def with_diagonal(x: Array, value: float, wraps: bool) -> Array:
    result = x.copy()
    np.fill_diagonal(result, value, wraps)
    return result


def block_diagonal(blocks: Sequence[Array]) -> Array:
    blocks = [np.atleast_2d(block) for block in blocks]
    return np.block(
        [
            [
                row if i == j else np.zeros((len(row), column.shape[1]), row.dtype)
                for j, column in enumerate(blocks)
            ]
            for i, row in enumerate(blocks)
        ]
    )


def bags(
    table: Array,
    indices: Array,
    offsets: Array,
    mode: int,
    weights: Array | None,
    has_last_offset: bool,
    padding: int | None,
) -> Array:
    """`mode` is 0 for the sum, 1 for the mean and 2 for the maximum. An empty bag gives zeros."""
    require(0 <= mode <= 2)
    demand(np.diff([*offsets, len(indices)]) >= 0, "offsets must rise, and stay within the indices")
    rows = table[indices] * (1 if weights is None else weights[:, None])
    if mode == 2:
        finite(rows)  # `precision` judges what it makes of NaN
    ends = offsets[1:] if has_last_offset else [*offsets[1:], len(indices)]
    result = np.zeros((len(ends), table.shape[1]))
    for i, part in enumerate(map(slice, offsets, ends)):
        if len(bag := rows[part][indices[part] != padding]):
            result[i] = (bag.sum(0), bag.mean(0), bag.max(0))[mode]
    return result
