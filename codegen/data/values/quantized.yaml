# Quantization, real and simulated. A channel is an index of `axis`.
define:
  channel_scales(count, dtype=float64): rand([count], 0.01, 0.2, dtype=dtype)
  quantized_by_channel(shape, axis, dtype=quint8): >-
    aten.quantize_per_channel(rand(shape, -3, 3, dtype=float32), channel_scales(shape[axis]),
                              randint([shape[axis]], 0, 100), axis, dtype)

ops:
  quantize_per_tensor, quantize_per_tensor_dynamic, quantize_per_channel:
    args:
      # No integer stands for NaN.
      self: one_of(rand(S, -3, 3), rand(S, -300, 300))
      scale: one_of(0.05, 0.5)
      zero_point: one_of(64, 0)
      dtype: one_of(quint8, qint8, qint32)
  quantize_per_tensor.tensor_qparams:
    args:
      scale: rand([], 0.01, 0.2, dtype=float32)
      zero_point: randint([], 0, 100)
  quantize_per_tensor.tensors:
    args:
      tensors: "[rand(S, -3, 3), rand([N], -3, 3)]"
      scales: channel_scales(2)
      zero_points: tensor([64, 3], int64)
  quantize_per_tensor_dynamic:
    args:
      dtype: one_of(quint8, qint8, float16)
  quantize_per_channel:
    args:
      self: rand([NB, CH, H, W], -3, 3)
      axis: one_of(1, 0, 3)
      scales: channel_scales(self.shape[axis])
      zero_points: randint([self.shape[axis]], 0, 100)

  _make_per_tensor_quantized_tensor, _make_per_channel_quantized_tensor:
    dtypes: [uint8, int8, int32]
  _make_per_tensor_quantized_tensor:
    args:
      scale: one_of(0.05, 2.0)
      zero_point: one_of(3, 0)
  _make_per_channel_quantized_tensor:
    args:
      self: rand([N, M])
      axis: one_of(1, 0)
      scale: channel_scales(self.shape[axis])
      zero_point: randint([self.shape[axis]], 0, 100)

  dequantize, int_repr, qscheme:
    args:
      _dtype: one_of(quint8, qint8, qint32)
      self: one_of(quantized(S, _dtype), quantized_by_channel([N, M], 1, _dtype))
      tensors: "[quantized(S, _dtype), quantized_by_channel([N, M], 0, _dtype)]"
  qscheme:
    trivial: it names a scheme
  q_scale, q_zero_point:
    args:
      # Shifted at odd ranks, so that the small and the large case never share a zero point.
      _values: rand(S, -3, 3) + 4 * (len(S) % 2)
      self: aten.quantize_per_tensor_dynamic(_values, one_of(quint8, qint8), False)
  q_per_channel_scales, q_per_channel_zero_points, q_per_channel_axis:
    cases:
      - self: quantized_by_channel([N, M], 0, one_of(quint8, qint8))
      - self: quantized_by_channel([N, M], 1)

  # The elements of these are not set, so their shape and parameters define them.
  _empty_affine_quantized, _empty_per_channel_affine_quantized, empty_quantized:
    trivial: its elements are not set
    args:
      size: [N, M]
      dtype: one_of(quint8, qint8, qint32)
      memory_format: None
      scale: one_of(0.05, 2.0)
      zero_point: one_of(3, 0)
      axis: one_of(1, 0)
      scales: channel_scales(size[axis])
      zero_points: randint([size[axis]], 0, 100)
      qtensor: quantized(S, dtype)
  _empty_affine_quantized, empty_quantized:
    compare: [aten.q_scale(result), aten.q_zero_point(result)]
  _empty_per_channel_affine_quantized:
    compare:
      - aten.q_per_channel_scales(result)
      - aten.q_per_channel_zero_points(result)
      - aten.q_per_channel_axis(result)

  # The narrow range clamps about half of the values.
  "*fake_quantize_*":
    args:
      self: one_of(rand(S), rand(S, -1.0e+30, 1.0e+30))  # past what an int64 holds
      grad: like(self)
      mask: mask(self.shape)
      _range: one_of([0, 31], [-128, 127], [0, 255])
      quant_min: _range[0]
      quant_max: _range[1]
      scale: one_of(0.125, 0.03)
      zero_point: one_of(12, 0)
      fake_quant_enabled: tensor([one_of(1, 0)], int64)
      grad_factor: one_of(1.0, 0.5)
  "*fake_quantize_*tensor_qparams, fake_quantize_per_tensor_affine.tensor_qparams":
    args:
      scale: channel_scales(1, float32)
      zero_point: randint([1], 0, 20, dtype=int32)
  _fake_quantize_learnable_per_tensor_affine*:
    args:
      scale: channel_scales(1, float32)
      zero_point: rand([1], 0, 20, dtype=float32)
  ? fake_quantize_per_channel_affine, fake_quantize_per_channel_affine_cachemask,
    _fake_quantize_learnable_per_channel_affine, _fake_quantize_learnable_per_channel_affine_backward
  : args:
      self: one_of(rand([NB, CH, W]), rand([NB, CH, W], -1.0e+30, 1.0e+30))
      axis: one_of(1, 0, 2)
      scale: channel_scales(self.shape[axis], float32)
      zero_point: one_of(randint(scale.shape, 0, 20, dtype=int32), rand(scale.shape, 0, 20, dtype=float32))
  _fake_quantize_learnable_per_channel_affine, _fake_quantize_learnable_per_channel_affine_backward:
    args:
      zero_point: rand(scale.shape, 0, 20, dtype=float32)

  fused_moving_avg_obs_fake_quant, _fused_moving_avg_obs_fq_helper_functional:
    sizes:
      N: {min: 1}
      M: {min: 1}
    args:
      self: rand([N, M], -3, 3)
      observer_on: tensor([one_of(1, 0)], int64)
      fake_quant_on: tensor([one_of(1, 0)], int64)
      per_row_fake_quant: one_of(False, True)
      _count: N if per_row_fake_quant else 1
      running_min: rand([_count], -2, -1, dtype=float32)
      running_max: rand([_count], 1, 2, dtype=float32)
      scale: channel_scales(_count, float32)
      zero_point: randint([_count], 0, 100, dtype=int32)
      averaging_const: one_of(0.25, 1.0)
      quant_min: 0
      quant_max: one_of(255, 127)
      ch_axis: 0
  _choose_qparams_per_tensor:
    args:
      self: rand(S, -3, 3)
  choose_qparams_optimized:
    sizes:
      K: {small: 40, large: 90, min: 1, max: 256}
    args:
      input: rand([K], -3, 3)
      numel: K
      n_bins: one_of(20, 5)
      ratio: 0.5
      bit_width: one_of(2, 4)
  _saturate_weight_to_fp16:
    args:
      weight: rand([N, M], -1.0e+5, 1.0e+5)
  fbgemm_linear_quantize_weight:
    args:
      input: rand([N, M], -3, 3)

  # Products with weights of 8 and 4 bits
  _weight_int8pack_mm:
    sizes:
      K: {small: 1, large: 3, min: 1, max: 67}
    args:
      self: rand([N, 16 * K])
      mat2: randint([M, 16 * K], -128, 128, dtype=int8)
      scales: rand([M], 0.001, 0.02)
  _convert_weight_to_int4pack_for_cpu, _weight_int4pack_mm_for_cpu:
    sizes:
      K: {small: 1, large: 2, min: 1, max: 8}
      M: {small: 1, large: 5, min: 1, max: 8}
    args:
      qGroupSize: one_of(32, 64)
      innerKTiles: 2
      _weights: randint([16 * M, qGroupSize * K], 0, 16, dtype=int32)
  _convert_weight_to_int4pack_for_cpu:
    args:
      self: _weights
  _weight_int4pack_mm_for_cpu:
    args:
      self: rand([N, qGroupSize * K])
      mat2: aten._convert_weight_to_int4pack_for_cpu(_weights, innerKTiles)
      qScaleAndZeros: rand([K, 16 * M, 2], 0.01, 0.2)
  _dyn_quant_pack_4bit_weight, _dyn_quant_matmul_4bit:
    dtypes: [float32]
    sizes:
      K: {small: 1, large: 2, min: 1, max: 8}
      M: {min: 1, max: 67}
    args:
      in_features: 64 * K
      out_features: M
      block_size: one_of(in_features, 32)
      weights: randint([M, in_features // 2], 0, 256, dtype=uint8)
      scales_zeros: rand([M, in_features // block_size], 0.01, 0.2)
      bias: one_of(None, rand([M], -1, 1))
      inp: rand([N, in_features], -3, 3)
      packed_weights: >-
        aten._dyn_quant_pack_4bit_weight(weights, scales_zeros, bias, block_size, in_features, out_features)

  ? fbgemm_linear_int8_weight*, fbgemm_linear_fp16_weight*, fbgemm_pack_*, _wrapped_linear_prepack,
    _wrapped_quantized_linear_prepacked
  : skip: "its inputs cannot be stated: packed weights are a C++ object inside a tensor"
