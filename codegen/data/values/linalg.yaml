# Factorisations, solvers, and the functions and norms of matrices.
sizes:
  # A factorisation takes cubic time, so these stay short of the parallel grain.
  MATRICES: {small: [2], large: [], max: 5}
  ORDER: {small: 3, large: 9, max: 35}
  SIDES: {small: 2, large: 5, max: 35}

define:
  # Well conditioned, with singular values near 1, but only pivoting finds the dominant elements.
  pivoted(shape): >-
    aten.index_select(well_conditioned(shape), -2, permutations([shape[-2]]))
    * (1 / (max(shape[-2], shape[-1]) + 1))
  # Its eigenvalues lie far apart.
  graded(shape): rand(shape, -0.5, 0.5) + 3 * aten.diag_embed(distinct(shape[:-1]))
  # Only the given triangle is that of x, so a kernel that reads the other goes wrong.
  one_triangle(x, upper): >-
    aten.triu(x) + aten.tril(rand(x.shape, -1, 1), -1) if upper
    else aten.tril(x) + aten.triu(rand(x.shape, -1, 1), 1)
  mirrored(x, conjugate): x + (aten.mH(x) if conjugate else aten.mT(x))
  aten_log_diagonal_product(x): aten.sum.dim_IntList(aten.log(aten.abs(aten.linalg_diagonal(x))), [-1])
  gram(x): aten.mH(x) @ x
  # U diag(s) Vh, less the vectors that have no singular value.
  recomposed(u, s, vh): >-
    (aten.narrow(u, -1, 0, s.shape[-1]) * aten.unsqueeze(s, -2))
    @ aten.narrow(vh, -2, 0, s.shape[-1])

ops:
  ? >-
    det, logdet, slogdet, linalg_det, _linalg_det, linalg_slogdet, _linalg_slogdet, inverse,
    linalg_inv, linalg_inv_ex, linalg_solve, linalg_solve_ex, linalg_qr, linalg_svdvals,
    linalg_pinv.atol_rtol_float, linalg_matrix_rank.atol_rtol_float, linalg_lstsq
  : matrices: [self, A]

  # Square matrices
  ? >-
    det, logdet, slogdet, linalg_det, _linalg_det, linalg_slogdet, _linalg_slogdet, inverse,
    linalg_inv, linalg_inv_ex, matrix_power, linalg_matrix_power, linalg_cond
  : args:
      self: pivoted([*MATRICES, ORDER, ORDER])
      A: pivoted([*MATRICES, ORDER, ORDER])
      n: one_of(3, 0, 1, 2, 6, -1, -3)
  # The factors are those of the transpose wherever that saves a copy.
  _linalg_det:
    compare: ["result[0]", "aten_log_diagonal_product(result[1])"]
  _linalg_slogdet:
    compare: ["result[0]", "result[1]", "aten_log_diagonal_product(result[2])"]
  logdet:
    args:
      self: one_of(well_conditioned([*MATRICES, ORDER, ORDER]), pivoted([*MATRICES, ORDER, ORDER]))
  linalg_cond.default:
    args:
      p: one_of(None, 2, -2, 1, -1, inf, -inf)
  linalg_cond.p_str:
    args:
      p: one_of(fro, nuc)
  matrix_exp, linalg_matrix_exp, matrix_exp_backward:
    dtypes: [float32, float64, complex64, complex128]
    args:
      # The norm picks the degree of the polynomial.
      _bound: one_of(1, 0.2, 0.01, 0.0001, 3)
      self: rand([*MATRICES, ORDER, ORDER], -_bound, _bound)
      grad: rand(self.shape, -1, 1)
  linalg_tensorinv:
    args:
      ind: one_of(2, 1)
      self: >-
        aten.reshape(pivoted([2 * ORDER, 2 * ORDER]),
        [2, ORDER, 2 * ORDER] if ind == 2 else [2 * ORDER, ORDER, 2])
  linalg_tensorsolve:
    args:
      dims: one_of(None, [0])
      _matrix: aten.reshape(pivoted([2 * ORDER, 2 * ORDER]), [2, ORDER, 2 * ORDER])
      self: aten.contiguous(aten.movedim.int(_matrix, -1, 0)) if dims else _matrix
      other: rand([2, ORDER])

  # LU
  linalg_lu, linalg_lu_factor, linalg_lu_factor_ex, _lu_with_info, lu_unpack:
    args:
      A: pivoted([*MATRICES, *one_of([ORDER, ORDER], [ORDER + 2, ORDER], [ORDER, ORDER + 2])])
      self: A
      _factors: aten.linalg_lu_factor(A)
      LU_data: _factors[0]
      LU_pivots: _factors[1]
  linalg_solve, linalg_solve_ex, _linalg_solve_ex:
    args:
      A: pivoted([*one_of(MATRICES, [], [1], [3, 1]), ORDER, ORDER])
      B: >-
        rand(one_of([*MATRICES, ORDER, SIDES], [ORDER, SIDES], [ORDER], [*MATRICES, ORDER])
        if left else [*MATRICES, SIDES, ORDER])
  linalg_lu_solve, lu_solve:
    args:
      _factors: aten.linalg_lu_factor(pivoted([*one_of(MATRICES, [], [3, 1]), ORDER, ORDER]))
      LU: _factors[0]
      LU_data: _factors[0]
      pivots: _factors[1]
      LU_pivots: _factors[1]
      B: rand([*MATRICES, ORDER, SIDES] if left else [*MATRICES, SIDES, ORDER])
      self: rand([*MATRICES, ORDER, SIDES])

  # Triangles
  linalg_solve_triangular, triangular_solve:
    args:
      # The elements are small, so that a unit diagonal dominates too.
      _matrix: well_conditioned([*one_of(MATRICES, [], [3, 1]), ORDER, ORDER]) * (2 / (ORDER + 1))
      A: _matrix
      B: rand([*MATRICES, ORDER, SIDES] if left else [*MATRICES, SIDES, ORDER])
  linalg_solve_triangular:
    args:
      self: _matrix
  triangular_solve:
    args:
      self: rand([*MATRICES, ORDER, SIDES])
  cholesky, linalg_cholesky, linalg_cholesky_ex:
    args:
      self: positive_definite([*MATRICES, ORDER, ORDER])
  cholesky_inverse:
    args:
      self: aten.linalg_cholesky(positive_definite([*MATRICES, ORDER, ORDER]) * 0.1, upper=upper)
  cholesky_solve:
    args:
      self: rand([*one_of(MATRICES, []), ORDER, SIDES])
  _cholesky_solve_helper:
    args:
      self: rand([*MATRICES, ORDER, SIDES])
  cholesky_solve, _cholesky_solve_helper:
    args:
      A: aten.linalg_cholesky(positive_definite([*MATRICES, ORDER, ORDER]), upper=upper)
      input2: >-
        aten.linalg_cholesky(positive_definite([*one_of(MATRICES, [], [3, 1]), ORDER, ORDER]),
        upper=upper)
  linalg_ldl_factor, linalg_ldl_factor_ex, linalg_ldl_solve:
    args:
      # A dominant antidiagonal needs 2-by-2 pivots.
      _matrix: well_conditioned([*MATRICES, ORDER, ORDER])
      self: mirrored(one_of(aten.flip(_matrix, [-1]), _matrix), hermitian)
      _factors: aten.linalg_ldl_factor(self, hermitian=hermitian)
      LD: _factors[0]
      pivots: _factors[1]
      B: rand([*MATRICES, ORDER, SIDES])

  # QR, singular values and least squares
  ? >-
    qr, linalg_qr, geqrf, svd, linalg_svd, _linalg_svd, linalg_svdvals, pinverse, linalg_pinv,
    linalg_matrix_rank, linalg_lstsq, orgqr, ormqr, linalg_householder_product
  : args:
      _shape: "[*MATRICES, *one_of([ORDER + 2, ORDER], [ORDER, ORDER], [ORDER, ORDER + 2])]"
  qr, linalg_qr, geqrf:
    args:
      A: pivoted(_shape) * 4
      self: A
      mode: one_of(reduced, complete, r)
  qr:
    compare: ["result[0] @ result[1]", "gram(result[0])", "aten.abs(result[1])"]
  linalg_qr:
    compare:
      - result[0] if mode == 'r' else [result[0] @ result[1], gram(result[0])]
      - aten.abs(result[1])
      - gram(result[1])
  orgqr, ormqr, linalg_householder_product:
    args:
      _reflectors: aten.geqrf(rand(_shape, -3, 3))
      self: _reflectors[0]
      input: _reflectors[0]
      tau: aten.slice.Tensor(_reflectors[1], -1, 0, one_of(None, -1))
      input2: tau
      input3: rand([*MATRICES, _shape[-2], SIDES] if left else [*MATRICES, SIDES, _shape[-2]])
  svd, linalg_svd, _linalg_svd, linalg_svdvals:
    args:
      A: rand(_shape, -3, 3)
      self: A
  svd:
    compare:
      - result[1]
      - gram(result[0])
      - gram(result[2])
      - recomposed(result[0], result[1], aten.mH(result[2]))
  linalg_svd:
    compare:
      - result[1]
      - gram(result[0])
      - gram(aten.mH(result[2]))
      - recomposed(result[0], result[1], result[2])
  _linalg_svd:
    compare:
      - result[1]
      - >-
        [gram(result[0]), gram(aten.mH(result[2])), recomposed(result[0], result[1], result[2])]
        if compute_uv else []
  pinverse, linalg_pinv, linalg_matrix_rank:
    args:
      # The singular values are near 1 or 1/16, and each large tolerance lies between.
      _weights: cast(aten.where.Scalar(mask([*MATRICES, ORDER, 1]), 1, 0.25))
      _squares: _weights * _weights
      _general: pivoted(_shape) * (_squares if _shape[-2] == ORDER else aten.mT(_squares))
      _definite: positive_definite([*MATRICES, ORDER, ORDER]) * (0.5 / (ORDER + 1))
      _tolerance: rand(one_of([], MATRICES), 0.2, 0.25, dtype=float64)
      self: _weights * _definite * aten.mT(_weights) if hermitian else _general
      input: self
  pinverse:
    args:
      self: _general
      rcond: one_of(0.2, 1e-15)
  linalg_pinv.default, linalg_matrix_rank.default:
    args:
      rcond: one_of(0.2, 1e-6)
      tol: one_of(0.2, 1e-6)
  linalg_pinv.rcond_tensor, linalg_matrix_rank.tol_tensor:
    args:
      rcond: _tolerance
      tol: _tolerance
  linalg_pinv.atol_rtol_float, linalg_matrix_rank.atol_rtol_float:
    args:
      atol: one_of(None, 0.2)
      rtol: one_of(0.2, None)
  linalg_pinv.atol_rtol_tensor, linalg_matrix_rank.atol_rtol_tensor:
    args:
      atol: one_of(None, _tolerance)
      rtol: one_of(_tolerance, None)
  linalg_lstsq:
    args:
      self: pivoted(_shape)
      b: rand(one_of([*_shape[:-1], SIDES], _shape[:-1]), -3, 3)
      rcond: one_of(None, 0.01)
      driver: one_of(gels, gelsd, gelss, gelsy, None)
    across_devices: result[0]  # the others depend on the driver, and so on the default one

  # Eigenvalues
  linalg_eigh, _linalg_eigh, linalg_eigvalsh:
    args:
      A: one_triangle(hermitian(rand([*MATRICES, ORDER, ORDER], -2, 2)), UPLO == 'U')
      self: A
  linalg_eigh:
    compare:
      - result[0]
      - gram(result[1])
      - recomposed(result[1], result[0], aten.mH(result[1]))
  _linalg_eigh:
    compare:
      - result[0]
      - gram(result[1]) if compute_v else []
      - recomposed(result[1], result[0], aten.mH(result[1])) if compute_v else []
  linalg_eig, linalg_eigvals, _linalg_eigvals:
    args:
      # A skew-symmetric part gives a real matrix pairs of complex eigenvalues.
      _skew: rand([*MATRICES, ORDER, ORDER], -3, 3) * one_of(0, 2)
      self: graded([*MATRICES, ORDER, ORDER]) + _skew - aten.mT(_skew)
  linalg_eigvals, _linalg_eigvals:
    compare:
      - sorted(aten.real(result))
      - sorted(aten.imag(result))
      - aten.sum.dim_IntList(result * result, [-1])
  linalg_eig:
    compare:
      - sorted(aten.real(result[0]))
      - sorted(aten.imag(result[0]))
      - aten.linalg_vector_norm(result[1], 2, [-2])
      - recomposed(result[1], result[0], aten.linalg_inv(result[1]))

  # Norms
  linalg_matrix_norm, linalg_norm.ord_str, nuclear_norm.dim:
    sizes:
      S: {large: [3, 5, 9], min_rank: 2, max: 67}
    args:
      dim: one_of([-2, -1], [1, 0], [0, -1])
  linalg_norm.default:
    args:
      ord: one_of(None, 2, 1, -1, inf, -inf, 0, 3, 0.5)
      dim: one_of([-1], [0], None, [1, 0])
  linalg_matrix_norm.default:
    args:
      ord: one_of(1, -1, 2, -2, inf, -inf)
  linalg_matrix_norm.str_ord, linalg_norm.ord_str:
    args:
      ord: one_of(fro, nuc)
  nuclear_norm.default:
    args:
      self: rand([ORDER, SIDES])
  trace:
    args:
      self: rand([N, M])
  trace_backward:
    args:
      grad: rand([])
      sizes: one_of([N, N], [N, N + 1])
  vander, linalg_vander:
    args:
      x: rand([K])
      N: one_of(4, 2, None)
    sizes:
      K: {max: 16}
  _linalg_check_errors:
    skip: "returns nothing: it only raises errors"
