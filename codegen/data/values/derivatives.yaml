# What `gradient` varies and differentiates, where an op's derivative is not meant to be the slope
# of all its results in every direction.
ops:
  # Matrices of a kind
  cholesky, linalg_cholesky, linalg_cholesky_ex, linalg_eigh, _linalg_eigh, linalg_eigvalsh:
    directions: {self: hermitian(self), A: hermitian(A)}
  cholesky_inverse:
    directions: {self: aten.triu(self) if upper else aten.tril(self)}
  cholesky_solve:
    directions: {input2: aten.triu(input2) if upper else aten.tril(input2)}
  linalg_pinv:
    directions: {self: hermitian(self) if hermitian else self}

  # Factors that are free up to a phase, or beyond the last singular value
  svd:
    differentiable:
      - result[1]
      - recomposed(result[0], result[1], aten.mH(result[2])) if compute_uv else []
  linalg_svd:
    differentiable: ["result[1]", "recomposed(result[0], result[1], result[2])"]
  _linalg_svd:
    differentiable: ["result[1]", "recomposed(result[0], result[1], result[2]) if compute_uv else []"]
  linalg_eigh:
    differentiable: ["result[0]", "recomposed(result[1], result[0] * result[0], aten.mH(result[1]))"]
  _linalg_eigh:
    differentiable:
      - result[0]
      - recomposed(result[1], result[0] * result[0], aten.mH(result[1])) if compute_v else []
  linalg_qr:
    exempt:
      gradient: {choice: mode, reason: "has no derivative without Q, as its error says"}

  # Their formulas take what was saved for a function of the input, so neither can vary alone.
  native_batch_norm_backward, batch_norm_backward, _batch_norm_impl_index_backward:
    directions: {input: null, save_mean: null, save_invstd: null, save_var: null, save_var_transform: null}
  native_layer_norm_backward:
    directions: {input: null, mean: null, rstd: null}
  native_batch_norm_backward, batch_norm_backward, _batch_norm_impl_index_backward, native_layer_norm_backward:
    exempt:
      gradient: {arguments: [zero, twice], reason: its saved statistics would be another input's}
  log_sigmoid_backward:
    directions: {self: null, buffer: null}
  cumprod_backward:
    directions: {input: null, output: null}

  _convolution_double_backward:
    exempt:
      gradient:
        probe: [reverse_reverse, forward_reverse, reverse_forward, forward_forward, hessian]
        reason: these would be a convolution's fourth derivatives, which take long

  # By design
  "*fake_quant*, _fused_moving_avg_obs_fq_helper*":
    exempt: {gradient: passes its gradient straight through the rounding}
  normal, _standard_gamma:
    exempt: {gradient: "its gradient is that of the distribution, or none, and not of one draw"}
  embedding, embedding_backward, embedding_dense_backward, embedding_bag, _embedding_bag:
    exempt:
      gradient: {choice: [padding_idx, scale_grad_by_freq], reason: these change only the gradient}
  nextafter:
    exempt: {gradient: its gradient is zero where its arguments are equal}
  polar:
    directions: {abs: null}  # it is undefined for a negative one, and those are among the stated
  _reshape_alias, _reshape_alias_copy, slice_inverse, lift, lift_fresh:
    exempt: {gradient: "is internal, and has a derivative only as other ops call it"}
  "_test_autograd_*, _make_dual*, _unpack_dual, _fw_primal*":
    exempt: {gradient: is a part of autograd itself, fake: is a part of autograd itself}
