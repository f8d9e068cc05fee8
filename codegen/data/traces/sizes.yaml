# How sizes depend on each other, beyond the equality and order that the general map keeps.
define:
  # A smaller length of at least `least`, with the same parity and remainder by `step`.
  cut(n, least, step): n - max(n - max(small(n), least), 0) // (step * (1 + step % 2)) * step * (1 + step % 2)
  # A length that gives a sliding window two positions.
  slid(n, kernel, stride, dilation): cut(n, dilation * (kernel - 1) + 1 + stride, stride)
  # Gates and directions stack up to four of one unit.
  stacked(n, unit): n // unit * small(unit) if n % unit == 0 and n // unit <= 4 else small(n)
  # -1 and the like leave a size to be inferred.
  unless_inferred(given, size): given if given < 0 else size

rules:
  # Reshapes
  - ops: view.default, _unsafe_view, view_copy.default, _reshape_copy, _reshape_alias
    sizes: {_given: old(size)}
  - ops: reshape
    sizes: {_given: old(shape)}
  - ops: view_as, reshape_as
    sizes: {_given: old(other)}
  - ops: >-
      view.default, _unsafe_view, view_copy.default, _reshape_copy, _reshape_alias, reshape,
      view_as, reshape_as
    when: prod(self) > 0
    sizes:
      _to: max(_given, 0) + (_given < 0) * (old(prod(self)) // abs(prod(_given)))
      self: prod(small(factors(_to, old(self))))
      _new: prod(small(factors(old(self), _to)))
      size, shape, other: unless_inferred(_given, _new)
  - ops: unflatten.int
    when: prod(self) > 0
    sizes:
      _new: small(old(max(sizes, 0) + (sizes < 0) * (self[dim] // abs(prod(sizes)))))
      self[dim]: prod(_new)
      sizes: unless_inferred(old(sizes), _new)
  - ops: as_strided, as_strided_, as_strided_copy, _reshape_alias, empty_strided, new_empty_strided
    sizes:
      stride: restrided(old(size), old(stride), size)
  - ops: as_strided, as_strided_, as_strided_copy
    sizes:
      self[0]: max(self[0], ceil(span(size, stride) / max(prod(self[1:]), 1)))
      storage_offset: min(old(storage_offset), max(prod(self) - span(size, stride), 0))
  - ops: pixel_shuffle
    sizes:
      self[-3]: few(old(self[-3]) // (upscale_factor * upscale_factor)) * upscale_factor * upscale_factor
  - ops: pixel_unshuffle
    sizes:
      self[-2:]: small(old(self[-2:]) // downscale_factor) * downscale_factor
  - ops: channel_shuffle, native_channel_shuffle
    sizes:
      self[1]: small(old(self[1]) // groups) * groups

  # Pieces
  - ops: split.Tensor, unsafe_split.Tensor, split_copy.Tensor
    when: split_size > 0
    sizes:
      self[dim]: small(old(self[dim] // split_size)) * split_size + small(old(self[dim] % split_size))
  - ops: split_with_sizes, unsafe_split_with_sizes, split_with_sizes_copy
    sizes:
      self[dim]: sum(split_sizes)
  - ops: split.sizes
    sizes:
      self[dim]: sum(split_size)
  - ops: chunk, unsafe_chunk
    sizes:
      self[dim]: small(old(self[dim]) // chunks) * chunks + old(self[dim]) % chunks
  - ops: narrow.default, narrow_copy
    when: start >= 0
    sizes:
      self[dim]: start + length + small(old(self[dim] - start - length))
  - ops: slice_backward
    sizes:
      grad_output[dim]: sliced(input_sizes[dim], start, end, step)
  - ops: slice_scatter
    sizes:
      src[dim]: sliced(self[dim], start, end, step)
  - ops: masked_scatter, masked_scatter_
    when: len(source) > 0
    sizes:
      source[0]: max(source[0], ceil(prod(self) / max(prod(source[1:]), 1)))
  - ops: masked_scatter_backward
    sizes:
      sizes[0]: max(sizes[0], ceil(prod(grad_output) / max(prod(sizes[1:]), 1)))
  - ops: glu_backward
    sizes:
      self[dim]: 2 * grad_output[dim]
  - ops: unfold_backward
    sizes:
      grad_in[dim % len(input_sizes)]: (input_sizes[dim] - size) // step + 1
  - ops: repeat
    result: prod(self) * prod(repeats)
  - ops: tile
    result: prod(self) * prod(dims)
  - ops: repeat_interleave.self_int
    result: prod(self) * repeats
    sizes:
      output_size: (prod(self) if dim == None else self[dim]) * repeats

  # Padding
  - ops: constant_pad_nd, pad, _pad_circular
    sizes: {_pad: pad}
  - ops: reflection_pad?d*, replication_pad?d*
    sizes: {_pad: padding}
  - ops: constant_pad_nd, pad, _pad_circular, reflection_pad?d*, replication_pad?d*
    sizes:
      _first: len(self) - len(_pad) // 2
      _margins: abs(_pad[::2][::-1]) + abs(_pad[1::2][::-1])
      self[_first:]: cut(old(self)[_first:], _margins + 2, 1)
      grad_output[_first:]: self[_first:] + _pad[::2][::-1] + _pad[1::2][::-1]

  # Convolutions
  - ops: convolution, convolution_backward, _convolution
    sizes: {_transposed: transposed}
  - ops: conv?d
    sizes: {_transposed: False}
  - ops: conv_transpose?d
    sizes: {_transposed: True}
  - ops: convolution, convolution_backward, _convolution, conv?d, conv_transpose?d
    sizes:
      _rank: len(weight) - 2
      _channels: len(input) - _rank - 1
      input[:_channels], grad_output[:_channels]: few(old(input)[:_channels])
      groups: small(groups)
      weight[0]: small(old(weight[0] // groups)) * groups
      weight[2:]: old(weight[2:])
      _outputs: weight[1] * groups if _transposed else weight[0]
      input[_channels]: weight[0] if _transposed else weight[1] * groups
      bias[0], grad_output[1]: _outputs
      bias_sizes[0]: old(bias_sizes[0]) and _outputs
      _old: old(input)[-_rank:]
      input[-_rank:]: >-
        cut(_old, 2 + 2 * padding // stride, 1) if _transposed
        else slid(_old, weight[2:], stride, dilation)
      _fewer: _old - input[-_rank:]
      grad_output[2:]: old(grad_output[2:]) - (_fewer * stride if _transposed else _fewer // stride)
  - ops: convolution, _convolution
    result: >-
      prod(input) // max(input[1], 1)
      * (weight[1] * groups * prod(stride) if transposed else weight[0] / prod(stride))
  - ops: im2col
    sizes:
      self[-2:]: slid(old(self[-2:]), kernel_size, stride, dilation)
    result: prod(self) * prod(kernel_size) / prod(stride)
  - ops: col2im
    sizes:
      output_size: slid(old(output_size), kernel_size, stride, dilation)
      self[-2]: few(old(self[-2]) // prod(kernel_size)) * prod(kernel_size)
      self[-1]: prod((output_size + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1)

  # Pooling
  - ops: avg_pool?d*
    sizes: {_dilation: 1}
  - ops: max_pool?d*
    sizes: {_dilation: dilation}
  - ops: avg_pool?d*, max_pool?d*
    sizes:
      _rank: len(kernel_size)
      _stride: stride or kernel_size
      self[0], grad_output[0], indices[0]: few(old(self[0]))
      self[-_rank:]: slid(old(self)[-_rank:], kernel_size, _stride, _dilation)
      _fewer: (old(self)[-_rank:] - self[-_rank:]) // _stride
      grad_output[-_rank:]: old(grad_output)[-_rank:] - _fewer
      indices[-_rank:]: old(indices)[-_rank:] - _fewer

  # Resampling
  - ops: "*upsample_*[123]d.default, *upsample_*d_aa.default"
    sizes:
      output_size: max(self[2:] * old(output_size) // old(self[2:]), 1)
    result: prod(self[:2]) * prod(output_size)
  - ops: "*upsample_*.vec"
    when: output_size
    sizes:
      output_size: max(input[2:] * old(output_size) // old(input[2:]), 1)
    result: prod(input[:2]) * prod(output_size)
  - ops: "*upsample_*.vec"
    when: scale_factors
    sizes:
      input[2:]: cut(old(input[2:]), ceil(2 / scale_factors), 1)
    result: prod(input) * prod(scale_factors)
  - ops: "*upsample_*_backward"
    sizes:
      output_size, grad_output[2:]: max(input_size[2:] * old(output_size) // old(input_size[2:]), 1)
  - ops: _fft_c2r
    sizes:
      self[dim[-1]]: last_dim_size // 2 + 1

  # Normalisation
  - ops: native_group_norm, native_group_norm_backward
    sizes:
      group: small(group)
      C, input[1], grad_out[1], weight[0], bias[0]: small(old(C // group)) * group
      mean[1], rstd[1]: group
      HxW: prod(input[2:])
  - ops: group_norm
    sizes:
      num_groups: small(num_groups)
      input[1], weight[0], bias[0]: small(old(input[1] // num_groups)) * num_groups
  - ops: native_batch_norm*, _native_batch_norm_legit*, batch_norm
    when: prod(input[2:]) >= 16  # else too few values would be left to normalise
    sizes:
      input[0], grad_out[0]: few(old(input[0]))

  # Products and look-ups
  - ops: mm, bmm
    result: prod(self[:-1]) * mat2[-1]
  - ops: addmm, _addmm_activation
    result: mat1[0] * mat2[1]
  - ops: baddbmm
    result: prod(batch1[:-1]) * batch2[-1]
  - ops: matmul
    result: prod(broadcast(self[:-2], other[:-2])) * prod(self[-2:-1]) * prod(other[1:][-1:])
  - ops: linear
    result: prod(input[:-1]) * prod(weight[:-1])
  - ops: embedding
    result: prod(indices) * prod(weight[1:])
  - ops: index_select
    result: prod(self) // max([*self, 1][dim] if dim >= 0 else self[dim], 1) * prod(index)
  - ops: index.Tensor, _unsafe_index.Tensor
    result: prod(broadcast(*present(indices))) * prod(self[len(indices):])
  - ops: arange.default
    when: end > 4096
    sizes: {end: small(ceil(end))}
    result: end
  - ops: arange.start
    when: end - start > 4096
    sizes: {end: start + small(ceil(end - start))}
    result: end - start
  - ops: arange.start_step
    when: (end - start) / step > 4096
    sizes: {end: start + step * small(ceil((end - start) / step))}
    result: (end - start) / step
  - ops: eye.default
    result: n * n
  - ops: eye.m
    result: n * m

  # Attention and recurrence
  - ops: scaled_dot_product_attention, _scaled_dot_product_flash_attention_for_cpu*
    when: len(query) == 4 and query[1] > key[1] and key[1] > 1
    sizes:
      query[1], grad_out[1], out[1], logsumexp[1]: key[1] * old(query[1] // key[1])
  - ops: scaled_dot_product_attention
    result: prod(query[:-1]) * key[-2]
  - ops: _native_multi_head_attention, _transformer_encoder_layer_fwd
    sizes:
      _unit: old(embed_dim)
      embed_dim: small(_unit)
      num_head, num_heads: 2 - _unit % 2
      qkv_weight[0], qkv_bias[0]: 3 * embed_dim
  - ops: lstm.input, gru.input, rnn_tanh.input, rnn_relu.input
    sizes:
      _unit: old(params[1][1])
      input[-1]: stacked(old(input[-1]), _unit)
      params: stacked(old(params), _unit)
  - ops: lstm.input
    sizes:
      hx[0], hx[1]: "[old(hx[0][0]), *hx[0][1:]]"
  - ops: gru.input, rnn_tanh.input, rnn_relu.input
    sizes:
      hx[0]: old(hx[0])
  - ops: lstm_cell, gru_cell
    sizes:
      w_ih[0], w_hh[0], b_ih[0], b_hh[0]: stacked(old(w_hh[0]), old(w_hh[1]))
  - ops: mkldnn_rnn_layer
    sizes:
      hidden_size: small(hidden_size)
      weight0[0], weight1[0], weight2[0], weight3[0]: 4 * hidden_size

  # Equality is all that these need, so sizes that happen to be products are not kept so.
  - ops: >-
      _foreach_*, _fused_adam*, _fused_sgd*, cat, stack, clone, copy_, _to_copy, *softmax*,
      *layer_norm*, t, transpose, permute, expand, detach, alias, slice, select,
      select_backward, unbind
