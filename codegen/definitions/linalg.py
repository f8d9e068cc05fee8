"""Factorisations, solvers, and the functions and norms of matrices."""

import math
from collections.abc import Sequence

import numpy as np

from codegen.definitions.arrays import Array, Dims, finite, given, inexact, reduce, require
from codegen.definitions.reductions import norm as vector_norm

_TAYLOR_TERMS = 18


def adjoint(x: Array) -> Array:
    return x.conj().swapaxes(-1, -2)


def identity_like(x: Array) -> Array:
    return np.broadcast_to(np.eye(x.shape[-2], dtype=x.dtype), (*x.shape[:-1], x.shape[-2]))


def triangle(x: Array, upper: bool, has_unit_diagonal: bool = False) -> Array:
    part = np.triu(x, has_unit_diagonal) if upper else np.tril(x, -has_unit_diagonal)
    return part + has_unit_diagonal * np.eye(*x.shape[-2:])


def solve(matrix: Array, sides: Array, left: bool = True) -> Array:
    finite(sides)
    if left:
        return np.linalg.solve(matrix, sides)
    return adjoint(np.linalg.solve(adjoint(matrix), adjoint(sides)))


def are_vectors(sides: Array, matrix: Array) -> bool:
    return bool(sides.ndim == 1 or sides.shape == matrix.shape[:-1])


def solve_any(matrix: Array, sides: Array, left: bool) -> Array:
    if are_vectors(sides, matrix):
        return solve(matrix, sides[..., None], left)[..., 0]
    return solve(matrix, sides, left)


def log_determinant(x: Array) -> Array:
    sign, size = np.linalg.slogdet(x)
    return np.log(sign) + size


def cholesky(x: Array, upper: bool) -> Array:
    return adjoint(np.linalg.cholesky(adjoint(x))) if upper else np.linalg.cholesky(x)


def from_cholesky(factor: Array, upper: bool) -> Array:
    factor = triangle(factor, upper)
    return adjoint(factor) @ factor if upper else factor @ adjoint(factor)


def lu_factor(x: Array) -> tuple[Array, Array]:
    """With LAPACK's pivots, which count from 1 and add up the parts of a complex number."""
    x, pivots = x.copy(), np.empty((*x.shape[:-2], min(x.shape[-2:])), int)
    for item in np.ndindex(x.shape[:-2]):
        matrix = x[item]
        for k in range(pivots.shape[-1]):
            row = k + (abs(matrix[k:, k].real) + abs(matrix[k:, k].imag)).argmax()
            pivots[item][k] = row + 1
            matrix[[k, row]] = matrix[[row, k]]
            matrix[k + 1 :, k] /= matrix[k, k]
            matrix[k + 1 :, k + 1 :] -= np.outer(matrix[k + 1 :, k], matrix[k, k + 1 :])
    return x, pivots


def lu_unpack(factors: Array, pivots: Array) -> tuple[Array, Array, Array]:
    permutation, rank = identity_like(factors).copy(), min(factors.shape[-2:])
    for *item, k in np.ndindex(pivots.shape):
        columns = permutation[*item].T
        columns[[k, pivots[*item, k] - 1]] = columns[[pivots[*item, k] - 1, k]]
    return permutation, triangle(factors[..., :rank], False, True), np.triu(factors[..., :rank, :])


def from_lu(factors: Array, pivots: Array) -> Array:
    permutation, lower, upper = lu_unpack(factors, pivots)
    return permutation @ lower @ upper


def reflections(vectors: Array, factors: Array) -> Array:
    """The whole square product of the Householder reflections."""
    product, vectors = identity_like(vectors), triangle(vectors, False, True)
    for k in range(factors.shape[-1]):
        vector = vectors[..., k : k + 1]
        product = product - factors[..., k, None, None] * (product @ vector) @ adjoint(vector)
    return product


def multiply(left: bool, matrix: Array, other: Array) -> Array:
    return matrix @ other if left else other @ matrix


def qr(x: Array, mode: str) -> tuple[Array, Array]:
    return (None, np.linalg.qr(x, "r")) if mode == "r" else tuple(np.linalg.qr(x, mode))


def _kept_singular_values(
    x: Array, atol: Array, rtol: Array, hermitian: bool, epsilon: float
) -> tuple[Array, Array, Array, Array]:
    if rtol is None:
        rtol = np.where(given(atol, 0) > 0, 0, epsilon * max(x.shape[-2:]))
    left, values, right = np.linalg.svd(x, full_matrices=False, hermitian=hermitian)
    limit = np.maximum(given(atol, 0), rtol * values.max(-1, initial=0))
    return left, values, right, values > limit[..., None]


def pseudoinverse(x: Array, atol: Array, rtol: Array, hermitian: bool, epsilon: float) -> Array:
    left, values, right, is_kept = _kept_singular_values(x, atol, rtol, hermitian, epsilon)
    return adjoint(right) * np.where(is_kept, 1 / values, 0)[..., None, :] @ adjoint(left)


def rank(x: Array, atol: Array, rtol: Array, hermitian: bool, epsilon: float) -> Array:
    return _kept_singular_values(x, atol, rtol, hermitian, epsilon)[3].sum(-1)


def least_squares(matrix: Array, sides: Array, rcond: float) -> Array:
    """For a matrix of full rank. Where many solutions fit, it is the shortest."""
    require(np.linalg.cond(matrix) < 1 / max(2 * rcond, 0.02))
    inverse = np.linalg.pinv(matrix)
    return (inverse @ sides[..., None])[..., 0] if are_vectors(sides, matrix) else inverse @ sides


def exponential(x: Array) -> Array:
    """By Taylor's series of a fraction of the matrix, which is then squared."""
    halvings = max(math.frexp(abs(finite(x)).sum(-2).max(initial=0))[1] + 1, 0)
    x = x.astype(np.result_type(x, np.longdouble)) / 2**halvings
    total = identity_like(x)
    for k in range(_TAYLOR_TERMS, 0, -1):
        total = identity_like(x) + x @ total / k
    for _ in range(halvings):
        total = total @ total
    return total


def matrix_norm(x: Array, order: float | str, dim: Sequence[int], keepdim: bool) -> Array:
    if order in (2, -2, "nuc"):
        finite(x)
    return np.linalg.norm(x, order, (dim[0], dim[1]), keepdim)


def norm(x: Array, order: float | str | None, dim: Dims, keepdim: bool) -> Array:
    dims = [dim] if isinstance(dim, int) else dim or range(x.ndim)
    if isinstance(order, str) or (order is not None and len(dims) == 2):
        return matrix_norm(inexact(x), order, dims, keepdim)
    return reduce(lambda rows: vector_norm(rows, order), x, dim, keepdim)
