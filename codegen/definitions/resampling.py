"""Images at other sizes and positions. A pixel's centre is at its index."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from codegen.definitions.arrays import Array, finite, floating, only, require

Scales = Sequence[float | None]


def tent(distance: Array) -> Array:
    return np.maximum(1 - abs(distance), 0)


def cubic(distance: Array, a: float = -0.75) -> Array:
    """Keys' kernel."""
    d = abs(distance)
    near, far = ((a + 2) * d - (a + 3)) * d * d + 1, a * (((d - 5) * d + 8) * d - 4)
    return np.where(d < 1, near, np.where(d < 2, far, 0))


def lanczos(distance: Array) -> Array:
    return np.sinc(distance) * np.sinc(distance / 3) * (abs(distance) < 3)


def _steps(x: Array, sizes: Sequence[int] | None, scales: Scales | None) -> list[tuple[int, float]]:
    """For each dimension of the image, its new length, and the distance between its new pixels."""
    lengths, scales = x.shape[2:], scales or [None] * (x.ndim - 2)
    sizes = sizes or [int(n * scale) for n, scale in zip(lengths, scales, strict=True)]
    return [
        (size, 1 / scale if scale else length / size)
        for length, size, scale in zip(lengths, sizes, scales, strict=True)
    ]


def nearest(x: Array, sizes: Sequence[int] | None, scales: Scales | None, offset: float) -> Array:
    is_fixed = np.True_
    for axis, (size, step) in enumerate(_steps(x, sizes, scales), 2):
        positions = (np.arange(size) + offset) * step
        x = x.take(np.minimum(positions.astype(int), x.shape[axis] - 1), axis)
        # On the border of two pixels, a rounded step may fall short of it.
        is_clear = abs(positions - positions.round()) >= 1e-6 * positions
        is_fixed = np.logical_and.outer(is_fixed, is_clear | (step * 64 % 1 == 0))
    return only(is_fixed, x)


def interpolate(
    x: Array,
    sizes: Sequence[int] | None,
    scales: Scales | None,
    aligns_corners: bool,
    kernel: Callable[[Array], Array],
    antialias: bool = False,
) -> Array:
    # Integers are resampled in fixed point, and antialiasing with aligned corners is undocumented.
    require(finite(x).dtype.kind == "f" and not (antialias and aligns_corners))
    for axis, (size, step) in enumerate(_steps(x, sizes, scales), 2):
        length = x.shape[axis]
        require(size != length or step == 1 or aligns_corners)  # some kernels then copy, by design
        positions = (
            np.linspace(0, length - 1, size)
            if aligns_corners
            else (np.arange(size) + 0.5) * step - 0.5
        )
        width = max(step, 1) if antialias else 1
        reach = int(3 * width) + 1
        taps = np.floor(positions).astype(int)[:, None] + np.arange(-reach, reach + 1)
        weights = kernel((taps - positions[:, None]) / width)
        if antialias:  # which leaves out what lies beyond the edge, where the others repeat it
            weights = weights * ((taps >= 0) & (taps < length))
            weights = weights / weights.sum(-1, keepdims=True)
        rows = np.moveaxis(x, axis, -1)[..., taps.clip(0, length - 1)]
        x = np.moveaxis((rows * weights).sum(-1), -1, axis)
    return x


def _brought_inside(position: Array, length: int, padding: int, aligns_corners: bool) -> Array:
    """`padding` is 0 for zeros, 1 for the border and 2 for reflection."""
    if padding == 2:
        start, span = (0, length - 1) if aligns_corners else (-0.5, length)
        position = start + span - abs((position - start) % (2 * span or 1) - span)
    return position.clip(0, length - 1) if padding else position


def sample_grid(x: Array, grid: Array, mode: int, padding: int, aligns_corners: bool) -> Array:
    """`mode` is 0 for linear, 1 for nearest and 2 for cubic."""
    require(0 <= mode <= 2 and 0 <= padding <= 2)
    taps_by_axis = []
    for length, unit in zip(x.shape[2:], np.moveaxis(finite(grid), -1, 0)[::-1], strict=True):
        position = (
            (unit + 1) / 2 * (length - 1) if aligns_corners else ((unit + 1) * length - 1) / 2
        )
        if mode != 2:
            position = _brought_inside(position, length, padding, aligns_corners)
        places = [np.floor(position) + k for k in ((0, 1), (), (-1, 0, 1, 2))[mode]]
        taps = [(its, (cubic if mode else tent)(its - position)) for its in places]
        inside = [
            (np.rint(_brought_inside(its, length, padding, aligns_corners)).astype(int), weight)
            for its, weight in taps or [(np.rint(position), 1)]
        ]
        taps_by_axis.append(
            [(i.clip(0, length - 1), w * ((i >= 0) & (i < length))) for i, w in inside]
        )
    items = np.arange(len(x)).reshape(-1, *[1] * (x.ndim - 2))
    total = sum(
        finite(x)[items, :, *(i for i, _ in corner)] * np.prod([w for _, w in corner], 0)[..., None]
        for corner in itertools.product(*taps_by_axis)
    )
    return np.moveaxis(total, -1, 1)


def affine_grid(theta: Array, size: Sequence[int], aligns_corners: bool) -> Array:
    axes = [np.linspace(-1, 1, n) * (n > 1 if aligns_corners else (n - 1) / n) for n in size[2:]]
    coordinates = np.meshgrid(*axes, indexing="ij")[::-1]
    return np.einsum("nij,j...->n...i", finite(floating(theta)), [*coordinates, np.ones(size[2:])])


def pixel_shuffle(x: Array, factor: int) -> Array:
    *batch, channels, height, width = x.shape
    blocks = x.reshape(*batch, channels // factor**2, factor, factor, height, width)
    return np.einsum("...ijhw->...hiwj", blocks).reshape(
        *blocks.shape[:-4], height * factor, width * factor
    )


def pixel_unshuffle(x: Array, factor: int) -> Array:
    *batch, channels, height, width = x.shape
    blocks = x.reshape(*batch, channels, height // factor, factor, width // factor, factor)
    return np.einsum("...hiwj->...ijhw", blocks).reshape(
        *batch, channels * factor**2, height // factor, width // factor
    )
