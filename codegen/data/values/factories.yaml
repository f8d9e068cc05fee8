# Ops that make a tensor from a size, a value or a range.
ops:
  ? zeros, zeros_like, new_zeros, zero, ones, ones_like, new_ones, full, full_like, new_full, fill,
    scalar_tensor, _efficientzerotensor, _new_zeros_with_same_feature_meta
  : trivial: fills with one value
  fill.Tensor:
    args:
      value: rand([])
  _new_zeros_with_same_feature_meta:
    args:
      self_num_batch_dims: one_of(0, 1)

  empty, empty_like, empty_strided, empty_permuted, new_empty, new_empty_strided:
    trivial: leaves its elements unwritten
    compare: [result.shape]
  empty.memory_format:
    exempt:
      out:
        choice: memory_format
        reason: refuses a memory format by design
  empty_strided, new_empty_strided:
    args:
      size: [N, M]
      stride: one_of([M, 1], [1, N], [2 * M + 1, 2])
  empty_permuted:
    args:
      size: [N, M, 2]
      physical_layout: one_of([2, 0, 1], [0, 1, 2])
  new_zeros, new_ones, new_full, new_empty, new_empty_strided:
    args:
      self: rand([2])

  arange.default:
    args:
      end: one_of(N, N + 0.5)
  arange.start, range.default:
    args:
      end: start + one_of(N, N + 0.5)
  arange.start_step, range.step:
    args:
      step: one_of(2, 1, 0.75, -3)
      end: start + step * one_of(N, N + 0.5, N + 0.25)
  _dim_arange:
    args:
      like: rand(S)
  linspace, logspace:
    args:
      start: one_of(1, -2, 0.5)
      end: one_of(2, -1.5, 0)
  linspace.Tensor_Tensor, linspace.Tensor_Scalar, logspace.Tensor_Tensor, logspace.Tensor_Scalar:
    args:
      start: rand([])
  linspace.Tensor_Tensor, linspace.Scalar_Tensor, logspace.Tensor_Tensor, logspace.Scalar_Tensor:
    args:
      end: rand([])

  eye:
    sizes:
      N: {max: 200}
    args:
      n: N
      m: M
  combinations:
    sizes:
      K: {max: 30}
    args:
      self: rand([K])
      r: one_of(2, 1, 3, 0)

  from_file:
    skip: reads a file
