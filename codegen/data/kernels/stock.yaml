# The overloads for which stock Static Runtime is seen to run a kernel. tests/test_kernel_stock.py
# holds the lists against libtorch, and names what to add or remove.

# In libsr_kernels.so these keep their stock kernel. A graph pass removes detach, so nothing runs for it.
hand_written: [
  abs, addmm, bmm, cat, clamp, clamp.Tensor, clamp_min, clone, cumsum, detach, dim,
  div.Scalar, div.Scalar_mode, div.Tensor, div.Tensor_mode, expand_as, flatten.using_ints, full,
  full_like, index.Tensor, index_put, index_select, item, layer_norm, leaky_relu, linalg_norm,
  linalg_norm.ord_str, linear, log, logit, matmul, max, max.dim, max.other, mean, mean.dim,
  mul.Tensor, nan_to_num, narrow, narrow.Tensor, narrow_copy, nonzero, norm.ScalarOpt_dim,
  norm.ScalarOpt_dim_dtype, norm.ScalarOpt_dtype, numel, ones, ones_like, permute, pow.Scalar,
  pow.Tensor_Scalar, pow.Tensor_Tensor, relu, remainder.Scalar, remainder.Tensor, repeat, reshape,
  reshape_as, select.int, sigmoid, sign, size.int, slice.Tensor, softmax.int, split.Tensor,
  split.sizes, split_with_sizes, squeeze.dim, stack, sub.Scalar, sub.Tensor, sum, sum.dim_IntList,
  tanh, tensor_split.indices, tensor_split.sections, tensor_split.tensor_indices_or_sections,
  to.dtype, to.other, transpose.int, view, where.self, zeros,
]

# Of those, these run behind a guard in cpp/kernels/runtime/guards.h.
guarded: [stack]

# Of those, libsr_all_kernels.so replaces all but these, which TorchScript runs as ops of its own.
kept: [detach, dim, index_put, item, numel]

# These are hand-written too, but ours replace them. From its second run on, the stock argmin gives
# the last of equal elements, not the first.
faulty: [argmin]

# PyTorch's own generator wrote these, and ours replace them.
generated: [
  _add_relu.Tensor, _addmm_activation, _autocast_to_full_precision, _autocast_to_reduced_precision,
  _conj, _convert_indices_from_coo_to_csr, _convert_indices_from_csr_to_coo, _log_softmax,
  _log_softmax_backward_data, _logcumsumexp, _neg_view, _softmax, _softmax_backward_data,
  _test_functorch_fallback, absolute, acos, acosh, adaptive_max_pool2d_backward,
  adaptive_max_pool3d_backward, addbmm, addcdiv, addcmul, addmv, addr, adjoint, alias, angle,
  arccos, arcsin, arcsinh, arctan, arctan2, arctanh, argmax, asin, asinh, atan, atan2, atanh,
  baddbmm, bitwise_and.Tensor, bitwise_left_shift.Tensor, bitwise_not, bitwise_or.Tensor,
  bitwise_right_shift.Tensor, bitwise_xor.Tensor, ceil, cholesky_inverse, cholesky_solve, clamp_max,
  clamp_max.Tensor, clip, complex, conj, copysign.Tensor, cos, cosh, cross, cumprod, deg2rad, diag,
  diagonal, diff, digamma, divide.Tensor, dot, elu, elu_backward, eq.Scalar, eq.Tensor, erf, erfc,
  erfinv, exp, exp2, expm1, fix, floor, fmax, fmin, frac, gather, gcd, ge.Scalar, ge.Tensor, gelu,
  gelu_backward, glu, gt.Scalar, gt.Tensor, hardshrink, hardshrink_backward, hardsigmoid,
  hardsigmoid_backward, hardswish, hardtanh, heaviside, histc, hypot, i0, igamma, igammac, imag,
  index_add, index_copy, inner, inverse, isin.Scalar_Tensor, isin.Tensor_Scalar, isin.Tensor_Tensor,
  isneginf, isposinf, kron, lcm, ldexp.Tensor, le.Scalar, le.Tensor, leaky_relu_backward,
  lerp.Scalar, lerp.Tensor, lgamma, linalg_cond, linalg_cross, linalg_det, linalg_diagonal,
  linalg_eigvals, linalg_inv, linalg_matmul, linalg_matrix_power, linalg_solve,
  linalg_solve_triangular, linalg_tensorinv, log10, log1p, log2, log_sigmoid, logaddexp, logaddexp2,
  logcumsumexp, logical_and, logical_not, logical_or, logical_xor, lt.Scalar, lt.Tensor, mH, mT,
  masked_select, matrix_H, matrix_power, maximum, min.other, minimum, mish, mm, moveaxis.int,
  movedim.int, mse_loss, msort, multi_margin_loss, multilabel_margin_loss, multiply.Tensor, mv,
  mvlgamma, nanquantile, ne.Scalar, ne.Tensor, neg, negative, nextafter, nonzero_static,
  nuclear_norm, numpy_T, orgqr, ormqr, outer, polar, polygamma, positive, prod, prod.dim_int,
  quantile, rad2deg, ravel, real, reciprocal, renorm, resolve_conj, resolve_neg, round,
  round.decimals, rsqrt, scatter.reduce, scatter.src, scatter.value, scatter.value_reduce,
  scatter_add, scatter_reduce.two, sgn, sigmoid_backward, signbit, silu, silu_backward, sin, sinc,
  sinh, soft_margin_loss, softplus, softplus_backward, softshrink, softshrink_backward,
  special_digamma, special_entr, special_erf, special_erfc, special_erfcx, special_erfinv,
  special_exp2, special_expit, special_expm1, special_gammainc, special_gammaincc, special_gammaln,
  special_i0, special_i0e, special_i1, special_i1e, special_log1p, special_log_ndtr,
  special_multigammaln, special_ndtr, special_ndtri, special_polygamma, special_psi, special_round,
  special_sinc, special_xlog1py, special_xlogy, special_zeta, sqrt, square, subtract.Tensor,
  swapaxes, swapdims, t, take, take_along_dim, tan, tanh_backward, threshold, threshold_backward,
  tril, triu, true_divide.Tensor, trunc, unfold, unsqueeze, vdot, view_as, view_as_complex,
  view_as_real, xlogy.Tensor,
]
