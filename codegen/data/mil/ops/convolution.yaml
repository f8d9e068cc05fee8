# Convolution and pooling.
define:
  halves(total, pad_type): >-
    [total - total // 2, total // 2] if pad_type == 'same_lower' else
    [total // 2, total - total // 2]
  # The padding before and after each spatial axis.
  margins_of(x, extents, strides, pad_type, pad):
    require:
      the pad_type must be valid, same, same_lower or custom: >-
        pad_type in ['valid', 'same', 'same_lower', 'custom']
    result: >-
      [[0, 0]] * len(extents) if pad_type == 'valid' else
      pairs(pad) if pad_type == 'custom' else
      [halves(max(0, (ceil_div(n, s) - 1) * s + k - n), pad_type)
       for n, k, s in zip(x.shape[2:], extents, strides)]
  # Calls `pool(input, padding)`. ATen pads both sides alike and by half a kernel at most, so any
  # other padding is added first.
  pooling(pool, x, kernel_sizes, strides, margins, ceil_mode, filler):
    let:
      built_in: pool_pads_itself(kernel_sizes, margins)
    skip:
      ATen has no pooling window that lies wholly outside the input: >-
        ceil_mode and (not built_in or any(
          [not any(margin) and ceil_div(n - k, s) * s >= n
           for n, k, s, margin in zip(x.shape[2:], kernel_sizes, strides, margins)]))
    result: >-
      pool(x, [before for before, after in margins]) if built_in else
      pool(padded(x, margins, filler), [0] * len(margins))
  pool_pads_itself(kernel_sizes, margins): >-
    all([margin[0] == margin[1] <= k // 2 for k, margin in zip(kernel_sizes, margins)])
  average(x, kernel_sizes, strides, margins, ceil_mode, count_pad):
    let:
      op: '[aten.avg_pool1d, aten.avg_pool2d, aten.avg_pool3d][x.rank - 3]'
      # The CPU has no half-precision avg_pool3d.
      source: as_type(x, fp32) if x.rank == 5 else x
      pool: 'lambda input, padding: op(input, kernel_sizes, strides, padding, ceil_mode, count_pad)'
    result: pooling(pool, source, kernel_sizes, strides, margins, ceil_mode, 0)

ops:
  conv(x, weight, bias=None):
    settings: strides=ones, pad_type='valid', pad=zeros * 2, dilations=ones, groups=1
    let:
      ones: '[1] * (x.rank - 2)'
      zeros: '[0] * (x.rank - 2)'
      extents: '[extent(*axis) for axis in zip(weight.shape[2:], dilations)]'
      margins: margins_of(x, extents, strides, pad_type.lower(), pad)
      even: all([before == after for before, after in margins])
    result: >-
      aten.convolution(x if even else padded(x, margins), as_type(weight, x.dtype),
                       as_type(bias, x.dtype), strides,
                       [before for before, after in margins] if even else zeros,
                       dilations, False, zeros, groups)

  conv_transpose(x, weight, bias=None):
    settings: >-
      strides=ones, pad_type='valid', pad=zeros * 2, output_shape=None, dilations=ones, groups=1
    let:
      ones: '[1] * (x.rank - 2)'
      zeros: '[0] * (x.rank - 2)'
      uncropped: >-
        [(n - 1) * s + extent(k, d)
         for n, s, k, d in zip(x.shape[2:], strides, weight.shape[2:], dilations)]
      stated: pairs(pad if pad_type == 'custom' else zeros * 2)
      sizes: >-
        output_shape[2 - x.rank:] if output_shape else
        [n * s for n, s in zip(x.shape[2:], strides)] if pad_type == 'same' else
        [n - sum(crop) for n, crop in zip(uncropped, stated)]
      starts: >-
        [max(0, n - size) // 2 if pad_type == 'same' else crop[0]
         for n, size, crop in zip(uncropped, sizes, stated)]
      # How much longer the output is than if both ends were cropped alike.
      extras: '[size - n + 2 * start for n, size, start in zip(uncropped, sizes, starts)]'
      built_in: all([0 <= extra < s for extra, s in zip(extras, strides)])
      convolve: >-
        lambda padding, output_padding: aten.convolution(
          x, as_type(weight, x.dtype), as_type(bias, x.dtype), strides, padding, dilations, True,
          output_padding, groups)
    result: >-
      convolve(starts, extras) if built_in else
      padded(convolve(zeros, zeros),
             [[-start, extra - start] for start, extra in zip(starts, extras)])

  max_pool(x):
    settings: &pool >-
      kernel_sizes, strides=ones, pad_type='valid', pad=[0, 0] * len(ones), ceil_mode=False
    let:
      ones: &ones '[1] * (x.rank - 2)'
      margins: &margins margins_of(x, kernel_sizes, strides, pad_type.lower(), pad)
      op: >-
        [aten.max_pool1d_with_indices, aten.max_pool2d_with_indices,
         aten.max_pool3d_with_indices][x.rank - 3]
    result: >-
      pooling(lambda input, padding: op(input, kernel_sizes, strides, padding, ones, ceil_mode)[0],
              x, kernel_sizes, strides, margins, ceil_mode, -inf)

  avg_pool(x):
    settings: >-
      kernel_sizes, strides=ones, pad_type='valid', pad=[0, 0] * len(ones), ceil_mode=False,
      exclude_padding_from_average=False
    let:
      ones: *ones
      margins: *margins
      pool: >-
        lambda input: average(input, kernel_sizes, strides, margins, ceil_mode,
                              not exclude_padding_from_average)
    # Padding that was added first is counted, so divide by each window's share of real input.
    result: >-
      aten.div.Tensor(pool(x), pool(aten.ones_like(x)))
      if exclude_padding_from_average and not pool_pads_itself(kernel_sizes, margins) else pool(x)

  l2_pool(x):
    settings: *pool
    let:
      ones: *ones
      margins: *margins
      mean_square: >-
        average(aten.pow.Tensor_Scalar(x, 2), kernel_sizes, strides, margins, ceil_mode, True)
    result: aten.sqrt(scaled(mean_square, prod(kernel_sizes)))
