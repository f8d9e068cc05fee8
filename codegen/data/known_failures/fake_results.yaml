known_failures:
  - op: _native_batch_norm_legit_functional
    check: fake
    probe: meta
    choice: training
    symptom: shape
    reason: on the meta device a result that the CPU leaves empty has elements
  - op: [_batch_norm_no_update, _embedding_bag, _embedding_bag_forward_only,
         _native_batch_norm_legit_no_training, native_batch_norm]
    check: fake
    probe: meta
    symptom: shape
    reason: on the meta device a result that the CPU leaves empty has elements
  - op: one_hot
    check: fake
    probe: outline
    dtype: integer
    layout: transposed
    choice: num_classes
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [_batch_norm_impl_index_backward, batch_norm_backward, native_batch_norm_backward]
    check: fake
    probe: outline
    layout: [channels_last, transposed]
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [_foreach_pow.ScalarAndTensor, _log_softmax_backward_data, _standard_gamma,
         binary_cross_entropy, binary_cross_entropy_backward, copysign.Tensor, div.Tensor_mode,
         divide.Tensor_mode, elu_backward, fft_fftshift, fft_ifftshift, float_power.Scalar,
         floor_divide.default, hardsigmoid_backward, hardswish_backward, hardtanh_backward,
         huber_loss_backward, isin.Tensor_Scalar, isin.Tensor_Tensor, log_sigmoid,
         log_sigmoid_forward, logit_backward, masked_select_backward, mse_loss_backward,
         normal.Tensor_Tensor, normal.float_Tensor, poisson, pow.Scalar, roll, rrelu,
         rrelu_with_noise_backward, smooth_l1_loss_backward, softplus_backward,
         special_xlog1py.default, special_xlogy.default, xlogy.Tensor]
    check: fake
    probe: outline
    layout: channels_last
    size: rank
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [_upsample_lanczos2d_aa_backward, channel_shuffle, max_unpool2d, native_channel_shuffle,
         native_group_norm_backward, reflection_pad2d_backward, reflection_pad3d,
         reflection_pad3d_backward, replication_pad2d_backward, replication_pad3d,
         replication_pad3d_backward, slow_conv_transpose2d]
    check: fake
    probe: outline
    layout: channels_last
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [nll_loss2d, nll_loss2d_forward]
    check: fake
    probe: outline
    layout: transposed
    choice: reduction
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [_batch_norm_impl_index, _batch_norm_no_update, _batch_norm_with_update_functional,
         _foreach_pow.ScalarAndTensor, _log_softmax_backward_data,
         _native_batch_norm_legit.no_stats, _native_batch_norm_legit_functional,
         _native_batch_norm_legit_no_training, _standard_gamma, _transformer_encoder_layer_fwd,
         _weight_norm_interface, batch_norm, binary_cross_entropy, binary_cross_entropy_backward,
         copysign.Tensor, div.Tensor_mode, divide.Tensor_mode, elu_backward, float_power.Scalar,
         floor_divide.default, hardsigmoid_backward, hardswish_backward, hardtanh_backward,
         huber_loss_backward, isin.Tensor_Scalar, isin.Tensor_Tensor, log_sigmoid,
         log_sigmoid_forward, logit_backward, masked_select_backward, max_pool1d, mse_loss_backward,
         native_batch_norm, native_dropout_backward, native_layer_norm_backward,
         normal.Tensor_Tensor, normal.float_Tensor, poisson, pow.Scalar, rrelu,
         rrelu_with_noise_backward, smooth_l1_loss_backward, softplus_backward,
         special_xlog1py.default, special_xlogy.default, xlogy.Tensor]
    check: fake
    probe: outline
    layout: transposed
    symptom: strides
    reason: its fake kernel predicts other strides
  - op: [_batch_norm_impl_index, _batch_norm_no_update, _native_batch_norm_legit.no_stats,
         _native_batch_norm_legit_no_training, native_batch_norm, native_group_norm,
         native_group_norm_backward, native_layer_norm]
    check: fake
    probe: outline
    dtype: reduced
    choice: _parameters
    symptom: dtype
    reason: with mixed dtypes its fake kernel predicts another dtype
  - op: [_batch_norm_impl_index, _batch_norm_no_update, _native_batch_norm_legit.no_stats,
         _native_batch_norm_legit_no_training, binary_cross_entropy, binary_cross_entropy_backward,
         huber_loss, mish_backward, mse_loss_backward, native_batch_norm, native_group_norm,
         native_group_norm_backward, native_layer_norm, normal.Tensor_Tensor,
         rrelu_with_noise_backward, smooth_l1_loss_backward, soft_margin_loss,
         soft_margin_loss_backward, threshold_backward]
    check: fake
    probe: outline
    mixed: true
    symptom: dtype
    reason: with mixed dtypes its fake kernel predicts another dtype
  - op: convolution_backward
    check: fake
    probe: outline
    choice: output_mask
    symptom: dtype
    reason: its fake kernel leaves out a result that the real one gives
  - op: [linspace.Scalar_Tensor, linspace.Tensor_Scalar, linspace.Tensor_Tensor,
         logspace.Scalar_Tensor, logspace.Tensor_Scalar, logspace.Tensor_Tensor]
    check: fake
    probe: outline
    dtype: complex
    symptom: dtype
    reason: its fake kernel predicts another dtype
  - op: _weight_norm_interface
    check: fake
    probe: outline
    dtype: reduced
    symptom: dtype
    reason: its fake kernel predicts another dtype
  - op: [bincount, native_dropout]
    check: fake
    probe: outline
    size: empty
    symptom: dtype
    reason: its fake kernel predicts another dtype
  - op: _pack_padded_sequence
    check: fake
    probe: outline
    size: one
    symptom: dtype
    reason: its fake kernel predicts another dtype
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional]
    check: fake
    probe: outline
    symptom: dtype
    reason: its fake kernel predicts another dtype
  - op: [multi_margin_loss, multilabel_margin_loss, multilabel_margin_loss_forward]
    check: fake
    probe: outline
    choice: [_batch, reduction]
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: [nansum, unique_consecutive]
    check: fake
    probe: outline
    choice: dim
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: [_embedding_bag_forward_only, embedding_bag.default, embedding_bag.padding_idx]
    check: fake
    probe: outline
    choice: include_last_offset
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: embedding_bag.padding_idx
    check: fake
    probe: outline
    dtype: reduced
    choice: padding_idx
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: [_embedding_bag, _embedding_bag_forward_only, embedding_bag.default]
    check: fake
    probe: outline
    dtype: reduced
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: slow_conv_transpose2d
    check: fake
    probe: outline
    layout: [expanded, gaps, transposed]
    choice: _batch
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: addmv
    check: fake
    probe: outline
    size: empty
    choice: self
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: pixel_unshuffle
    check: fake
    probe: outline
    size: empty
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: _pack_padded_sequence
    check: fake
    probe: outline
    symptom: shape
    reason: its fake kernel predicts another shape
  - op: _pack_padded_sequence_backward
    check: fake
    probe: symbolic
    symptom: crash
    reason: reads the data of a fake tensor
  - op: fractional_max_pool2d
    check: fake
    probe: outline
    size: empty
    choice: _batch
    symptom: raises
    reason: its fake kernel refuses a size of 0 or 1 that the real one takes
  - op: norm.ScalarOpt_dim
    check: fake
    probe: outline
    size: empty
    choice: p
    symptom: raises
    reason: its fake kernel refuses a size of 0 or 1 that the real one takes
  - op: mse_loss_backward
    check: fake
    probe: outline
    size: empty
    choice: reduction
    symptom: raises
    reason: its fake kernel refuses a size of 0 or 1 that the real one takes
  - op: [affine_grid_generator, native_channel_shuffle, native_group_norm_backward]
    check: fake
    probe: outline
    size: empty
    symptom: raises
    reason: its fake kernel refuses a size of 0 or 1 that the real one takes
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional, conv_transpose1d]
    check: fake
    probe: outline
    size: one
    symptom: raises
    reason: its fake kernel refuses a size of 0 or 1 that the real one takes
  - op: native_batch_norm
    check: fake
    probe: outline
    layout: expanded
    choice: _tracked
    symptom: raises
    reason: its fake kernel refuses a layout that the real one takes
  - op: [native_channel_shuffle, native_group_norm_backward]
    check: fake
    probe: outline
    layout: [gaps, padded, transposed]
    symptom: raises
    reason: its fake kernel refuses a layout that the real one takes
  - op: [_batch_norm_no_update, _batch_norm_with_update_functional]
    check: fake
    probe: outline
    choice: [bias, weight]
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: [__lshift__.Scalar, __rshift__.Scalar]
    check: fake
    probe: outline
    dtype: bool
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: istft
    check: fake
    probe: outline
    dtype: complex
    choice: n_fft
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: normal.Tensor_float
    check: fake
    probe: outline
    dtype: complex
    choice: std
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: native_dropout
    check: fake
    probe: outline
    dtype: complex
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: index_add
    check: fake
    probe: outline
    dtype: integer
    choice: alpha
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: [_foreach_addcdiv.Tensor, _foreach_addcmul.Tensor, _grouped_mm,
         fake_quantize_per_tensor_affine.tensor_qparams, randint_like.Tensor_generator]
    check: fake
    probe: outline
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
  - op: choose_qparams_optimized
    check: fake
    probe: symbolic
    symptom: raises
    reason: its fake kernel refuses arguments that the real one takes
