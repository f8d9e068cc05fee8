# Ops that do nothing but call a structured op, and so can run its kernel. Where the wrapper has a
# Scalar and the structured op takes a Tensor, the number is wrapped, as eager does.

# structured op: the wrappers that pass their arguments on in order
in_order:
  acos: arccos
  acosh: arccosh
  add.Tensor: add.Scalar
  asin: arcsin
  asinh: arcsinh
  atan: arctan
  atan2: arctan2
  atanh: arctanh
  bitwise_and.Tensor:
    - __and__.Scalar
    - __and__.Tensor
    - bitwise_and.Scalar
    - bitwise_and.Scalar_Tensor
  bitwise_left_shift.Tensor: [bitwise_left_shift.Scalar_Tensor, bitwise_left_shift.Tensor_Scalar]
  bitwise_or.Tensor: [__or__.Scalar, __or__.Tensor, bitwise_or.Scalar, bitwise_or.Scalar_Tensor]
  bitwise_right_shift.Tensor: [bitwise_right_shift.Scalar_Tensor, bitwise_right_shift.Tensor_Scalar]
  bitwise_xor.Tensor:
    - __xor__.Scalar
    - __xor__.Tensor
    - bitwise_xor.Scalar
    - bitwise_xor.Scalar_Tensor
  clamp: clip
  clamp.Tensor: clip.Tensor
  copysign.Tensor: copysign.Scalar
  digamma: [special_digamma, special_psi]
  div.Tensor: [div.Scalar, divide.Scalar, divide.Tensor, true_divide.Scalar, true_divide.Tensor]
  div.Tensor_mode: [div.Scalar_mode, divide.Scalar_mode, divide.Tensor_mode]
  erf: special_erf
  erfc: special_erfc
  erfinv: special_erfinv
  exp2: special_exp2
  expm1: special_expm1
  fmod.Tensor: fmod.Scalar
  ge.Scalar: greater_equal.Scalar
  ge.Tensor: greater_equal.Tensor
  gt.Scalar: greater.Scalar
  gt.Tensor: greater.Tensor
  i0: special_i0
  igamma: special_gammainc
  igammac: special_gammaincc
  le.Scalar: less_equal.Scalar
  le.Tensor: less_equal.Tensor
  lgamma: special_gammaln
  log1p: special_log1p
  lt.Scalar: less.Scalar
  lt.Tensor: less.Tensor
  minimum: min.other
  mul.Tensor: [mul.Scalar, multiply.Scalar, multiply.Tensor]
  ne.Scalar: not_equal.Scalar
  ne.Tensor: not_equal.Tensor
  neg: negative
  polygamma: special_polygamma
  remainder.Tensor: remainder.Scalar_Tensor
  round.decimals: special_round
  sigmoid: special_expit
  sinc: special_sinc
  special_chebyshev_polynomial_t:
    - special_chebyshev_polynomial_t.n_scalar
    - special_chebyshev_polynomial_t.x_scalar
  special_chebyshev_polynomial_u:
    - special_chebyshev_polynomial_u.n_scalar
    - special_chebyshev_polynomial_u.x_scalar
  special_chebyshev_polynomial_v:
    - special_chebyshev_polynomial_v.n_scalar
    - special_chebyshev_polynomial_v.x_scalar
  special_chebyshev_polynomial_w:
    - special_chebyshev_polynomial_w.n_scalar
    - special_chebyshev_polynomial_w.x_scalar
  special_hermite_polynomial_h:
    - special_hermite_polynomial_h.n_scalar
    - special_hermite_polynomial_h.x_scalar
  special_hermite_polynomial_he:
    - special_hermite_polynomial_he.n_scalar
    - special_hermite_polynomial_he.x_scalar
  special_laguerre_polynomial_l:
    - special_laguerre_polynomial_l.n_scalar
    - special_laguerre_polynomial_l.x_scalar
  special_legendre_polynomial_p:
    - special_legendre_polynomial_p.n_scalar
    - special_legendre_polynomial_p.x_scalar
  special_shifted_chebyshev_polynomial_t:
    - special_shifted_chebyshev_polynomial_t.n_scalar
    - special_shifted_chebyshev_polynomial_t.x_scalar
  special_shifted_chebyshev_polynomial_u:
    - special_shifted_chebyshev_polynomial_u.n_scalar
    - special_shifted_chebyshev_polynomial_u.x_scalar
  special_shifted_chebyshev_polynomial_v:
    - special_shifted_chebyshev_polynomial_v.n_scalar
    - special_shifted_chebyshev_polynomial_v.x_scalar
  special_shifted_chebyshev_polynomial_w:
    - special_shifted_chebyshev_polynomial_w.n_scalar
    - special_shifted_chebyshev_polynomial_w.x_scalar
  special_xlog1py: [special_xlog1py.other_scalar, special_xlog1py.self_scalar]
  special_zeta: [special_zeta.other_scalar, special_zeta.self_scalar]
  sub.Tensor: [sub.Scalar, subtract.Scalar, subtract.Tensor]
  trunc: fix
  xlogy.Tensor:
    - special_xlogy
    - special_xlogy.other_scalar
    - special_xlogy.self_scalar
    - xlogy.Scalar_Other
    - xlogy.Scalar_Self

# wrapper: [structured op, its arguments as the wrapper's argument names or as constants]
rearranged:
  relu: [threshold, self, 0, 0]
  rsub.Scalar: [sub.Tensor, other, self, alpha]
  rsub.Tensor: [sub.Tensor, other, self, alpha]
  sort: [sort.stable, self, false, dim, descending]
  square: [pow.Tensor_Scalar, self, 2]
