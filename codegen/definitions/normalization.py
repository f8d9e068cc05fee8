"""Softmax, and the norms of layers."""

from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import Array, by_channel, finite, given, only, reduce, require
from codegen.definitions.reductions import log_sum_exp, mean, variance


def log_softmax(x: Array) -> Array:
    x = x - x.max(-1, keepdims=True, initial=-np.inf)
    return x - log_sum_exp(x)[..., None]


def softmax(x: Array) -> Array:
    return np.exp(log_softmax(x))


def safe_softmax(x: Array) -> Array:
    """A row that is masked throughout gives zeros."""
    return np.where((x == -np.inf).all(-1, keepdims=True), 0, softmax(x))


def _moments(x: Array, dims: Sequence[int], eps: float) -> tuple[Array, Array]:
    """The mean, and the reciprocal of the deviation."""
    centre, spread = reduce(lambda rows: (mean(rows), variance(rows, 0)), x, dims, keepdim=True)
    require(centre.size != x.size)  # of one number it is all rounding error
    return centre, (spread + eps) ** -0.5


def layer_norm(
    x: Array, rank: int, weight: Array | None, bias: Array | None, eps: float
) -> tuple[Array, Array, Array]:
    centre, scale = _moments(x, range(-rank, 0), eps)
    normed = (x - centre) * scale * finite(given(weight, 1)) + given(bias, 0)
    # The moments serve only the backward pass.
    return normed, only(np.isfinite(centre), centre), only(np.isfinite(centre), scale)


def rms_norm(x: Array, rank: int, weight: Array | None, eps: float) -> Array:
    squares = reduce(mean, finite(x) ** 2, range(-rank, 0), keepdim=True)
    return x / np.sqrt(squares + eps) * given(weight, 1)


def _affine(x: Array, weight: Array | None, bias: Array | None) -> Array:
    # Kernels fold the weight into the mean, so an infinite one may give NaN.
    return x * finite(by_channel(weight, x, 1)) + by_channel(bias, x, 0)


def group_norm(
    x: Array, groups: int, weight: Array | None, bias: Array | None, eps: float
) -> tuple[Array, Array, Array]:
    require(x.size > 0)
    normed, centre, scale = layer_norm(x.reshape(len(x), groups, -1), 1, None, None, eps)
    return _affine(normed.reshape(x.shape), weight, bias), centre[..., 0], scale[..., 0]


def batch_norm(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    running: tuple[Array, Array],
    training: bool,
    eps: float,
) -> Array:
    if training:
        centre, scale = _moments(x, [0, *range(2, x.ndim)], eps)
    else:
        centre, scale = (
            by_channel(finite(running[0]), x, 0),
            (by_channel(running[1], x, 1) + eps) ** -0.5,
        )
    return _affine((x - centre) * scale, weight, bias)


def updated(x: Array, running: tuple[Array, Array], momentum: float) -> list[Array]:
    """Batch norm's running mean, and its running variance, which is unbiased."""
    now = reduce(lambda rows: (mean(rows), variance(rows, 1)), finite(x), [0, *range(2, x.ndim)])
    return [(1 - momentum) * old + momentum * new for old, new in zip(running, now, strict=True)]
