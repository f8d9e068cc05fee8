"""Rounding to a grid of evenly spaced numbers."""

import numpy as np

from codegen.definitions.arrays import Array, is_integer, only, require


def along_axis(x: Array, axis: int, *vectors: Array) -> list[Array]:
    shape = [-1 if its == axis % x.ndim else 1 for its in range(x.ndim)]
    return [vector.reshape(shape) for vector in vectors]


def fake(x: Array, scale: Array, zero_point: Array, least: int, most: int) -> Array:
    """The scale is a float32, and so is the product with it."""
    require(is_integer(zero_point))
    scale = np.float32(scale)
    require((scale > 2.0**-20) & (scale < 2.0**20))
    steps = x / scale
    # Kernels multiply by the reciprocal, which may tip a tie.
    is_tie = abs(steps % 1 - 0.5) < 1e-6 * np.minimum(abs(steps), 2**16)
    grid = np.clip(np.rint(steps) + zero_point, least, most) - zero_point
    return only(~is_tie.reshape(x.shape), (grid.astype(np.float32) * scale).reshape(x.shape))
