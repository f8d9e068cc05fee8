known_failures:
  - op: [_ctc_loss.Tensor, _ctc_loss.default, ctc_loss.IntList, ctc_loss.Tensor]
    check: gradient
    probe: reverse
    symptom: values
    reason: its gradient is that by the logits of a softmax, and not by `log_probs`
  - op: ldexp.Tensor
    check: gradient
    probe: reverse
    mixed: true
    symptom: values
    reason: its gradient is 0 for a negative integer exponent
  - op: cholesky_inverse
    check: gradient
    probe: reverse
    dtype: complex
    symptom: values
    reason: its gradient lacks a conjugation
  - op: cholesky_inverse
    check: gradient
    probe: [forward, forward_reverse]
    symptom: values
    reason: its tangent has the factors in the wrong order
  - op: cholesky_solve
    check: gradient
    probe: [forward, forward_reverse]
    choice: self
    symptom: values
    reason: its tangent is wrong where a square right side is broadcast over a batch of that length
  - op: logcumsumexp
    check: gradient
    probe: [forward, forward_reverse]
    values: extreme
    symptom: values
    reason: the tangent of an early element is lost before a far larger one
  - op: linalg_pinv.atol_rtol_float
    check: gradient
    probe: [forward, forward_reverse, reverse]
    symptom: values
    reason: its derivative takes the singular values that are cut off for zeros
  - op: linalg_pinv.atol_rtol_tensor
    check: gradient
    probe: [forward, incoming, reverse, reverse_reverse]
    symptom: values
    reason: its derivative takes the singular values that are cut off for zeros
  - op: [linalg_pinv.default, linalg_pinv.rcond_tensor, pinverse]
    check: gradient
    probe: [forward, reverse]
    symptom: values
    reason: its derivative takes the singular values that are cut off for zeros
  - op: triangular_solve
    check: gradient
    probe: [forward, forward_reverse]
    symptom: values
    reason: its tangent reads the triangle that the op ignores
  - op: triangular_solve
    check: gradient
    probe: forward_forward
    arguments: zero
    symptom: values
    reason: its tangent reads the triangle that the op ignores
  - op: [_foreach_maximum.Scalar, _foreach_maximum.ScalarList, _foreach_minimum.Scalar,
         _foreach_minimum.ScalarList]
    check: gradient
    probe: forward
    symptom: values
    reason: its tangent is the scalar itself
  - op: scatter_reduce.two
    check: gradient
    probe: [forward, forward_reverse]
    choice: reduce
    symptom: values
    reason: its tangent is wrong for a product
  - op: [_upsample_bicubic2d_aa.default, _upsample_bicubic2d_aa_backward,
         _upsample_bilinear2d_aa.default, _upsample_bilinear2d_aa_backward,
         _upsample_lanczos2d_aa.default, _upsample_lanczos2d_aa_backward]
    check: gradient
    probe: reverse
    choice: [_by_factor, _quarters]
    symptom: values
    reason: with antialiasing, its backward kernel weighs the pixels in another way
  - op: [_upsample_bicubic2d_aa.default, _upsample_bicubic2d_aa_backward,
         _upsample_bilinear2d_aa.default, _upsample_bilinear2d_aa_backward,
         _upsample_lanczos2d_aa.default, _upsample_lanczos2d_aa_backward]
    check: gradient
    probe: reverse
    size: one
    symptom: values
    reason: with antialiasing, its backward kernel weighs the pixels in another way
  - op: [_upsample_bicubic2d_aa.vec, _upsample_bilinear2d_aa.vec, _upsample_lanczos2d_aa.vec]
    check: gradient
    probe: reverse
    symptom: values
    reason: with antialiasing, its backward kernel weighs the pixels in another way
  - op: [upsample_bicubic2d_backward, upsample_nearest1d_backward, upsample_nearest3d.default,
         upsample_nearest3d_backward]
    check: gradient
    probe: reverse
    choice: [_by_factor, _parts]
    symptom: values
    reason: where a factor leaves a side as long as it was, the forward and backward kernels pick other pixels
  - op: [upsample_bicubic2d.vec, upsample_nearest1d.vec]
    check: gradient
    probe: reverse
    choice: _parts
    symptom: values
    reason: where a factor leaves a side as long as it was, the forward and backward kernels pick other pixels
  - op: upsample_nearest3d.vec
    check: gradient
    probe: reverse
    symptom: values
    reason: where a factor leaves a side as long as it was, the forward and backward kernels pick other pixels
  - op: [_linalg_det, det, linalg_det]
    check: gradient
    probe: reverse
    arguments: singular
    symptom: values
    reason: its gradient is wrong for a singular matrix
  - op: as_strided_scatter
    check: gradient
    probe: reverse
    symptom: values
    reason: its gradient of `self` is not the rest of the incoming one
  - op: native_dropout
    check: gradient
    probe: reverse
    choice: train
    symptom: values
    reason: scales its gradient even where it is not training
  - op: rrelu_with_noise_functional
    check: gradient
    probe: reverse
    symptom: values
    reason: its gradient uses the noise that was given, and not that which was drawn
  - op: narrow_copy
    check: gradient
    probe: reverse
    size: one
    choice: [_start, dim]
    symptom: values
    reason: its gradient is misplaced for a negative start
  - op: native_group_norm
    check: gradient
    probe: reverse_alone
    symptom: values
    reason: its mean and rstd require a gradient, but pass none back
  - op: cumprod
    check: gradient
    probe: reverse
    dtype: complex
    choice: dtype
    symptom: values
    reason: its gradient is wrong where `dtype` makes a complex input real
  - op: renorm
    check: gradient
    probe: reverse
    arguments: zero
    choice: maxnorm
    symptom: values
    reason: passes a gradient through where `maxnorm` is 0
  - op: instance_norm
    check: gradient
    probe: incoming
    size: one
    symptom: values
    reason: its gradient is wrong for a strided incoming one where a size is 1
  - op: [sinc, special_sinc]
    check: gradient
    probe: wider
    dtype: reduced
    size: large
    symptom: values
    reason: its gradient cancels to nothing near 0 in 16 bits
  - op: renorm
    check: gradient
    probe: wider
    dtype: complex
    choice: p
    symptom: values
    reason: a gradient that its dtype can hold is lost on the way
  - op: addcdiv
    check: gradient
    probe: wider
    dtype: reduced
    size: large
    symptom: values
    reason: a gradient that its dtype can hold is lost on the way
  - op: [_slow_conv2d_backward.output_mask, _slow_conv2d_forward, thnn_conv2d]
    check: gradient
    probe: reverse
    layout: [channels_last, gaps, padded, transposed]
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: _scaled_dot_product_flash_attention_for_cpu
    check: gradient
    probe: reverse
    layout: [channels_last, gaps, transposed]
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: _masked_softmax
    check: gradient
    probe: reverse
    layout: [channels_last, transposed]
    size: large
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: [adaptive_max_pool3d_backward, fractional_max_pool2d_backward,
         fractional_max_pool3d_backward]
    check: gradient
    probe: reverse
    layout: channels_last
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: mkldnn_rnn_layer
    check: gradient
    probe: reverse
    layout: [gaps, padded, transposed]
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: native_layer_norm_backward
    check: gradient
    probe: reverse
    layout: [gaps, padded]
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: [mkldnn_convolution, native_group_norm]
    check: gradient
    probe: reverse
    layout: gaps
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: max_pool1d
    check: gradient
    probe: reverse
    layout: negative
    symptom: values
    reason: its gradient is wrong for an input that is not contiguous
  - op: triplet_margin_loss
    check: gradient
    probe: forward_forward
    size: empty
    choice: p
    symptom: values
    reason: its derivative is wrong or NaN beside an empty dimension
  - op: [block_diag, group_norm, linalg_lstsq, slow_conv_dilated2d, slow_conv_dilated3d]
    check: gradient
    probe: reverse
    size: empty
    symptom: values
    reason: its derivative is wrong or NaN beside an empty dimension
  - op: _euclidean_dist
    check: gradient
    probe: reverse_reverse
    size: empty
    symptom: values
    reason: its derivative is wrong or NaN beside an empty dimension
  - op: [float_power.Scalar, pow.Scalar]
    check: gradient
    probe: forward
    dtype: complex
    choice: self
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
  - op: binary_cross_entropy
    check: gradient
    probe: [forward_alone, reverse_alone]
    choice: self
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
  - op: [special_xlogy.self_scalar, xlogy.Scalar_Self]
    check: gradient
    probe: reverse
    arguments: zero
    choice: self
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
  - op: reflection_pad3d
    check: gradient
    probe: reverse
    choice: _amounts
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
  - op: [std.correction, std.dim, std_mean.correction, std_mean.dim, var.correction, var.dim,
         var_mean.correction, var_mean.dim]
    check: gradient
    probe: reverse
    choice: dim
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
  - op: [special_xlog1py.self_scalar, special_xlogy.self_scalar, xlogy.Scalar_Self]
    check: gradient
    probe: reverse
    values: ties
    choice: self
    symptom: values
    reason: its derivative is NaN at a point where it is smooth
