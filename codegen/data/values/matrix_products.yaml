# Products of vectors, matrices and batches of them.
define:
  column_major(x): aten.mT(aten.contiguous(aten.mT(x)))
  float8(shape): cast(rand(shape, -3, 3, dtype=float32), float8_e4m3fn)
  scale_factors(shape): rand(shape, 0.5, 2, dtype=float32)

ops:
  dot, vdot:
    args:
      self: rand([K])
      tensor: rand([K])
      other: rand([K])
  outer, ger:
    args:
      self: rand([N])
      vec2: rand([M])
  addr:
    args:
      self: rand(one_of([N, M], [M], [N, 1], []))
      vec1: rand([N])
      vec2: rand([M])
  mv:
    args:
      self: rand([N, K])
      vec: rand([K])
  addmv:
    args:
      self: rand(one_of([N], [1], []))
      mat: rand([N, K])
      vec: rand([K])
  mm:
    args:
      self: rand([N, K])
      mat2: rand([K, M])
  addmm, _addmm_activation:
    args:
      self: rand(one_of([N, M], [M], [N, 1], []))
      mat1: rand([N, K])
      mat2: rand([K, M])
  _addmm_activation:
    args:
      # Random infinities mostly sum to NaN, so few would reach the activation.
      _infinite: one_of(False, True)
      self: tensor(inf) if _infinite else rand(one_of([N, M], [M], [N, 1], []))
      use_gelu: True if _infinite else one_of(False, True)
  bmm:
    args:
      self: rand([NB, N, K])
      mat2: rand([NB, K, M])
  baddbmm:
    args:
      self: rand(one_of([NB, N, M], [N, M], [NB, 1, M], []))
      batch1: rand([NB, N, K])
      batch2: rand([NB, K, M])
  addbmm:
    args:
      self: rand(one_of([N, M], [M], []))
      batch1: rand([NB, N, K])
      batch2: rand([NB, K, M])
  mm.dtype, addmm.dtype, bmm.dtype, baddbmm.dtype:
    dtypes: [float16, bfloat16, float32]
    args:
      out_dtype: one_of(float32, DTYPE)

  matmul, linalg_matmul:
    args:
      _shapes: >-
        one_of([[N, K], [K, M]], [[K], [K]], [[N, K], [K]], [[K], [K, M]], [[NB, N, K], [K, M]],
        [[N, K], [NB, K, M]], [[NB, N, K], [K]], [[K], [NB, K, M]], [[NB, N, K], [NB, K, M]],
        [[NB, 1, N, K], [2, K, M]], [[1, N, K], [NB, K, M]])
      self: rand(_shapes[0])
      other: rand(_shapes[1])
  linear:
    args:
      input: rand(one_of([N, K], [NB, N, K], [K], [NB, 2, N, K]))
      weight: rand([M, K])
      bias: one_of(rand([M]), None)
  bilinear:
    args:
      input1: rand([*one_of([NB], [NB, 2], []), N])
      input2: rand([*input1.shape[:-1], K])
      weight: rand([M, N, K])
      bias: one_of(rand([M]), None)
    sizes: &short_loop
      M: {large: 6, max: 32}
  _trilinear:
    sizes: *short_loop
    args:
      i1: rand([NB, N])
      i2: rand([M, N, K])
      i3: rand([NB, K])
      expand1: [1, 3]
      expand2: [0]
      expand3: [1, 2]
      sumdim: one_of([2, 3], [3], [0, 2])
      unroll_dim: one_of(1, 0)
  chain_matmul, linalg_multi_dot:
    args:
      matrices: one_of([rand([N, K]), rand([K, M]), rand([M, 2])], [rand([N, K]), rand([K, M])])
      tensors: >-
        one_of([rand([N, K]), rand([K, M]), rand([M, 2])], [rand([N, K]), rand([K, M])],
        [rand([K]), rand([K, 2]), rand([2, N]), rand([N, M]), rand([M])])
  inner:
    args:
      self: rand(one_of([N, K], [K], [NB, N, K]))
      other: rand(one_of([M, K], [K], []))
  linalg_vecdot:
    args:
      y: rand(one_of(S, S[-1:]))
  tensordot:
    args:
      self: rand([N, K, M])
      other: rand([M, K, 2])
      _dims: one_of([[1, 2], [1, 0]], [[-1], [0]], [[1], [-2]], [[], []])
      dims_self: _dims[0]
      dims_other: _dims[1]
    sizes:
      N: {large: 5}
      M: {large: 7}
  einsum:
    args:
      _product: >-
        one_of(['bij,bjk->bik', [NB, N, K], [NB, K, M]], ['...j,kj', [NB, N, K], [M, K]],
        ['ii,ij->j', [N, N], [N, M]], ['i,j->ji', [N], [M]], ['ij,ij->', [N, M], [N, M]])
      equation: _product[0]
      tensors: "[rand(_product[1]), rand(_product[2])]"
  kron:
    sizes:
      N: {large: 5}
    args:
      self: rand(one_of([N, 2], [N], [2, N, 3]))
      other: rand(one_of([3, M], [M], []))
  cross, linalg_cross:
    args:
      dim: one_of(-1, 0, 1)
      self: rand([3, N, M] if dim == 0 else [N, 3, M] if dim == 1 else [N, M, 3])
  cross:
    args:
      dim: one_of(-1, 0, 1, None)
  linalg_cross:
    args:
      other: rand(one_of(self.shape, [1, *self.shape[1:]]))
  _compute_linear_combination:
    args:
      input: rand([K, N, M])
      coefficients: rand([2, K], dtype=aten.real(input).dtype)
  _grouped_mm:
    # Rows must be a multiple of 16 bytes long.
    sizes:
      NB: {min: 1, max: 8}
      K: {large: 3, small: 1, min: 1, max: 8}
      N: {min: 1, max: 67}
    args:
      _ragged: one_of(False, True)
      self: rand([NB * N, 8 * K] if _ragged else [NB, N, 8 * K])
      mat2: rand([NB, 8 * K, 8])
      offs: N * aten.arange.start(1, NB + 1, dtype=int32) if _ragged else None

  _int_mm:
    dtypes: [int8]
    args:
      self: rand([N + 16, 8 * K])
      mat2: rand([8 * K, 8 * M])
    sizes: &in_tiles
      N: {max: 67}
      K: {small: 2, large: 4, max: 8}
      M: {small: 2, large: 3, max: 8}
  _scaled_mm, _scaled_mm_v2:
    sizes: *in_tiles
    args:
      self: float8([N, 16 * K])
      mat2: column_major(float8([16 * K, 16 * M]))
      _by_row: one_of(False, True)
      _scale_a: scale_factors([N, 1] if _by_row else [1])
      _scale_b: scale_factors([1, 16 * M] if _by_row else [1])
      bias: one_of(None, rand([16 * M], -3, 3, dtype=out_dtype))
      out_dtype: one_of(bfloat16, float32, float16)
  _scaled_mm:
    args:
      scale_a: _scale_a
      scale_b: _scale_b
  _scaled_mm_v2:
    args:
      scale_a: [_scale_a]
      scale_b: [_scale_b]
      recipe_a: "[1 if _by_row else 0]"
      recipe_b: recipe_a
      swizzle_a: [0]
      swizzle_b: [0]
