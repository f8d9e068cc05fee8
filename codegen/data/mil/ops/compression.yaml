# Quantisation, and the ops that unpack compressed weights.
define:
  restored(data, scale, offset):
    let:
      wide: as_type(data, scale.dtype)
      centred: aten.sub.Tensor(wide, as_type(offset, scale.dtype)) if offset else wide
    result: aten.mul.Tensor(centred, scale)
  restored_along(data, scale, offset, axis): >-
    restored(data, along(scale, axis, data.rank), offset and along(offset, axis, data.rank))

  # With `counts` blocks along each axis: the shape that gives blocks axes of their own, and the
  # shape at which a value for each block broadcasts against it.
  block_shape(shape, counts): >-
    flat([[n, size // n] if 1 < n < size else [size] for size, n in zip(shape, counts)])
  per_block_shape(shape, counts): >-
    flat([[n, 1] if 1 < n < size else [n] for size, n in zip(shape, counts)])
  restored_by_block(data, scale, offset):
    let:
      per_block: per_block_shape(data.shape, scale.shape)
      blocks: as_shape(data, block_shape(data.shape, scale.shape))
    result: >-
      as_shape(restored(blocks, *[as_shape(p, per_block) for p in [scale, offset]]), data.shape)

  # `count` numbers of `width` bits each, from bytes.
  unpacked(packed, count, width):
    let:
      shifts: 'lambda n: aten.arange.start_step(0, n, 1, dtype=packed.dtype)'
      lowered: aten.bitwise_right_shift.Tensor(aten.unsqueeze(packed, 1), shifts(8))
      bits: aten.bitwise_and.Scalar(lowered, 1)
      used: slice_axis(aten.reshape(bits, [bits.numel]), 0, range(count * width))
      weighted: aten.bitwise_left_shift.Tensor(aten.reshape(used, [count, width]), shifts(width))
    result: >-
      packed if width == 8 else used if width == 1 else aten.sum.dim_IntList(weighted, [1], False)

  # `lut` has a palette for each block, of numbers or of vectors that lie along `vector_axis`.
  looked_up(indices, lut, vector_axis):
    let:
      counts: lut.shape[:-2]
      length: lut.shape[-1]
      firsts: aten.arange.start_step(0, prod(lut.shape[:-1]), lut.shape[-2], dtype=int64)
      index: as_type(indices, int64)
      moved: >-
        aten.add.Tensor(as_shape(index, block_shape(index.shape, counts)),
                        as_shape(firsts, per_block_shape(index.shape, counts)))
      rows: index if prod(counts) == 1 else as_shape(moved, index.shape)
      vectors: aten.embedding(as_shape(lut, [prod(lut.shape[:-1]), length]), rows)
      at: indices.rank - 1 if length == 1 else wrap(vector_axis, indices.rank)
    result: >-
      aten.reshape(as_order(vectors, inserted([*range(indices.rank)], at + 1, indices.rank)),
                   replaced(indices.shape, at, [indices.shape[at] * length]))

  places_of(mask, count): >-
    aten.select.int(aten.nonzero_static(as_shape(mask, [mask.numel]), size=count), 1, 0)
  densified(values, mask):
    let:
      zeros: aten.full([mask.numel], 0, dtype=values.dtype)
    result: >-
      as_shape(aten.index_put(zeros, [places_of(mask, values.numel)], values, False), mask.shape)
  sparsified(dense, mask, count): >-
    aten.index_select(as_shape(dense, [dense.numel]), 0, places_of(mask, count))

ops:
  quantize(input, scale, zero_point=None):
    settings: output_dtype, axis=0
    let:
      steps: aten.round(aten.div.Tensor(input, along(scale, axis, input.rank)))
      centred: >-
        aten.add.Tensor(steps, along(as_type(zero_point, input.dtype), axis, input.rank))
        if zero_point else steps
    result: aten.clamp(centred, *([0, 255] if output_dtype == 'uint8' else [-128, 127]))
  dequantize(input, scale, zero_point=None):
    settings: axis=0
    result: restored_along(input, scale, zero_point, axis)

  constexpr_cast(source_val):
    settings: output_dtype
    result: aten._to_copy(source_val, dtype=dtype_named(output_dtype))
  constexpr_affine_dequantize(quantized_data, zero_point, scale):
    settings: axis
    result: restored_along(quantized_data, scale, zero_point, axis)
  constexpr_blockwise_shift_scale(data, scale, offset=None): restored_by_block(data, scale, offset)
  # Before iOS 18 the next two took packed bits and a shape.
  constexpr_lut_to_dense(indices, lut):
    settings: shape=None, vector_axis=None
    let:
      index: as_type(unpacked(indices, prod(shape), (lut.numel - 1).bit_length()), int64)
    result: >-
      as_shape(aten.index_select(lut, 0, index), shape) if shape else
      looked_up(indices, lut, vector_axis)
  constexpr_sparse_to_dense(nonzero_data, mask):
    settings: shape=None
    result: >-
      densified(nonzero_data, as_shape(unpacked(mask, prod(shape), 1), shape) if shape else mask)
  constexpr_lut_to_sparse(indices_mask, indices_nonzero_data, lut):
    settings: vector_axis=None
    let:
      dense: looked_up(densified(indices_nonzero_data, indices_mask), lut, vector_axis)
      at: wrap(vector_axis, dense.rank)
      mask: >-
        indices_mask if lut.shape[-1] == 1 else
        aten.reshape(aten.stack([indices_mask] * lut.shape[-1], at + 1), dense.shape)
    result: '[mask, sparsified(dense, mask, indices_nonzero_data.numel * lut.shape[-1])]'
  constexpr_sparse_blockwise_shift_scale(data_mask, nonzero_data, scale, offset=None):
    let:
      dense: restored_by_block(densified(nonzero_data, data_mask), scale, offset)
    result: '[data_mask, sparsified(dense, data_mask, nonzero_data.numel)]'

unmapped:
  conv_quantized: ATen has no convolution with packed weights of this kind
