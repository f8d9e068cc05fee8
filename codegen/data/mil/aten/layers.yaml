# The results of ATen's network layers. Where an op has several, those that mappings use are given.
define:
  extent(kernel, dilation): (kernel - 1) * dilation + 1
  window_count(size, kernel, stride, padding, ceil_mode=False):
    require:
      strides must be positive and padding not negative: stride > 0 and padding >= 0
      the kernel must fit in the padded input: count > 0
    let:
      count: (size + 2 * padding - kernel + (stride - 1 if ceil_mode else 0)) // stride + 1
    result: count - 1 if ceil_mode and (count - 1) * stride >= size + padding else count
  pooled(x, kernel_size, stride, padding, ceil_mode): >-
    tensor(x.shape[:2] + [window_count(*axis, ceil_mode)
                          for axis in zip(x.shape[2:], kernel_size, stride, padding)], x.dtype)
  shaped(parameters, shape): all([p is None or p.shape == shape for p in parameters])
  # The output and the final states of one recurrent layer.
  recurrence(x, states, weights, gates):
    let:
      directions: states[0].shape[0]
      width: weights[1].shape[1]
    require:
      the states must match the batch and the weights: >-
        shaped(states, [directions, x.shape[1], width])
      the weights must match the input and the states: >-
        shaped(weights[:1], [gates * width, x.shape[2]])
        and shaped(weights[1:2], [gates * width, width])
    result: '[tensor([*x.shape[:2], directions * width], x.dtype), *[like(s) for s in states]]'

aten:
  convolution(input, weight, bias, stride, padding, dilation, transposed, output_padding, groups):
    let:
      channels: weight.shape[1] * groups if transposed else weight.shape[0]
      extents: '[extent(*axis) for axis in zip(weight.shape[2:], dilation)]'
      axes: zip(input.shape[2:], extents, stride, padding, output_padding)
      sizes: >-
        [(n - 1) * s + k - 2 * p + extra if transposed else window_count(n, k, s, p)
         for n, k, s, p, extra in axes]
    require:
      the weight must match the input's channels and the groups: >-
        input.shape[1] == (weight.shape[0] if transposed else weight.shape[1] * groups)
        and weight.shape[0] % groups == 0
      the bias must have one value for each output channel: shaped([bias], [channels])
    result: tensor([input.shape[0], channels, *sizes], input.dtype)
  ? avg_pool1d, avg_pool2d, avg_pool3d(self, kernel_size, stride, padding, ceil_mode,
    count_include_pad)
  : pooled(self, kernel_size, stride, padding, ceil_mode)
  ? max_pool1d_with_indices, max_pool2d_with_indices, max_pool3d_with_indices(self, kernel_size,
    stride, padding, dilation, ceil_mode)
  : '[pooled(self, kernel_size, stride, padding, ceil_mode)]'

  linear(input, weight, bias):
    require:
      the weight must have a column for each input feature: weight.shape[1:] == input.shape[-1:]
      the bias must have one value for each output feature: shaped([bias], weight.shape[:1])
    result: tensor([*input.shape[:-1], weight.shape[0]], input.dtype)
  matmul(self, other):
    let:
      columns: other.shape[-1:] if other.rank > 1 else []
    require:
      the inner sizes must be equal: self.shape[-1] == other.shape[-1 - len(columns)]
    result: >-
      tensor(broadcast(self.shape[:-2], other.shape[:-2]) + self.shape[-2:-1] + columns, self.dtype)
  einsum(equation, tensors):
    let:
      sides: equation.replace(' ', '').split('->')
      labelled: flat([zip(term, x.shape) for term, x in zip(sides[0].split(','), tensors)])
      size_of: >-
        lambda letter: broadcast(*[[size] for label, size in labelled if label == letter])[0]
    effect: '[size_of(label) for label, size in labelled]'
    result: tensor([size_of(letter) for letter in sides[1]], tensors[0].dtype)
  scaled_dot_product_attention(query, key, value, attn_mask):
    let:
      scores: result_of.matmul(query, result_of.transpose.int(key, -1, -2))
    effect: attn_mask and expanded(attn_mask, scores.shape)
    result: result_of.matmul(scores, value)

  native_layer_norm(input, normalized_shape, weight, bias, eps): '[like(input)]'
  native_batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps):
    require:
      each statistic must have one value for each channel: >-
        shaped([weight, bias, running_mean, running_var], [input.shape[1]])
    result: '[like(input)]'
  ? instance_norm(input, weight, bias, running_mean, running_var, use_input_stats, momentum, eps,
    cudnn_enabled)
  : result_of.native_batch_norm(input, weight, bias, None, None, True, momentum, eps)[0]

  lstm.input(input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first):
    recurrence(input, hx, params, 4)
  gru.input(input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first):
    recurrence(input, [hx], params, 3)
  ? rnn_tanh.input, rnn_relu.input(input, hx, params, has_biases, num_layers, dropout, train,
    bidirectional, batch_first)
  : recurrence(input, [hx], params, 1)

  ? upsample_nearest2d, upsample_bilinear2d, upsample_nearest3d, upsample_trilinear3d(self,
    output_size, align_corners=None)
  : require:
      an image must not be empty: min(self.shape[2:] + output_size) > 0
    result: tensor(self.shape[:2] + output_size, self.dtype)
  affine_grid_generator(theta, size, align_corners): tensor([size[0], *size[2:], 2], theta.dtype)
  grid_sampler_2d(input, grid, interpolation_mode, padding_mode, align_corners):
    require:
      the coordinates must be a grid of pairs for each image: >-
        input.rank == grid.rank == 4 and grid.shape[::3] == [input.shape[0], 2]
    result: tensor(input.shape[:2] + grid.shape[1:3], input.dtype)
