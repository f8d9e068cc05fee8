known_failures:
  - op: [linalg_norm.default, linalg_vector_norm]
    check: gradient
    probe: reverse_forward
    choice: ord
    symptom: raises
    reason: its forward formula writes in place, so that it cannot be differentiated
  - op: [dist, norm.ScalarOpt_dim, norm.ScalarOpt_dim_dtype, pairwise_distance, renorm,
         triplet_margin_loss]
    check: gradient
    probe: reverse_forward
    choice: p
    symptom: raises
    reason: its forward formula writes in place, so that it cannot be differentiated
  - op: norm_except_dim
    check: gradient
    probe: reverse_forward
    choice: pow
    symptom: raises
    reason: its forward formula writes in place, so that it cannot be differentiated
  - op: scaled_dot_product_attention
    check: gradient
    probe: reverse_forward
    choice: value
    symptom: raises
    reason: its forward formula writes in place, so that it cannot be differentiated
  - op: [_log_softmax, _safe_softmax, _scaled_dot_product_attention_math, _softmax,
         cross_entropy_loss, linalg_matrix_norm.default, log_softmax.int, logcumsumexp, logsumexp,
         softmax.int, special_log_softmax, special_logsumexp, special_softmax]
    check: gradient
    probe: reverse_forward
    symptom: raises
    reason: its forward formula writes in place, so that it cannot be differentiated
  - op: linalg_lu_solve
    check: gradient
    probe: forward_forward
    dtype: complex
    choice: left
    symptom: raises
    reason: differentiating it twice raises for arguments that it takes
  - op: [_batch_norm_impl_index_backward, native_batch_norm_backward]
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: _shape
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: std_mean.correction
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: dim
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: [logit, special_logit]
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: eps
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: [linalg_norm.default, linalg_vector_norm]
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: ord
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: [dist, norm.Scalar, norm.ScalarOpt_dim]
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: p
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: scatter_reduce.two
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: reduce
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: corrcoef
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: self
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: addcdiv
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    choice: value
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: [binary_cross_entropy, copysign.Scalar, cumprod, index_reduce, prod.dim_int, sinc,
         special_sinc, std.correction, std.default, std.dim, std_mean.default, std_mean.dim]
    check: gradient
    probe: wider_second
    dtype: reduced
    values: minute
    symptom: values
    reason: a second derivative that float16 can hold overflows on the way
  - op: [_linalg_det, det, linalg_det]
    check: gradient
    probe: hessian
    arguments: identity
    symptom: values
    reason: under torch.func its second derivative is NaN where singular values repeat
  - op: gelu_backward
    check: gradient
    probe: [forward_forward, reverse_forward, reverse_reverse]
    values: extreme
    choice: approximate
    symptom: values
    reason: its second derivative is NaN where arguments lie far apart
  - op: logaddexp
    check: gradient
    probe: [forward_forward, reverse_forward, reverse_reverse]
    values: extreme
    symptom: values
    reason: its second derivative is NaN where arguments lie far apart
  - op: linalg_cond.p_str
    check: gradient
    probe: [forward_forward, reverse_forward, reverse_reverse]
    arguments: identity
    choice: p
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [logit, special_logit]
    check: gradient
    probe: [reverse_forward, reverse_reverse]
    arguments: zero
    choice: eps
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [renorm, sinc, special_sinc]
    check: gradient
    probe: [reverse_forward, reverse_reverse]
    arguments: zero
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [std.correction, std_mean.correction]
    check: gradient
    probe: [reverse_forward, reverse_reverse]
    size: one
    choice: correction
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [logit, special_logit]
    check: gradient
    probe: [reverse_forward, reverse_reverse]
    values: ties
    choice: eps
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [sinc, special_sinc]
    check: gradient
    probe: [reverse_forward, reverse_reverse]
    values: ties
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: cosine_similarity
    check: gradient
    probe: reverse_forward
    arguments: zero
    choice: eps
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [cumprod, linalg_vander]
    check: gradient
    probe: reverse_forward
    arguments: zero
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [_foreach_pow.List, float_power.Tensor_Tensor, pow.Tensor_Tensor]
    check: gradient
    probe: reverse_forward
    mixed: true
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [cumprod, linalg_vander]
    check: gradient
    probe: reverse_forward
    values: ties
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [_linalg_eigh, linalg_eigh]
    check: gradient
    probe: reverse_forward
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [_linalg_det, det, linalg_det]
    check: gradient
    probe: reverse_reverse
    arguments: zero
    symptom: values
    reason: its second derivative is NaN at a point where it is smooth
  - op: [cumprod, linalg_vander]
    check: gradient
    probe: forward_forward
    arguments: zero
    symptom: values
    reason: forward over forward mode is wrong beside a zero
  - op: [cumprod, linalg_vander]
    check: gradient
    probe: forward_forward
    values: ties
    symptom: values
    reason: forward over forward mode is wrong beside a zero
  - op: [_batch_norm_impl_index, _batch_norm_with_update_functional, _linalg_det, _linalg_slogdet,
         _linalg_solve_ex, _native_batch_norm_legit.no_stats, _native_batch_norm_legit_functional,
         batch_norm, det, instance_norm, layer_norm, linalg_det, linalg_householder_product,
         linalg_slogdet, linalg_solve, linalg_solve_ex, linalg_tensorsolve, logdet,
         native_batch_norm, native_layer_norm, orgqr, slogdet]
    check: gradient
    probe: [forward_forward, reverse_forward]
    symptom: values
    reason: its forward formula takes saved results for constants, so a derivative of it is wrong
  - op: [sinc, special_sinc]
    check: gradient
    probe: forward_forward
    arguments: zero
    symptom: values
    reason: its forward formula takes saved results for constants, so a derivative of it is wrong
  - op: [sinc, special_sinc]
    check: gradient
    probe: forward_forward
    values: ties
    symptom: values
    reason: its forward formula takes saved results for constants, so a derivative of it is wrong
  - op: [_weight_norm, _weight_norm_interface]
    check: gradient
    probe: reverse_reverse
    symptom: values
    reason: its second derivative takes the norm for a constant
