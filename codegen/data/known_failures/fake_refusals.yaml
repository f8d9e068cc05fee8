known_failures:
  - op: [_addmm_activation, _batch_norm_impl_index, _batch_norm_no_update,
         _batch_norm_with_update_functional, _cdist_forward, _cholesky_solve_helper,
         _convolution.default, _convolution.deprecated, _convolution_mode, _euclidean_dist,
         _foreach_mm, _foreach_norm.Scalar, _foreach_powsum.Scalar, _fused_adam.default,
         _fused_adamw.default, _index_put_impl, _native_batch_norm_legit.no_stats,
         _native_batch_norm_legit_functional, _native_batch_norm_legit_no_training, _prelu_kernel,
         _scaled_dot_product_flash_attention_for_cpu, _unsafe_index_put,
         _unsafe_masked_index_put_accumulate, _weight_int4pack_mm_for_cpu, _weight_int8pack_mm,
         _weight_norm, _weight_norm_interface, addbmm, addmm.default, batch_norm,
         binary_cross_entropy, binary_cross_entropy_with_logits, cdist, complex, conv1d.padding,
         conv2d.padding, conv3d.padding, conv_tbc, conv_transpose1d, conv_transpose2d.input,
         conv_transpose3d.input, convolution, cross, cross_entropy_loss, fractional_max_pool3d,
         grid_sampler, grid_sampler_2d, grid_sampler_3d, group_norm, gru.input, gru_cell, heaviside,
         huber_loss, index_add, index_copy, index_put, index_reduce, instance_norm, layer_norm,
         linalg_cross, linalg_matmul, linear, lstm.input, lstm_cell, matmul, mm.default,
         multi_margin_loss, mv, native_batch_norm, native_group_norm, native_layer_norm, nll_loss,
         nll_loss2d, nll_loss2d_forward, nll_loss_forward, nll_loss_nd, normal.Tensor_Tensor, polar,
         put, rnn_relu.input, rnn_relu_cell, rnn_tanh.input, rnn_tanh_cell,
         rrelu_with_noise_functional, slow_conv_transpose2d, soft_margin_loss]
    check: fake
    probe: refusal
    mixed: true
    symptom: accepts
    reason: its fake kernel takes a mixture of dtypes that the real one refuses
  - op: [bincount, bitwise_left_shift.Tensor, bitwise_right_shift.Tensor, gcd]
    check: fake
    probe: refusal
    dtype: [bool, complex, float32, float64]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_fused_moving_avg_obs_fq_helper_functional, fused_moving_avg_obs_fake_quant,
         quantize_per_tensor.default, quantize_per_tensor.tensor_qparams]
    check: fake
    probe: refusal
    dtype: [bool, complex, float64, integer, reduced]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: _add_relu.Tensor
    check: fake
    probe: refusal
    dtype: [bool, complex, integer, reduced]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_adaptive_avg_pool2d, _adaptive_avg_pool3d, _addmm_activation,
         _amp_foreach_non_finite_check_and_unscale, _convolution.default, _convolution.deprecated,
         _convolution_mode, _euclidean_dist, _fused_adam.default, _fused_adamw.default,
         _native_multi_head_attention, _pdist_forward, _prelu_kernel, _safe_softmax,
         _scaled_dot_product_flash_attention_for_cpu, _softmax, _standard_gamma,
         _transformer_encoder_layer_fwd, _upsample_bicubic2d_aa.default, _upsample_bicubic2d_aa.vec,
         _upsample_bilinear2d_aa.default, _upsample_bilinear2d_aa.vec,
         _upsample_lanczos2d_aa.default, _upsample_lanczos2d_aa.vec,
         _upsample_nearest_exact1d.default, _upsample_nearest_exact1d.vec,
         _upsample_nearest_exact2d.default, _upsample_nearest_exact2d.vec,
         _upsample_nearest_exact3d.default, _upsample_nearest_exact3d.vec, adaptive_avg_pool1d,
         adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool1d, adaptive_max_pool2d,
         adaptive_max_pool3d, avg_pool1d, avg_pool2d, avg_pool3d, celu, convolution, gelu, glu,
         grid_sampler, grid_sampler_2d, grid_sampler_3d, hann_window.default, hann_window.periodic,
         hardshrink, hardsigmoid, hardswish, hypot, igamma, igammac, max_pool1d, max_unpool2d,
         max_unpool3d, mish, multilabel_margin_loss, multilabel_margin_loss_forward, multinomial,
         nextafter, normal.float_Tensor, poisson, prelu, rnn_relu.input, rnn_relu_cell,
         round.decimals, rrelu, rrelu_, segment_reduce, slow_conv_transpose2d, softmax.int,
         softplus, special_gammainc, special_gammaincc, special_round, special_softmax,
         upsample_bicubic2d.default, upsample_bicubic2d.vec, upsample_bilinear2d.default,
         upsample_bilinear2d.vec, upsample_linear1d.default, upsample_linear1d.vec,
         upsample_nearest1d.default, upsample_nearest1d.vec, upsample_nearest2d.default,
         upsample_nearest2d.vec, upsample_nearest3d.default, upsample_nearest3d.vec,
         upsample_trilinear3d.default, upsample_trilinear3d.vec]
    check: fake
    probe: refusal
    dtype: [bool, complex, integer]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_foreach_ceil, _foreach_floor, _foreach_round, _foreach_trunc, arange.default,
         arange.start, arange.start_step, argmax, argmin, ceil, clamp.Tensor, clip.Tensor, fix,
         floor, fmod.Tensor, kthvalue, max_pool1d_with_indices, max_pool2d, max_pool2d_with_indices,
         max_pool3d, max_pool3d_with_indices, median.default, median.dim, mvlgamma,
         nanmedian.default, nanmedian.dim, randint_like.Tensor, randint_like.default,
         randint_like.generator, randint_like.low_dtype, randint_like.low_generator_dtype,
         random.from, random.to, relu, remainder.Tensor, round.default, special_multigammaln,
         threshold, topk, trunc]
    check: fake
    probe: refusal
    dtype: [bool, complex]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_foreach_lerp.List, _foreach_lerp.Scalar, _foreach_lerp.ScalarList, _foreach_mm,
         _foreach_norm.Scalar, _foreach_pow.ScalarList, _foreach_powsum.Scalar, _linalg_eigh,
         addbmm, addmm.default, conv1d.padding, conv2d.padding, conv3d.padding, conv_tbc,
         conv_transpose1d, conv_transpose2d.input, conv_transpose3d.input, cross, embedding_renorm,
         gru.input, lerp.Scalar, lerp.Tensor, linalg__powsum, linalg_cross, linalg_eigh,
         linalg_eigvalsh, linalg_matmul, linear, logcumsumexp, lstm.input, matmul, mm.default, mv,
         rand.default, rand.generator, rand_like.default, rand_like.generator, rnn_tanh.input,
         rnn_tanh_cell, silu, std.correction, std.default, std.dim, uniform, var.correction,
         var.default, var.dim]
    check: fake
    probe: refusal
    dtype: [bool, integer]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_foreach_abs, _foreach_addcdiv.Scalar, _foreach_addcdiv.ScalarList,
         _foreach_addcmul.Scalar, _foreach_addcmul.ScalarList, _foreach_pow.List,
         _foreach_sub.Scalar, _foreach_sub.ScalarList, _test_serialization_subcmul, _trilinear, abs,
         absolute, addcdiv, addcmul, addmv, affine_grid_generator, baddbmm.default, bilinear,
         bmm.default, bucketize.Tensor, chain_matmul, conv1d.default, conv2d.default,
         conv3d.default, dot, einsum, inner, linalg_multi_dot, linspace.default, logspace.default,
         multiply_.Scalar, poisson_nll_loss, pow.Tensor_Tensor, reflection_pad1d, reflection_pad2d,
         reflection_pad3d, rsub.Scalar, searchsorted.Tensor, sub.Scalar, subtract.Scalar, tensordot,
         trace, vdot]
    check: fake
    probe: refusal
    dtype: bool
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [__and__.Scalar, __and__.Tensor, __iand__.Scalar, __iand__.Tensor, __ior__.Scalar,
         __ior__.Tensor, __ixor__.Scalar, __ixor__.Tensor, __or__.Scalar, __or__.Tensor,
         __xor__.Scalar, __xor__.Tensor, bitwise_and.Scalar, bitwise_and.Scalar_Tensor,
         bitwise_and.Tensor, bitwise_left_shift.Scalar_Tensor, bitwise_left_shift.Tensor_Scalar,
         bitwise_not, bitwise_or.Scalar, bitwise_or.Scalar_Tensor, bitwise_or.Tensor,
         bitwise_right_shift.Scalar_Tensor, bitwise_right_shift.Tensor_Scalar, bitwise_xor.Scalar,
         bitwise_xor.Scalar_Tensor, bitwise_xor.Tensor, lcm]
    check: fake
    probe: refusal
    dtype: [complex, float32, float64]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_batch_norm_impl_index, _batch_norm_no_update, _batch_norm_with_update_functional,
         _foreach_frac, _log_softmax, _native_batch_norm_legit.no_stats,
         _native_batch_norm_legit_functional, _native_batch_norm_legit_no_training, _weight_norm,
         _weight_norm_interface, batch_norm, binary_cross_entropy_with_logits, cross_entropy_loss,
         frac, fractional_max_pool3d, group_norm, heaviside, huber_loss, instance_norm, log_sigmoid,
         log_sigmoid_forward, log_softmax.int, mse_loss, multi_margin_loss, native_batch_norm,
         native_group_norm, nll_loss, nll_loss2d, nll_loss2d_forward, nll_loss_forward, nll_loss_nd,
         normal.Tensor_Tensor, rrelu_with_noise_functional, smooth_l1_loss, special_log_softmax]
    check: fake
    probe: refusal
    dtype: [complex, integer]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [_foreach_clamp_max.List, _foreach_clamp_max.Scalar, _foreach_clamp_max.ScalarList,
         _foreach_clamp_min.List, _foreach_clamp_min.Scalar, _foreach_clamp_min.ScalarList,
         _foreach_erf, _foreach_erfc, _foreach_lgamma, _foreach_max, _foreach_maximum.List,
         _foreach_maximum.Scalar, _foreach_maximum.ScalarList, _foreach_minimum.List,
         _foreach_minimum.Scalar, _foreach_minimum.ScalarList, _foreach_sign,
         _jagged_to_padded_dense_forward, _scaled_dot_product_attention_math, _unique, _unique2,
         alpha_dropout, alpha_dropout_, amax, amin, aminmax, arctan2, argsort.default,
         argsort.stable, atan2, bartlett_window.default, bartlett_window.periodic, bernoulli.Tensor,
         bernoulli.default, bernoulli.p, binary_cross_entropy, blackman_window.default,
         blackman_window.periodic, clamp.default, clamp_max.Tensor, clamp_max.default,
         clamp_min.Tensor, clamp_min.default, clip.default, copysign.Scalar, copysign.Tensor,
         cosine_embedding_loss, cummax, cummin, digamma, dropout_, elu, erf, erfc, erfinv,
         feature_alpha_dropout, feature_alpha_dropout_, feature_dropout, feature_dropout_,
         fft_fftfreq, fft_rfftfreq, fmax, fmin, fmod.Scalar, fractional_max_pool2d, ge.Scalar,
         ge.Tensor, greater.Scalar, greater.Tensor, greater_equal.Scalar, greater_equal.Tensor,
         gt.Scalar, gt.Tensor, hamming_window.default, hamming_window.periodic,
         hamming_window.periodic_alpha, hamming_window.periodic_alpha_beta, hardtanh, hash_tensor,
         hinge_embedding_loss, i0, kaiser_window.beta, kaiser_window.default,
         kaiser_window.periodic, le.Scalar, le.Tensor, leaky_relu, less.Scalar, less.Tensor,
         less_equal.Scalar, less_equal.Tensor, lgamma, logit, lt.Scalar, lt.Tensor,
         margin_ranking_loss, max.default, max.dim, max.other, maximum, min.default, min.dim,
         min.other, minimum, mode, msort, nanmean, nansum, polygamma, polygamma_, random.default,
         relu6, relu6_, remainder.Scalar, remainder.Scalar_Tensor, scaled_dot_product_attention,
         selu, selu_, sign, signbit, softshrink, sort.default, sort.stable, special_airy_ai,
         special_bessel_j0, special_bessel_j1, special_bessel_y0, special_bessel_y1,
         special_chebyshev_polynomial_t.default, special_chebyshev_polynomial_t.n_scalar,
         special_chebyshev_polynomial_t.x_scalar, special_chebyshev_polynomial_u.default,
         special_chebyshev_polynomial_u.n_scalar, special_chebyshev_polynomial_u.x_scalar,
         special_chebyshev_polynomial_v.default, special_chebyshev_polynomial_v.n_scalar,
         special_chebyshev_polynomial_v.x_scalar, special_chebyshev_polynomial_w.default,
         special_chebyshev_polynomial_w.n_scalar, special_chebyshev_polynomial_w.x_scalar,
         special_digamma, special_entr, special_erf, special_erfc, special_erfcx, special_erfinv,
         special_gammaln, special_hermite_polynomial_h.default,
         special_hermite_polynomial_h.n_scalar, special_hermite_polynomial_h.x_scalar,
         special_hermite_polynomial_he.default, special_hermite_polynomial_he.n_scalar,
         special_hermite_polynomial_he.x_scalar, special_i0, special_i0e, special_i1, special_i1e,
         special_laguerre_polynomial_l.default, special_laguerre_polynomial_l.n_scalar,
         special_laguerre_polynomial_l.x_scalar, special_legendre_polynomial_p.default,
         special_legendre_polynomial_p.n_scalar, special_legendre_polynomial_p.x_scalar,
         special_log_ndtr, special_logit, special_modified_bessel_i0, special_modified_bessel_i1,
         special_modified_bessel_k0, special_modified_bessel_k1, special_ndtr, special_ndtri,
         special_polygamma, special_psi, special_scaled_modified_bessel_k0,
         special_scaled_modified_bessel_k1, special_shifted_chebyshev_polynomial_t.default,
         special_shifted_chebyshev_polynomial_t.n_scalar,
         special_shifted_chebyshev_polynomial_t.x_scalar,
         special_shifted_chebyshev_polynomial_u.default,
         special_shifted_chebyshev_polynomial_u.n_scalar,
         special_shifted_chebyshev_polynomial_u.x_scalar,
         special_shifted_chebyshev_polynomial_v.default,
         special_shifted_chebyshev_polynomial_v.n_scalar,
         special_shifted_chebyshev_polynomial_v.x_scalar,
         special_shifted_chebyshev_polynomial_w.default,
         special_shifted_chebyshev_polynomial_w.n_scalar,
         special_shifted_chebyshev_polynomial_w.x_scalar, special_spherical_bessel_j0,
         special_xlog1py.default, special_xlog1py.other_scalar, special_xlog1py.self_scalar,
         special_xlogy.default, special_xlogy.other_scalar, special_xlogy.self_scalar,
         special_zeta.default, special_zeta.other_scalar, special_zeta.self_scalar,
         unique_consecutive, unique_dim, xlogy.Scalar_Other, xlogy.Scalar_Self, xlogy.Tensor]
    check: fake
    probe: refusal
    dtype: complex
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [complex, polar]
    check: fake
    probe: refusal
    dtype: [float32, float64, reduced]
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: [cholesky, col2im, im2col, logaddexp, logaddexp2, soft_margin_loss]
    check: fake
    probe: refusal
    dtype: integer
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
  - op: _fft_r2c
    check: fake
    probe: refusal
    dtype: reduced
    mixed: false
    symptom: accepts
    reason: its fake kernel takes a dtype that the real one refuses
