_softmax, softmax.int: along(normalization.softmax, cast(self, dtype), dim)
_log_softmax, log_softmax.int: along(normalization.log_softmax, cast(self, dtype), dim)
_safe_softmax: along(normalization.safe_softmax, cast(self, dtype), dim)
native_layer_norm: normalization.layer_norm(input, len(normalized_shape), weight, bias, eps)
layer_norm: normalization.layer_norm(input, len(normalized_shape), weight, bias, eps)[0]
rms_norm: normalization.rms_norm(input, len(normalized_shape), weight, given(eps, min(epsilon, 2**-23)))
native_group_norm: normalization.group_norm(input, group, weight, bias, eps)
group_norm: normalization.group_norm(input, num_groups, weight, bias, eps)[0]
instance_norm: >-
  normalization.group_norm(input, input.shape[1], weight, bias, eps)[0] if use_input_stats
  else normalization.batch_norm(input, weight, bias, (running_mean, running_var), False, eps)
batch_norm, native_batch_norm: normalization.batch_norm(input, weight, bias, (running_mean, running_var), training, eps)
_native_batch_norm_legit_functional: >-
  normalization.batch_norm(input, weight, bias, (running_mean, running_var), training, eps), None, None,
  *(normalization.updated(input, (running_mean, running_var), momentum) if training else ())
_weight_norm: finite(v) * finite(g) / (reductions.norm(v.ravel(), 2) if dim == -1 else reductions.norm_of_each(v, 2, dim))

scaled_dot_product_attention, _scaled_dot_product_flash_attention_for_cpu: >-
  sequences.attention(query, key, value, attn_mask, is_causal, scale) if dropout_p == 0 else None
rnn_tanh_cell: sequences.step(sequences.tanh_cell, input, [hx], [w_ih, w_hh, b_ih, b_hh])
rnn_relu_cell: sequences.step(sequences.relu_cell, input, [hx], [w_ih, w_hh, b_ih, b_hh])
gru_cell: sequences.step(sequences.gru_cell, input, [hx], [w_ih, w_hh, b_ih, b_hh])
lstm_cell: sequences.step(sequences.lstm_cell, input, hx, [w_ih, w_hh, b_ih, b_hh])
rnn_tanh.input: sequences.recurrent(sequences.tanh_cell, input, batch_first, [hx], params, has_biases, bidirectional, train * dropout)
rnn_relu.input: sequences.recurrent(sequences.relu_cell, input, batch_first, [hx], params, has_biases, bidirectional, train * dropout)
gru.input: sequences.recurrent(sequences.gru_cell, input, batch_first, [hx], params, has_biases, bidirectional, train * dropout)
lstm.input: sequences.recurrent(sequences.lstm_cell, input, batch_first, hx, params, has_biases, bidirectional, train * dropout)
rnn_tanh.data: sequences.packed(sequences.tanh_cell, data, batch_sizes, [hx], params, has_biases, bidirectional, train * dropout)
gru.data: sequences.packed(sequences.gru_cell, data, batch_sizes, [hx], params, has_biases, bidirectional, train * dropout)
lstm.data: sequences.packed(sequences.lstm_cell, data, batch_sizes, hx, params, has_biases, bidirectional, train * dropout)

embedding: weight[indices]
embedding_bag: indexing.bags(weight, indices, offsets, mode, per_sample_weights, include_last_offset, None)
embedding_bag.padding_idx: >-
  indexing.bags(weight, indices, offsets, mode, per_sample_weights, include_last_offset,
  padding_idx and padding_idx % len(weight))
embedding_renorm: >-
  indexing.written(self, (rows := np.unique(indices),), reductions.renormed(self[rows], norm_type, 0, max_norm))
