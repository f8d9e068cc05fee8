# Normalisation layers. `_parameters` is the dtype of weights and statistics, which stay in float32
# under mixed precision.
define:
  aten_saved(results, input): "[cast(results[1], input.dtype), cast(results[2], input.dtype)]"

ops:
  "*batch_norm*, instance_norm":
    sizes:
      N: {large: 5, max: 67}
      H: {small: 2, large: 3, max: 8}
    args:
      _shape: "[N, CH, *one_of([H, W], [], [W], [2, H, W])]"
      _parameters: one_of(DTYPE, float32)
      input: rand(_shape)
      grad_out: like(input)
      grad_output: like(input)
      # An infinite weight gives NaN or infinity, by the order of the arithmetic.
      weight: one_of(rand([CH], -3, 3, dtype=_parameters), None)
      bias: one_of(rand([CH], dtype=_parameters), None)
      _tracked: True
      running_mean: rand([CH], dtype=_parameters) if _tracked else None
      running_var: rand([CH], 0.25, 3, dtype=_parameters) if _tracked else None
      momentum: one_of(0.1, 0.75)
      exponential_average_factor: one_of(0.1, 0.75)
      # With a variance of 0, a smaller eps magnifies the rounding of x - mean past float32's.
      eps: one_of(1.0e-3, 0.1)
      epsilon: eps
      cudnn_enabled: True
  batch_norm, native_batch_norm, _batch_norm_impl_index:
    cases:
      - {training: False}
      - {training: True, _tracked: "one_of(False, True)"}
  _native_batch_norm_legit_functional, _native_batch_norm_legit_no_training, _batch_norm_with_update_functional:
    args:
      running_mean: rand([CH], dtype=_parameters)
      running_var: rand([CH], 0.25, 3, dtype=_parameters)
  _native_batch_norm_legit_functional, _batch_norm_with_update_functional:
    exempt:
      twice: its other forms write to the running statistics
  _native_batch_norm_legit.no_stats:
    args: {training: True}
  # A device saves statistics in the dtype that it sums in, and in evaluation may save none.
  native_batch_norm, _native_batch_norm_legit.no_stats:
    across_devices: "[result[0], aten_saved(result, input) if training else []]"
  _native_batch_norm_legit_functional:
    across_devices: "[result[0], aten_saved(result, input) if training else [], result[3:]]"
  _batch_norm_with_update_functional:
    across_devices: "[result[0], aten_saved(result, input), result[4:]]"
  _native_batch_norm_legit_no_training, _batch_norm_no_update, _batch_norm_impl_index:
    across_devices: result[0]
  native_layer_norm, native_group_norm:
    across_devices: "[result[0], aten_saved(result, input)]"
  batch_norm_update_stats:
    across_devices: ["cast(result[0], input.dtype)", "cast(result[1], input.dtype)"]
    args:
      _tracked: one_of(False, True)
  instance_norm:
    args:
      _shape: "[N, CH, *one_of([H, W], [W], [2, H, W])]"
      use_input_stats: one_of(True, False)
      _tracked: one_of(False, True) if use_input_stats else True

  native_batch_norm_backward, batch_norm_backward, _batch_norm_impl_index_backward:
    args:
      _forward: aten._native_batch_norm_legit.no_stats(input, weight, None, True, 0.1, eps)
      weight: rand([CH], dtype=_parameters)
      save_mean: _forward[1]
      save_invstd: _forward[2]
      save_var: _forward[2]
      save_var_transform: _forward[2]
      impl_index: 0
      reserve: randint([0], 0, 1, dtype=uint8)
      reservedSpace: randint([0], 0, 1, dtype=uint8)
  native_batch_norm_backward:
    args:
      weight: one_of(rand([CH], dtype=_parameters), None)

  quantized_batch_norm:
    args:
      input: quantized([N, CH, H, W], one_of(quint8, qint8))
      weight: rand([CH], -2, 2, dtype=float32)
      bias: rand([CH], -2, 2, dtype=float32)
      mean: rand([CH], -1, 1, dtype=float32)
      var: rand([CH], 0.25, 3, dtype=float32)
      output_scale: one_of(0.1, 0.02)
      output_zero_point: one_of(64, 0)

  # The steps of a batch norm that is shared between GPUs.
  ? batch_norm_stats, batch_norm_elemt, batch_norm_gather_stats, batch_norm_gather_stats_with_counts,
    batch_norm_backward_reduce, batch_norm_backward_elemt
  : dtypes: [float32, float64]
    sizes:
      N: {small: 3, large: 5, min: 1}
      CH: {min: 1}
      H: {small: 2, large: 3, min: 1, max: 8}
      W: {min: 1}
    args:
      _parameters: DTYPE
      mean: rand([CH])
      invstd: rand([CH], 0.25, 3)
      sum_dy: rand([CH])
      sum_dy_xmu: rand([CH])
  batch_norm_backward_reduce:
    args:
      weight: rand([CH])
      input_g: one_of(True, False)
      weight_g: one_of(True, False)
      bias_g: one_of(True, False)
  batch_norm_backward_elemt:
    args:
      count: randint([2], 4, 40, dtype=int32)
  batch_norm_gather_stats, batch_norm_gather_stats_with_counts:
    args:
      _tracked: False
      mean: rand([3, CH])
      invstd: rand([3, CH], 0.25, 3)
      count: one_of(12, 5)
      counts: tensor([12, 7, 9])
  cudnn_batch_norm, cudnn_batch_norm_backward:
    dtypes: [float32, float64]
    args:
      _parameters: DTYPE
      weight: rand([CH])
      bias: rand([CH])
      training: one_of(False, True)
      _tracked: False if training else True
  cudnn_batch_norm:
    compare: result[:3]
  cudnn_batch_norm_backward:
    args:
      _tracked: False
      _forward: aten.cudnn_batch_norm(input, weight, bias, None, None, True, 0.1, epsilon)
      save_mean: _forward[1]
      save_var: _forward[2]
      reserveSpace: _forward[3]
  miopen_batch_norm, miopen_batch_norm_backward:
    skip: needs MIOpen

  ? layer_norm, native_layer_norm, native_layer_norm_backward, rms_norm, _fused_rms_norm,
    _fused_rms_norm_backward
  : args:
      normalized_shape: one_of([M], [2, M])
      _parameters: one_of(DTYPE, float32)
      input: rand([*one_of([N], [], [2, 3, N]), *normalized_shape])
      grad_out: like(input)
      weight: one_of(rand(normalized_shape, dtype=_parameters), None)
      bias: one_of(rand(normalized_shape, dtype=_parameters), None)
  native_layer_norm_backward:
    args:
      _forward: aten.native_layer_norm(input, normalized_shape, weight, bias, 0.1)
      mean: _forward[1]
      rstd: _forward[2]
      # A gradient is asked for only of a parameter that is there.
      _wanted: one_of([True, True, True], [True, False, False], [False, True, False], [False, False, True])
      output_mask: "[_wanted[0], _wanted[1] if weight != None else False, _wanted[2] if bias != None else False]"
  _fused_rms_norm_backward:
    args:
      weight: rand(normalized_shape)
      rstd: aten._fused_rms_norm(input, normalized_shape, weight, 0.1)[1]

  group_norm, native_group_norm, native_group_norm_backward:
    sizes:
      CH: {large: 5}
      H: {small: 2, large: 3, max: 8}
    args:
      _groups: one_of(2, 1, 3)
      num_groups: _groups
      group: _groups
      eps: one_of(1.0e-3, 0.1)
      _extent: one_of([H, W], [], [W], [2, H, W])
      N: NB
      C: _groups * CH
      HxW: prod(_extent)
      _parameters: one_of(DTYPE, float32)
      input: rand([NB, C, *_extent])
      grad_out: like(input)
      weight: one_of(rand([C], dtype=_parameters), None)
      bias: one_of(rand([C], dtype=_parameters), None)
      cudnn_enabled: True
  native_group_norm_backward:
    args:
      _forward: aten.native_group_norm(input, weight, None, N, C, HxW, group, 0.1)
      mean: _forward[1]
      rstd: _forward[2]
      _wanted: one_of([True, True, True], [True, False, False], [False, True, False], [False, False, True])
      output_mask: _wanted if weight != None else [True, False, False]

  # The fused kernels take the first or the last dimension.
  _weight_norm, _weight_norm_*:
    args:
      dim: one_of(0, 2)
      _lengths: "[N, 1, 1] if dim == 0 else [1, 1, M] if dim == 2 else [1, 2, 1]"
      v: rand([N, 2, M])
      g: rand(_lengths)
      saved_v: rand([N, 2, M])
      saved_g: rand(_lengths)
      grad_w: like(saved_v)
      saved_norms: aten._weight_norm_interface(saved_v, saved_g, dim)[1]
  _weight_norm:
    args:
      dim: one_of(0, 2, 1)
