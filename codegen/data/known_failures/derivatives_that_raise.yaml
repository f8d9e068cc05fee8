known_failures:
  - op: _native_batch_norm_legit_functional
    check: gradient
    probe: reverse
    size: empty
    choice: training
    symptom: crash
    reason: its backward pass crashes on an empty input
  - op: [_batch_norm_no_update, _native_batch_norm_legit_no_training, _pdist_forward,
         native_batch_norm, pdist]
    check: gradient
    probe: reverse
    size: empty
    symptom: crash
    reason: its backward pass crashes on an empty input
  - op: [_pdist_forward, pdist]
    check: gradient
    probe: wider
    dtype: float64
    size: empty
    choice: p
    symptom: crash
    reason: its backward pass crashes on an empty input
  - op: [logcumsumexp, native_dropout]
    check: gradient
    probe: [forward, forward_reverse]
    size: empty
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: slow_conv_dilated3d
    check: gradient
    probe: reverse
    size: [empty, one]
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: instance_norm
    check: gradient
    probe: reverse
    size: empty
    choice: _tracked
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: addmv
    check: gradient
    probe: reverse
    size: empty
    choice: self
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: [_adaptive_avg_pool2d, adaptive_avg_pool1d, adaptive_avg_pool2d, channel_shuffle,
         embedding_backward, embedding_dense_backward, mkldnn_convolution, pixel_shuffle,
         pixel_unshuffle, slow_conv_dilated2d]
    check: gradient
    probe: reverse
    size: empty
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: slow_conv_dilated2d
    check: gradient
    probe: reverse
    size: one
    choice: _window
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: cov
    check: gradient
    probe: reverse
    size: one
    choice: aweights
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: [_convolution.default, _convolution.deprecated, _convolution_mode, conv1d.default,
         conv1d.padding, conv2d.default, conv2d.padding, conv3d.default, conv3d.padding,
         convolution, embedding]
    check: gradient
    probe: reverse_reverse
    size: empty
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: [conv_transpose1d, conv_transpose2d.input, conv_transpose3d.input]
    check: gradient
    probe: reverse_reverse
    size: one
    symptom: raises
    reason: differentiating it raises for a size of 0 or 1
  - op: [stft.center, stft.default]
    check: gradient
    probe: incoming
    choice: return_complex
    symptom: raises
    reason: its backward pass refuses an incoming gradient that is not contiguous
  - op: [view_as_real, view_as_real_copy]
    check: gradient
    probe: incoming
    dtype: complex
    symptom: raises
    reason: its backward pass refuses an incoming gradient that is not contiguous
  - op: [_grouped_mm, conv_tbc]
    check: gradient
    probe: incoming
    symptom: raises
    reason: its backward pass refuses an incoming gradient that is not contiguous
  - op: view_as_real_copy
    check: gradient
    probe: [forward, forward_reverse]
    dtype: complex
    layout: conjugate
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: view_copy.default
    check: gradient
    probe: forward
    layout: channels_last
    size: rank
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [group_norm, native_group_norm]
    check: gradient
    probe: forward
    layout: channels_last
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: view_copy.default
    check: gradient
    probe: forward
    layout: [gaps, padded, transposed]
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [nll_loss2d, nll_loss2d_forward]
    check: gradient
    probe: reverse
    layout: [channels_last, transposed]
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [_slow_conv2d_forward, thnn_conv2d]
    check: gradient
    probe: reverse
    layout: channels_last
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [_weight_norm_interface, adaptive_max_pool2d_backward, as_strided_scatter,
         max_pool2d_with_indices_backward, max_pool3d_with_indices_backward, max_unpool2d,
         max_unpool3d]
    check: gradient
    probe: reverse
    layout: [gaps, padded, transposed]
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: slow_conv_transpose2d
    check: gradient
    probe: reverse
    layout: [gaps, transposed]
    choice: _batch
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: _embedding_bag
    check: gradient
    probe: reverse
    layout: gaps
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: nll_loss_nd
    check: gradient
    probe: reverse
    layout: transposed
    choice: _extent
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [adaptive_max_pool3d_backward, fractional_max_pool2d_backward,
         fractional_max_pool3d_backward]
    check: gradient
    probe: reverse
    layout: transposed
    symptom: raises
    reason: differentiating it raises for a layout that it takes
  - op: [mse_loss, smooth_l1_loss]
    check: gradient
    probe: [forward, forward_reverse]
    mixed: true
    symptom: raises
    reason: differentiating it raises for a mixture of dtypes that it takes
  - op: [addr, huber_loss]
    check: gradient
    probe: [reverse, wider]
    mixed: true
    symptom: raises
    reason: differentiating it raises for a mixture of dtypes that it takes
  - op: addcdiv
    check: gradient
    probe: reverse
    mixed: true
    symptom: raises
    reason: differentiating it raises for a mixture of dtypes that it takes
  - op: [slow_conv_dilated2d, slow_conv_dilated3d, slow_conv_transpose3d]
    check: gradient
    probe: reverse
    choice: _batch
    symptom: raises
    reason: differentiating it raises for a bias with no weight
  - op: [_batch_norm_no_update, _batch_norm_with_update_functional, group_norm,
         native_batch_norm_backward, native_group_norm, native_layer_norm_backward]
    check: gradient
    probe: reverse
    choice: weight
    symptom: raises
    reason: differentiating it raises for a bias with no weight
  - op: [_batch_norm_impl_index, _native_batch_norm_legit.no_stats,
         _native_batch_norm_legit_functional, _native_batch_norm_legit_no_training, batch_norm,
         instance_norm, layer_norm, native_batch_norm, native_layer_norm]
    check: gradient
    probe: reverse_reverse
    choice: weight
    symptom: raises
    reason: differentiating it raises for a bias with no weight
  - op: [prod.default, prod.dim_int]
    check: gradient
    probe: forward_forward
    dtype: complex
    choice: dtype
    symptom: raises
    reason: differentiating it raises where `dtype` makes a real input complex
  - op: [cumprod, mean.default, mean.dim, prod.default, prod.dim_int, sum.default, sum.dim_IntList]
    check: gradient
    probe: reverse
    choice: dtype
    symptom: raises
    reason: differentiating it raises where `dtype` makes a real input complex
  - op: [scatter.src, scatter_add, scatter_reduce.two]
    check: gradient
    probe: reverse
    choice: src
    symptom: raises
    reason: its backward pass raises where `src` is larger than `index`
  - op: index_fill.int_Tensor
    check: gradient
    probe: reverse
    symptom: raises
    reason: its backward pass raises for a negative index
  - op: _foreach_pow.ScalarAndTensor
    check: gradient
    probe: reverse
    choice: self
    symptom: raises
    reason: its backward pass mixes up a list with a tensor
  - op: [_foreach_add.Tensor, _foreach_addcdiv.Scalar, _foreach_addcdiv.ScalarList,
         _foreach_div.Tensor, _foreach_mul.Tensor]
    check: gradient
    probe: reverse
    symptom: raises
    reason: its backward pass mixes up a list with a tensor
  - op: linalg_cond.default
    check: gradient
    probe: reverse
    choice: p
    symptom: raises
    reason: writes in place to what its backward pass needs
  - op: [linalg_cond.p_str, vander]
    check: gradient
    probe: reverse
    symptom: raises
    reason: writes in place to what its backward pass needs
  - op: mse_loss_backward
    check: gradient
    probe: forward_alone
    choice: reduction
    symptom: raises
    reason: writes in place to a tangent that is zero
  - op: _index_put_impl
    check: gradient
    probe: forward_alone
    symptom: raises
    reason: writes in place to a tangent that is zero
  - op: _unsafe_index_put
    check: gradient
    probe: reverse
    choice: [_repeating, _unique]
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: narrow_copy
    check: gradient
    probe: reverse
    choice: _start
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: [slow_conv_dilated2d, slow_conv_dilated3d]
    check: gradient
    probe: reverse
    choice: _window
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: _linalg_svd
    check: gradient
    probe: reverse
    choice: compute_uv
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: _masked_softmax
    check: gradient
    probe: reverse
    choice: mask_type
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: dist
    check: gradient
    probe: reverse
    choice: p
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: pow.Scalar
    check: gradient
    probe: reverse
    choice: self
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: lu_unpack
    check: gradient
    probe: reverse
    choice: unpack_data
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: _slow_conv2d_backward.grad_input
    check: gradient
    probe: reverse
    symptom: raises
    reason: differentiating it raises for arguments that it takes
  - op: _prelu_kernel_backward
    check: gradient
    probe: reverse_alone
    arguments: broadcast
    symptom: raises
    reason: differentiating it raises for arguments that it takes
