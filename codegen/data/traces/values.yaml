# The values that tensors may hold. Some kernels use indices unchecked, so each must be in range.
rules:
  # Look-ups
  - ops: gather, index_select, index_add*, index_fill*, index_copy*, index_reduce*, scatter*
    indices:
      index: self[dim] if self else 1
  - ops: index_copy*
    distinct: {index: "[]"}
  - ops: scatter.src, scatter_.src, scatter.src_out
    distinct: {index: "[dim]"}
  - ops: take_along_dim
    indices:
      indices: prod(self) if dim == None else self[dim]
  - ops: take, put, put_
    indices: {index: prod(self)}
  - ops: put, put_
    when: not accumulate
    distinct: {index: "[]"}
  - ops: index, _unsafe_index, index_put*, _index_put_impl*, _unsafe_index_put
    indices:
      indices: self[AXIS]
  - ops: index_put*, _index_put_impl*, _unsafe_index_put
    when: not accumulate and prod(values) > 1
    distinct: {indices: "[]"}
  - ops: one_hot
    indices:
      self: num_classes if num_classes > 0 else 5
  - ops: bincount
    indices: {self: 5}
  - ops: repeat_interleave.Tensor, repeat_interleave.self_Tensor
    when: output_size == None
    indices: {repeats: 4}
  - ops: _sparse_coo_tensor_with_dims_and_tensors
    indices:
      indices: min(size[:sparse_dim])

  # Embeddings
  - ops: embedding, embedding_bag, _embedding_bag, _embedding_bag_forward_only
    indices:
      indices: weight[0]
  - ops: embedding_backward, embedding_dense_backward, embedding_sparse_backward
    indices: {indices: num_weights}
  - ops: embedding_renorm*
    indices:
      indices: self[0]
  - ops: embedding_bag, _embedding_bag, _embedding_bag_forward_only
    values:
      offsets: >-
        aten.arange({SIZES[0]}, dtype={DTYPE}) * {prod(indices)}
        // {max(SIZES[0] - include_last_offset, 1)}
  - ops: _embedding_bag_per_sample_weights_backward
    indices:
      indices: weight[0]
      offset2bag: grad[0]
    values:
      offsets: &bags aten.arange({SIZES[0]}, dtype={DTYPE}) * {prod(indices)} // {max(grad[0], 1)}
  - ops: _embedding_bag_backward
    indices: {indices: num_weights}
    values:
      offsets: *bags
      _forward: >-
        aten._embedding_bag(rand([num_weights, {grad[1]}], dtype=grad.dtype), indices, offsets,
        mode=mode, include_last_offset={offsets[0] > grad[0]}, padding_idx={padding_idx})
      offset2bag: _forward[1]
      bag_size: _forward[2]
      maximum_indices: _forward[3]

  # Losses
  - ops: nll_loss*, cross_entropy_loss, multi_margin_loss*
    indices:
      target: self[min(len(self) - 1, 1)] if self else 1
    values:
      weight: &positive rand({SIZES}, 0.5, 3, dtype={DTYPE})
      total_weight: *positive
  - ops: binary_cross_entropy, binary_cross_entropy_backward
    values:
      self: &probability rand({SIZES}, 0.05, 0.95, dtype={DTYPE})
      target: *probability

  # Pooling
  - ops: max_pool2d_with_indices_backward
    values:
      indices: aten.max_pool2d_with_indices(self, kernel_size, stride, padding, dilation, ceil_mode)[1]
  - ops: max_pool3d_with_indices_backward
    values:
      indices: aten.max_pool3d_with_indices(self, kernel_size, stride, padding, dilation, ceil_mode)[1]
  - ops: adaptive_max_pool2d_backward
    values:
      indices: aten.adaptive_max_pool2d(self, {SIZES[-2:]})[1]
  - ops: adaptive_max_pool3d_backward
    values:
      indices: aten.adaptive_max_pool3d(self, {SIZES[-3:]})[1]
  - ops: max_unpool2d
    indices: {indices: prod(output_size)}
    distinct: {indices: "[-2, -1]"}
  - ops: max_unpool3d
    indices: {indices: prod(output_size)}
    distinct: {indices: "[-3, -2, -1]"}

  # Normalisation
  - ops: "*batch_norm*, instance_norm, *layer_norm_backward, *group_norm_backward, *rms_norm_backward"
    values:
      running_var: *positive
      save_invstd: *positive
      rstd: *positive
  # CUDA saves float32 statistics beside half parameters. The CPU wants them all alike.
  - ops: native_batch_norm_backward
    dtypes: {weight: save_mean, running_mean: save_mean, running_var: save_mean}
  - ops: native_layer_norm_backward, native_group_norm_backward
    dtypes: {weight: mean, bias: mean}

  # Attention
  - ops: _scaled_dot_product_flash_attention_for_cpu_backward
    when: attn_mask == None
    values:
      _forward: >-
        aten._scaled_dot_product_flash_attention_for_cpu(query, key, value, dropout_p, is_causal,
        scale={scale})
  - ops: _scaled_dot_product_flash_attention_for_cpu_backward
    when: attn_mask != None
    values:
      _forward: >-
        aten._scaled_dot_product_flash_attention_for_cpu(query, key, value, dropout_p, is_causal,
        attn_mask=attn_mask, scale={scale})
  - ops: _scaled_dot_product_flash_attention_for_cpu_backward
    values:
      out: _forward[0]
      logsumexp: _forward[1]

  # Linear algebra
  - ops: cholesky, linalg_cholesky, linalg_cholesky_ex
    values:
      self: cast(positive_definite({SIZES}), {DTYPE})
  - ops: linalg_lu_solve, lu_solve, lu_unpack
    values:
      pivots: &pivots randint({SIZES}, 1, {SIZES[-1] + 1}, dtype={DTYPE})
      LU_pivots: *pivots

  # Domains
  - ops: >-
      log, log_, log2*, log10*, log1p*, sqrt*, rsqrt*, reciprocal*, pow.Tensor_Tensor,
      _foreach_sqrt*, _foreach_reciprocal*
    values: {self: *positive}
  - ops: pow.Tensor_Scalar, pow_.Scalar
    when: exponent % 1 != 0
    values: {self: *positive}
  - ops: div, div_, floor_divide*, remainder*, fmod*, _foreach_div*
    values: {other: *positive}
  - ops: addcdiv*, _foreach_addcdiv*
    values: {tensor2: *positive}
  - ops: _fused_adam*
    values: {exp_avg_sqs: *positive, max_exp_avg_sqs: *positive, state_steps: *positive}
  - ops: bernoulli.default, multinomial, logit*, acos, asin, atanh, erfinv
    values: {self: *probability}
  - ops: grid_sampler*
    values:
      grid: rand({SIZES}, -1.2, 1.2, dtype={DTYPE})

  - ops: from_file
    skip: it would open a file that the trace names
  - ops: _convert_indices_from_*, mkldnn_rnn_layer_backward
    skip: its inputs have an inner structure that a trace does not record
