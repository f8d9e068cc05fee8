known_failures:
  - op: [_jagged_to_padded_dense_forward, _padded_dense_to_jagged_forward, _weight_norm_interface,
         fractional_max_pool3d, mse_loss, smooth_l1_loss]
    check: misuse
    probe: integer
    arguments: invalid
    symptom: raises
    reason: answers an invalid argument with an internal assert
  - op: [_fft_c2c, _fft_c2r, _fft_r2c, _nested_from_padded, _nested_view_from_buffer,
         _nested_view_from_buffer_copy]
    check: misuse
    probe: [index, integer, rank, size]
    arguments: invalid
    symptom: raises
    reason: answers an invalid argument with an internal assert
  - op: [embedding_bag.padding_idx]
    check: misuse
    probe: rank
    arguments: invalid
    symptom: raises
    reason: answers an invalid argument with an internal assert
  - op: [_convert_indices_from_coo_to_csr, _ctc_loss.Tensor, _ctc_loss.default, ctc_loss.IntList,
         ctc_loss.Tensor, lcm, linalg_ldl_solve]
    check: misuse
    probe: index
    arguments: invalid
    symptom: [crash, overwrites]
    reason: does not check the values of an integer tensor, and crashes or leaves its memory
  - op: [_batch_norm_no_update, _batch_norm_with_update_functional, _cholesky_solve_helper,
         _chunk_cat, _compute_linear_combination, _convert_indices_from_csr_to_coo,
         _dyn_quant_matmul_4bit, _embedding_bag, _embedding_bag_forward_only, embedding_bag.default,
         _fused_adagrad.default, _fused_adagrad.tensor_lr, _fused_adam.default,
         _fused_adam.tensor_lr, _fused_adamw.default, _fused_adamw.tensor_lr,
         _fused_moving_avg_obs_fq_helper_functional, _fused_sgd.default, _fused_sgd.tensor_lr,
         _native_batch_norm_legit.no_stats, _native_batch_norm_legit_functional,
         _native_batch_norm_legit_no_training, _nested_compute_contiguous_strides_offsets,
         _scaled_dot_product_flash_attention_for_cpu, _transform_bias_rescale_qkv,
         _weight_int4pack_mm_for_cpu, _weight_norm, _weight_norm_interface,
         embedding_bag.padding_idx, fused_moving_avg_obs_fake_quant, gru.data, gru.input, gru_cell,
         lstm.data, lstm.input, lstm_cell, lu_unpack, native_batch_norm, rnn_relu.data,
         rnn_tanh.data, scaled_dot_product_attention, slow_conv3d, slow_conv3d_forward,
         slow_conv_transpose2d, slow_conv_transpose3d]
    check: misuse
    probe: [rank, size]
    arguments: invalid
    symptom: [crash, overwrites]
    reason: does not check the rank or the size of a tensor, and leaves its memory
  - op: [_convert_indices_from_coo_to_csr, _dyn_quant_matmul_4bit, _dyn_quant_pack_4bit_weight,
         _foreach_copy, _native_multi_head_attention, _new_zeros_with_same_feature_meta,
         _slow_conv2d_forward, _sparse_broadcast_to, _spdiags, _stack, _transform_bias_rescale_qkv,
         _transformer_encoder_layer_fwd, mkldnn_reorder_conv2d_weight, mkldnn_reorder_conv3d_weight,
         slow_conv_transpose2d, slow_conv_transpose3d, thnn_conv2d]
    check: misuse
    probe: integer
    arguments: invalid
    symptom: [crash, overwrites]
    reason: does not check an integer or the length of a list, and crashes or leaves its memory
  - op: _logcumsumexp
    check: misuse
    probe: [out_wider, out_integer]
    symptom: [values, overwrites]
    reason: writes to an `out` of another dtype as if it had the input's
  - op: linalg_solve_triangular
    check: misuse
    probe: out_negated
    symptom: values
    reason: gives the wrong sign in an `out` that is a negated view
  - op: [_dyn_quant_matmul_4bit, _masked_softmax, _nested_view_from_buffer_copy,
         _scaled_dot_product_flash_attention_for_cpu, _transform_bias_rescale_qkv, _weight_norm,
         _weight_norm_interface]
    check: misuse
    probe: empty
    arguments: invalid
    symptom: crash
    reason: crashes if one dimension of all its tensors is empty
  - op: _nested_from_padded
    check: misuse
    probe: empty
    arguments: invalid
    symptom: raises
    reason: fails an internal assert if one dimension of all its tensors is empty
  - op: [_fft_c2c, _fft_c2r, _fft_r2c]
    check: misuse
    probe: dim
    arguments: invalid
    symptom: [crash, overwrites]
    reason: does not check its dimensions, and corrupts the heap
  - op: [_convert_indices_from_csr_to_coo, _pad_packed_sequence]
    check: misuse
    probe: order
    arguments: invalid
    symptom: [crash, overwrites]
    reason: does not check that its integers are in order, and leaves its memory
