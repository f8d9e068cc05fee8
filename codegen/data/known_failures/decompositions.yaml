known_failures:
  - op: add.Scalar
    check: decomposition
    probe: [core, inductor]
    choice: alpha
    symptom: raises
    reason: its decomposition has another signature than its schema
  - op: sub.Scalar
    check: decomposition
    probe: core
    choice: alpha
    symptom: raises
    reason: its decomposition has another signature than its schema
  - op: std_mean.dim
    check: decomposition
    probe: core
    choice: [keepdim, unbiased]
    symptom: raises
    reason: its decomposition has another signature than its schema
  - op: nll_loss
    check: decomposition
    probe: core
    size: empty
    symptom: raises
    reason: its decomposition has another signature than its schema
  - op: [hinge_embedding_loss, margin_ranking_loss, meshgrid.default]
    check: decomposition
    probe: core
    symptom: raises
    reason: its decomposition has another signature than its schema
  - op: nll_loss
    check: decomposition
    probe: core
    choice: reduction
    symptom: shape
    reason: its decomposition has another signature than its schema
  - op: nll_loss
    check: decomposition
    probe: core
    choice: reduction
    symptom: values
    reason: its decomposition has another signature than its schema
  - op: upsample_trilinear3d.default
    check: decomposition
    probe: core
    choice: [_by_factor, _parts]
    symptom: values
    reason: where a factor leaves a side as long as it was, its decomposition picks other pixels
  - op: [upsample_bilinear2d.vec, upsample_nearest2d.vec, upsample_trilinear3d.vec]
    check: decomposition
    probe: core
    choice: _parts
    symptom: values
    reason: where a factor leaves a side as long as it was, its decomposition picks other pixels
  - op: multilabel_margin_loss_forward
    check: decomposition
    probe: core
    symptom: values
    reason: its decomposition gives another loss
  - op: [elu_backward, hardswish_backward, hardtanh_backward]
    check: decomposition
    probe: core
    values: nonfinite
    size: large
    symptom: values
    reason: its decomposition treats NaN in another way
  - op: native_layer_norm
    check: decomposition
    probe: [core, inductor]
    size: empty
    symptom: values
    reason: its decomposition gives NaN for an empty input
  - op: native_group_norm
    check: decomposition
    probe: core
    size: empty
    symptom: values
    reason: its decomposition gives NaN for an empty input
  - op: embedding_dense_backward
    check: decomposition
    probe: [core, inductor]
    dtype: integer
    choice: scale_grad_by_freq
    symptom: values
    reason: its decomposition gives other integers
  - op: mse_loss_backward
    check: decomposition
    probe: core
    dtype: integer
    choice: reduction
    symptom: values
    reason: its decomposition gives other integers
  - op: mse_loss_backward
    check: decomposition
    probe: core
    dtype: integer
    values: big
    symptom: values
    reason: its decomposition gives other integers
  - op: smooth_l1_loss_backward
    check: decomposition
    probe: core
    dtype: integer
    symptom: values
    reason: its decomposition gives other integers
  - op: hardsigmoid_backward
    check: decomposition
    probe: core
    dtype: float64
    symptom: values
    reason: its decomposition gives other values
  - op: soft_margin_loss
    check: decomposition
    probe: core
    dtype: reduced
    values: big
    symptom: values
    reason: its decomposition gives other values
  - op: diagonal_scatter
    check: decomposition
    probe: core
    layout: expanded
    symptom: values
    reason: its decomposition gives other values
  - op: pdist
    check: decomposition
    probe: core
    values: shifted
    symptom: values
    reason: its decomposition gives other values
  - op: smooth_l1_loss_backward
    check: decomposition
    probe: core
    values: ties
    choice: beta
    symptom: values
    reason: its decomposition gives other values
  - op: native_layer_norm
    check: decomposition
    probe: [core, inductor]
    dtype: reduced
    choice: _parameters
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: native_layer_norm
    check: decomposition
    probe: [core, inductor]
    mixed: true
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [linspace.Scalar_Tensor, linspace.Tensor_Scalar, linspace.Tensor_Tensor]
    check: decomposition
    probe: core
    dtype: complex
    choice: device
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [_batch_norm_no_update, _native_batch_norm_legit.no_stats, native_batch_norm,
         native_group_norm, native_group_norm_backward]
    check: decomposition
    probe: core
    dtype: reduced
    choice: _parameters
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [_weight_norm_interface, alpha_dropout]
    check: decomposition
    probe: core
    dtype: reduced
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [_batch_norm_no_update, _native_batch_norm_legit.no_stats, binary_cross_entropy,
         binary_cross_entropy_backward, huber_loss, mish_backward, mse_loss_backward,
         native_batch_norm, native_group_norm, native_group_norm_backward, normal.Tensor_Tensor,
         rrelu_with_noise_backward, select_scatter, slice_scatter, smooth_l1_loss_backward,
         soft_margin_loss, soft_margin_loss_backward, threshold_backward]
    check: decomposition
    probe: core
    mixed: true
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: bucketize.Scalar
    check: decomposition
    probe: core
    size: empty
    choice: self
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [bucketize.Tensor, native_dropout]
    check: decomposition
    probe: core
    size: empty
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional]
    check: decomposition
    probe: core
    symptom: dtype
    reason: its decomposition gives another dtype
  - op: [multi_margin_loss, multilabel_margin_loss_forward]
    check: decomposition
    probe: core
    choice: [_batch, reduction]
    symptom: shape
    reason: its decomposition gives another shape
  - op: addmv
    check: decomposition
    probe: core
    size: empty
    choice: self
    symptom: shape
    reason: its decomposition gives another shape
  - op: pixel_unshuffle
    check: decomposition
    probe: core
    size: empty
    symptom: shape
    reason: its decomposition gives another shape
  - op: _scaled_dot_product_flash_attention_for_cpu
    check: decomposition
    probe: core
    symptom: shape
    reason: its decomposition gives another shape
  - op: _adaptive_avg_pool2d
    check: decomposition
    probe: core
    size: empty
    choice: output_size
    symptom: raises
    reason: its decomposition refuses a size of 0 or 1 that the kernel takes
  - op: mse_loss_backward
    check: decomposition
    probe: core
    size: empty
    choice: reduction
    symptom: raises
    reason: its decomposition refuses a size of 0 or 1 that the kernel takes
  - op: [affine_grid_generator, max_pool2d_with_indices, max_pool3d_with_indices,
         native_group_norm_backward]
    check: decomposition
    probe: core
    size: empty
    symptom: raises
    reason: its decomposition refuses a size of 0 or 1 that the kernel takes
  - op: [_batch_norm_with_update_functional, _native_batch_norm_legit_functional]
    check: decomposition
    probe: core
    size: one
    symptom: raises
    reason: its decomposition refuses a size of 0 or 1 that the kernel takes
  - op: view_copy.default
    check: decomposition
    probe: [core, inductor]
    layout: channels_last
    size: rank
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: view_copy.default
    check: decomposition
    probe: [core, inductor]
    layout: [expanded, gaps, padded, transposed]
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: view_copy.dtype
    check: decomposition
    probe: core
    dtype: complex
    layout: conjugate
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: native_batch_norm
    check: decomposition
    probe: core
    layout: expanded
    choice: _tracked
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: [alpha_dropout, uniform]
    check: decomposition
    probe: core
    layout: expanded
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: native_group_norm_backward
    check: decomposition
    probe: core
    layout: [gaps, padded, transposed]
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: [_native_batch_norm_legit_no_training, view_copy.dtype]
    check: decomposition
    probe: core
    layout: negative
    symptom: raises
    reason: its decomposition refuses a layout that the kernel takes
  - op: index_add
    check: decomposition
    probe: [core, inductor]
    dtype: integer
    choice: alpha
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: [_batch_norm_no_update, _batch_norm_with_update_functional]
    check: decomposition
    probe: core
    choice: [bias, weight]
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: normal.Tensor_float
    check: decomposition
    probe: core
    dtype: complex
    choice: std
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: [logspace.Scalar_Tensor, logspace.Tensor_Scalar, logspace.Tensor_Tensor, nan_to_num,
         native_dropout]
    check: decomposition
    probe: core
    dtype: complex
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: [tril_indices, triu_indices]
    check: decomposition
    probe: core
    dtype: integer
    choice: dtype
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: addcmul
    check: decomposition
    probe: core
    dtype: integer
    choice: value
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: [affine_grid_generator, geometric]
    check: decomposition
    probe: core
    dtype: integer
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: lstm.input
    check: decomposition
    probe: core
    dtype: reduced
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: [index_fill.int_Scalar, index_fill.int_Tensor, linspace.Scalar_Tensor,
         linspace.Tensor_Scalar, linspace.Tensor_Tensor]
    check: decomposition
    probe: core
    symptom: raises
    reason: its decomposition refuses arguments that the kernel takes
  - op: arange.start_step
    check: decomposition
    probe: core
    dtype: integer
    choice: step
    symptom: raises
    reason: truncates a fractional step to 0 for an integer dtype, and then refuses it
