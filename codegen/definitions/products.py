"""Products of matrices, and distances between their rows."""

import numpy as np

from codegen.definitions.arrays import Array, factor_for, finite
from codegen.definitions.reductions import norm


def blend(addend: Array, beta: float, product: Array, alpha: float) -> Array:
    """A `beta` of zero ignores the addend, NaN and all. BLAS may do the same for `alpha`."""
    product = factor_for(product, finite(alpha)) * (finite(product) if alpha == 0 else product)
    return product + factor_for(product, beta) * addend if beta != 0 else product


def linear(x: Array, weight: Array, bias: Array | None) -> Array:
    return x @ weight.T + (0 if bias is None else bias)


def cross(left: Array, right: Array, dim: int | None) -> Array:
    return np.cross(left, right, axis=left.shape.index(3) if dim is None else dim)


def distances(left: Array, right: Array, order: float) -> Array:
    if order in (0, 2):  # a count has no place for NaN, and squares may be multiplied out
        finite(left), finite(right)
    return norm(left[..., :, None, :] - right[..., None, :, :], order)


def cosine(left: Array, right: Array, least_norm: float) -> Array:
    lengths = np.maximum(norm(left, 2), least_norm) * np.maximum(norm(right, 2), least_norm)
    return (left * right).sum(-1) / lengths
