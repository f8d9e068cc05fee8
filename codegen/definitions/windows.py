"""Pooling, convolution and padding. Each works on as many last dimensions as its sizes name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from codegen.definitions.arrays import Array, by_channel, finite, is_integer, per_dimension, require

Sizes = Sequence[int]


@dataclass(frozen=True)
class Window:
    kernel: Sizes
    stride: Sizes
    padding: Sizes
    dilation: Sizes = (1,)
    ceil_mode: bool = False

    def places(self, shape: Sizes) -> list[Array]:
        """For each dimension, the index that each window has at each tap. It may lie outside."""
        sizes = self.kernel, self.stride or self.kernel, self.padding, self.dilation
        places = []
        for length, kernel, stride, padding, dilation in zip(
            shape, *(per_dimension(its, len(shape)) for its in sizes), strict=True
        ):
            room = length + 2 * padding - dilation * (kernel - 1) - 1
            count = (-(-room // stride) if self.ceil_mode else room // stride) + 1
            if self.ceil_mode and (count - 1) * stride >= length + padding:
                count -= 1  # no window starts in the padding at the end
            places.append(
                np.add.outer(np.arange(count) * stride, np.arange(kernel) * dilation) - padding
            )
        return places

    def indices(self, shape: Sizes, margins: Sizes = (0,)) -> Array:
        """Flat ones, as [*windows, taps]. Those that are outside the margins are -1."""
        rank, flat, is_inside = len(shape), np.int64(0), np.True_
        for axis, (places, margin) in enumerate(
            zip(self.places(shape), per_dimension(margins, rank), strict=True)
        ):
            places = np.expand_dims(places, [i for i in range(2 * rank) if i % rank != axis])
            flat = flat * shape[axis] + places.clip(0, shape[axis] - 1)
            is_inside = is_inside & (places >= -margin) & (places < shape[axis] + margin)
        return np.where(is_inside, flat, -1).reshape(*flat.shape[:rank], -1)


def _flattened(x: Array, rank: int) -> Array:
    return x.reshape(*x.shape[:-rank], math.prod(x.shape[-rank:]))


def _taps(x: Array, indices: Array, outside: float) -> Array:
    return np.where(indices < 0, outside, _flattened(x, indices.ndim - 1)[..., indices])


def average_pool(
    x: Array, rank: int, window: Window, counts_padding: bool, divisor: int | None
) -> Array:
    require(not is_integer(x) or abs(x) < 2**40)  # or else its sums wrap round
    shape = x.shape[-rank:]
    counts = (window.indices(shape, window.padding if counts_padding else (0,)) >= 0).sum(-1)
    return _taps(x, window.indices(shape), 0).sum(-1) / (divisor or counts)


def max_pool(x: Array, rank: int, window: Window) -> tuple[Array, Array]:
    indices = window.indices(x.shape[-rank:])
    require(indices.max(-1) >= 0)
    # A tap in the padding repeats one that is inside.
    indices = np.where(indices < 0, indices.max(-1, keepdims=True), indices)
    return _greatest(_flattened(x, rank)[..., indices], indices)


def _greatest(values: Array, indices: Array) -> tuple[Array, Array]:
    best = values.argmax(-1)[..., None]
    indices = np.take_along_axis(np.broadcast_to(indices, values.shape), best, -1)
    return values.max(-1), indices[..., 0]


def _adaptive(arrays: Array, sizes: Sizes, pool: Callable[..., tuple[Array, ...]]) -> Array:
    """One dimension after another. `pool` gets each array's part along the last axis."""
    for axis, count in enumerate(sizes, -len(sizes)):
        rows, length = [np.moveaxis(its, axis, -1) for its in arrays], arrays[0].shape[axis]
        parts = [slice(i * length // count, -(-(i + 1) * length // count)) for i in range(count)]
        pooled = [pool(*(its[..., part] for its in rows)) for part in parts]
        arrays = [np.stack(its, axis) for its in zip(*pooled, strict=True)]
    return arrays


def adaptive_average_pool(x: Array, sizes: Sizes) -> Array:
    return _adaptive([x], sizes, lambda part: (part.sum(-1) / np.float64(part.shape[-1]),))[0]


def adaptive_max_pool(x: Array, sizes: Sizes) -> Array:
    shape = x.shape[-len(sizes) :]
    indices = np.broadcast_to(np.arange(math.prod(shape)).reshape(shape), x.shape)
    return _adaptive([x, indices], sizes, _greatest)


def unpool(x: Array, indices: Array, sizes: Sizes) -> Array:
    rank = len(sizes)
    result = np.zeros((*x.shape[:-rank], math.prod(sizes)), x.dtype)
    np.put_along_axis(result, _flattened(indices, rank), _flattened(x, rank), -1)
    return result.reshape(*x.shape[:-rank], *sizes)


def to_columns(x: Array, window: Window) -> Array:
    taps = np.moveaxis(_taps(x, window.indices(x.shape[-2:]), 0), -1, -3)
    return taps.reshape(*x.shape[:-3], x.shape[-3] * taps.shape[-3], math.prod(taps.shape[-2:]))


def _summed_into(shape: Sizes, indices: Array, taps: Array) -> Array:
    """The transpose of _taps()."""
    result = np.zeros((*taps.shape[: -indices.ndim], math.prod(shape) + 1), taps.dtype)
    np.add.at(result, (..., indices), taps)
    return result[..., :-1].reshape(*result.shape[:-1], *shape)


def from_columns(x: Array, shape: Sizes, window: Window) -> Array:
    indices = window.indices(shape)
    taps = x.reshape(*x.shape[:-2], -1, indices.shape[-1], *indices.shape[:-1])
    return _summed_into(shape, indices, np.moveaxis(taps, -3, -1))


def convolve(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Sizes,
    padding: Sizes | str,
    dilation: Sizes,
    groups: int = 1,
) -> Array:
    kernel = weight.shape[2:]
    if x.ndim < weight.ndim:
        return convolve(x[None], weight, bias, stride, padding, dilation, groups)[0]
    if isinstance(padding, str):
        totals = np.multiply(dilation, np.subtract(kernel, 1)) * (padding == "same")
        x, padding = np.pad(x, [(0, 0), (0, 0), *((n // 2, n - n // 2) for n in totals)]), (0,)
    taps = _taps(finite(x), Window(kernel, stride, padding, dilation).indices(x.shape[2:]), 0)
    parts = zip(
        np.split(taps, groups, 1),
        np.split(_flattened(finite(weight), len(kernel)), groups),
        strict=True,
    )
    sums = [np.tensordot(its, filters, ((1, -1), (1, 2))) for its, filters in parts]
    return np.moveaxis(np.concatenate(sums, -1), -1, 1) + by_channel(bias, x, 0)


def convolve_transposed(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Sizes,
    padding: Sizes,
    extra: Sizes,
    dilation: Sizes,
    groups: int = 1,
) -> Array:
    kernel = weight.shape[2:]
    if x.ndim < weight.ndim:
        return convolve_transposed(x[None], weight, bias, stride, padding, extra, dilation, groups)[
            0
        ]
    reach = np.multiply(dilation, np.subtract(kernel, 1)) + 1 - np.multiply(2, padding)
    shape = list(np.subtract(x.shape[2:], 1) * stride + reach + extra)
    indices = Window(kernel, stride, padding, dilation).indices(shape)[*map(slice, x.shape[2:])]
    parts = zip(
        np.split(finite(x), groups, 1),
        np.split(_flattened(finite(weight), len(kernel)), groups),
        strict=True,
    )
    taps = np.concatenate([np.tensordot(its, filters, (1, 0)) for its, filters in parts], -2)
    return _summed_into(shape, indices, np.moveaxis(taps, -2, 1)) + by_channel(bias, x, 0)


def pad(x: Array, amounts: Sizes, mode: str, value: float = 0) -> Array:
    """The last dimension's amounts come first. A negative one crops."""
    mode = {"replicate": "edge", "circular": "wrap"}.get(mode, mode)
    for axis, (before, after) in enumerate(zip(amounts[::2], amounts[1::2], strict=True)):
        # Whether a mirror sees what was cropped is not documented.
        require(mode == "constant" or before * after >= 0)
        widths = [(0, 0)] * x.ndim
        widths[-1 - axis] = max(before, 0), max(after, 0)
        x = np.pad(x, widths, mode, **{"constant_values": value} if mode == "constant" else {})
        x = x.take(range(max(-before, 0), x.shape[-1 - axis] + min(after, 0)), -1 - axis)
    return x
