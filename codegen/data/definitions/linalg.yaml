mm, bmm, _int_mm: self @ mat2
mv: self @ vec
dot: self @ tensor
vdot: self.conj() @ other
matmul: self @ other
linear: products.linear(input, weight, bias)
addmm: products.blend(self, beta, mat1 @ mat2, alpha)
addmv: products.blend(self, beta, mat @ vec, alpha)
addr: products.blend(self, beta, np.outer(vec1, vec2), alpha)
baddbmm: products.blend(self, beta, batch1 @ batch2, alpha)
addbmm: products.blend(self, beta, (batch1 @ batch2).sum(0), alpha)
bilinear: np.einsum('...i,oij,...j->...o', finite(input1), finite(weight), finite(input2)) + given(bias, 0)
einsum: np.einsum(equation, *map(finite, tensors))
tensordot: np.tensordot(finite(self), finite(other), (dims_self, dims_other))
linalg_multi_dot: np.linalg.multi_dot([*map(finite, tensors)])
linalg_vecdot: (finite(x).conj() * finite(y)).sum(dim)
inner: np.inner(finite(self), finite(other))
outer: np.outer(finite(self), finite(vec2))
kron: np.kron(finite(self), finite(other))
cross, linalg_cross: products.cross(finite(self), finite(other), dim)

cdist: products.distances(x1, x2, p)
pdist: products.distances(self, self, p)[np.triu_indices(len(self), 1)]
dist: reductions.norm(np.ravel(self - other), p)
pairwise_distance: "reduce(lambda x: reductions.norm(x, p), floating(x1) - x2 + eps, -1, keepdim)"
cosine_similarity: >-
  products.cosine(*(np.moveaxis(np.atleast_1d(x), dim, -1) for x in np.broadcast_arrays(x1, x2)), eps)

linalg_det: np.linalg.det(A)
linalg_slogdet: np.linalg.slogdet(A)
logdet: linalg.log_determinant(self)
linalg_inv, linalg_inv_ex: np.linalg.inv(A)
linalg_solve, linalg_solve_ex: linalg.solve_any(A, B, left)
linalg_solve_triangular: linalg.solve(linalg.triangle(self, upper, unitriangular), B, left)
triangular_solve: linalg.solve(linalg.triangle(A, upper, unitriangular).swapaxes(-1, -1 - transpose), self)
linalg_tensorinv: np.linalg.tensorinv(self, ind)
linalg_tensorsolve: np.linalg.tensorsolve(self, other, dims)
linalg_matrix_power: np.linalg.matrix_power(self, n)
linalg_matrix_exp: linalg.exponential(self)

cholesky, linalg_cholesky, linalg_cholesky_ex: linalg.cholesky(self, upper)
cholesky_inverse: np.linalg.inv(linalg.from_cholesky(self, upper))
cholesky_solve: linalg.solve(linalg.from_cholesky(input2, upper), self)
linalg_lu_factor, linalg_lu_factor_ex: linalg.lu_factor(A) if pivot else None
linalg_lu: linalg.lu_unpack(*linalg.lu_factor(A)) if pivot else None
lu_unpack: >-
  map(lambda its, is_asked: its if is_asked else None, linalg.lu_unpack(LU_data, LU_pivots),
  (unpack_pivots, unpack_data, unpack_data))
linalg_lu_solve: linalg.solve((linalg.adjoint if adjoint else np.asarray)(linalg.from_lu(LU, pivots)), B, left)
lu_solve: linalg.solve(linalg.from_lu(LU_data, LU_pivots), self)
linalg_qr: linalg.qr(A, mode)
linalg_householder_product: linalg.reflections(input, tau)[..., :input.shape[-1]]
ormqr: linalg.multiply(left, (linalg.adjoint if transpose else np.asarray)(linalg.reflections(self, input2)), finite(input3))

linalg_svd: np.linalg.svd(A, full_matrices)
linalg_svdvals: np.linalg.svd(A, compute_uv=False)
linalg_eigh: np.linalg.eigh(self, UPLO)
linalg_eigvalsh: np.linalg.eigvalsh(self, UPLO)
linalg_eig: tuple(its + 0j for its in np.linalg.eig(self))
linalg_eigvals: np.linalg.eigvals(self) + 0j
linalg_pinv, linalg_pinv.rcond_tensor: linalg.pseudoinverse(self, None, rcond, hermitian, epsilon)
linalg_pinv.atol_rtol_float, linalg_pinv.atol_rtol_tensor: linalg.pseudoinverse(self, atol, rtol, hermitian, epsilon)
linalg_matrix_rank, linalg_matrix_rank.tol_tensor: linalg.rank(self, tol, 0, hermitian, epsilon)
? linalg_matrix_rank.atol_rtol_float, linalg_matrix_rank.atol_rtol_tensor
: linalg.rank(self, atol, rtol, hermitian, epsilon)
linalg_lstsq: linalg.least_squares(self, b, given(rcond, 0))

linalg_matrix_norm, linalg_matrix_norm.str_ord: linalg.matrix_norm(cast(self, dtype), ord, dim, keepdim)
linalg_norm, linalg_norm.ord_str: linalg.norm(cast(self, dtype), ord, dim, keepdim)
linalg_cond, linalg_cond.p_str: np.linalg.cond(self, p).real
vander: np.vander(finite(x), N, increasing)
linalg_vander: np.vander(finite(x), N, True)
