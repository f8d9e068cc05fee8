known_failures:
  - op: [_compute_linear_combination, _log_softmax, _softmax, adaptive_avg_pool3d,
         adaptive_max_pool3d, avg_pool3d, bmm.default, col2im, cummax, cummin,
         fractional_max_pool2d, fractional_max_pool3d, frobenius_norm.dim, histc,
         histogram.bin_ct, histogram.bins_tensor, im2col, linalg_matrix_power,
         linalg_vecdot, matrix_power, mv, narrow_copy, norm.ScalarOpt_dim,
         norm.ScalarOpt_dim_dtype, prod.dim_int, slow_conv_transpose3d, std.dim,
         sum.dim_IntList, threshold, var.dim]
    check: overlap
    probe: out_expanded
    symptom: values
    reason: takes an expanded tensor to write to, and gives a wrong result
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional, addmv,
         baddbmm.default, embedding_renorm, fill_diagonal_]
    check: overlap
    probe: self_expanded
    symptom: values
    reason: takes an expanded tensor to write to, and gives a wrong result
  - op: [tril, triu]
    check: overlap
    probe: [out_expanded, self_expanded]
    symptom: values
    reason: takes an expanded tensor to write to, and gives a wrong result
  - op: [_addmm_activation, _compute_linear_combination, _log_softmax,
         _native_batch_norm_legit.no_stats, _slow_conv2d_forward, _softmax,
         _upsample_nearest_exact1d.default, _upsample_nearest_exact3d.default,
         adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool2d,
         adaptive_max_pool3d, avg_pool2d, avg_pool3d, binary_cross_entropy, bmm.default,
         col2im, cummax, cummin, diff, fractional_max_pool2d, fractional_max_pool3d, glu,
         histc, histogram.bin_ct, histogram.bins_tensor, im2col, linalg_matmul,
         linalg_matrix_power, linalg_solve_triangular, linear, log_sigmoid,
         log_sigmoid_forward, log_softmax.int, matmul, matrix_power,
         max_pool2d_with_indices, max_pool3d_with_indices, max_unpool2d, max_unpool3d,
         mean.dim, mm.default, mv, native_batch_norm, prod.dim_int, reflection_pad1d,
         reflection_pad2d, reflection_pad3d, replication_pad1d, replication_pad2d,
         replication_pad3d, slow_conv3d, slow_conv3d_forward, slow_conv_transpose2d,
         slow_conv_transpose3d, soft_margin_loss, softmax.int, sum.dim_IntList,
         thnn_conv2d, threshold, tril, triu, upsample_bicubic2d.default,
         upsample_linear1d.default, upsample_nearest1d.default, upsample_nearest3d.default,
         upsample_trilinear3d.default]
    check: overlap
    probe: [out_is_input, out_overlaps]
    symptom: values
    reason: does not notice that what it writes overlaps what it reads, and gives a wrong result
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional, addbmm,
         addmm.default, addmv, baddbmm.default]
    check: overlap
    probe: [out_is_input, out_overlaps, self_is_input, self_overlaps]
    symptom: values
    reason: does not notice that what it writes overlaps what it reads, and gives a wrong result
  - op: [masked_scatter]
    check: overlap
    probe: [self_is_input, self_overlaps]
    symptom: values
    reason: does not notice that what it writes overlaps what it reads, and gives a wrong result
  - op: [inverse, linalg_inv, linalg_inv_ex]
    check: overlap
    probe: out_is_input
    layout: transposed
    symptom: values
    reason: gives the identity in an `out` that is its column-major input
  - op: [_aminmax.default, _aminmax.dim, _linalg_slogdet, aminmax, linalg_lu, linalg_qr,
         linalg_slogdet, lu_unpack, qr, slogdet, std_mean.correction, var_mean.correction]
    check: overlap
    probe: out_twice
    symptom: accepts
    reason: takes one tensor as the `out` of two results, and loses one of them
  - op: [_add_relu.Tensor, add.Tensor, addcdiv, addcmul, arctan2, atan2, clamp.Tensor, clip.Tensor,
         div.Tensor, div.Tensor_mode, divide.Tensor, divide.Tensor_mode, floor_divide, fmod.Tensor,
         ge.Tensor, greater.Tensor, greater_equal.Tensor, gt.Tensor, heaviside, hypot, igamma,
         igammac, le.Tensor, lerp.Tensor, less.Tensor, less_equal.Tensor, logical_xor, lt.Tensor,
         mul.Tensor, multiply.Tensor, pow.Tensor_Tensor, remainder.Tensor, sub.Tensor,
         subtract.Tensor, true_divide.Tensor, xlogy.Tensor]
    check: overlap
    probe: self_column
    symptom: values
    reason: in place, reads a column of `self` that it has overwritten, as in `x -= x[:, :1]`
