# Valid inputs that an op refuses by accident, and invalid ones that it answers.
known_failures:
  - op: [_slow_conv2d_backward.grad_input, conv_tbc, conv_tbc_backward, kron, linalg_matrix_exp,
         matrix_exp, take_along_dim]
    check: misuse
    probe: accident
    message: view size is not compatible
    symptom: raises
    reason: calls `view` on an input that is not contiguous, and so raises
  - op: [_add_relu.Scalar, _add_relu.Tensor, _nested_from_padded]
    check: misuse
    probe: accident
    message: INTERNAL ASSERT
    symptom: raises
    reason: answers a dtype or a layout that it lacks with an internal assert
  - op: [cummax, cummin, linalg_vecdot, roll]
    check: misuse
    probe: dim
    symptom: accepts
    reason: takes any dimension if there are no elements
  - op: take_along_dim
    check: misuse
    probe: [index_taken, size_taken]
    symptom: accepts
    reason: wraps an index that is out of range round
  - op: [ctc_loss.IntList, ctc_loss.Tensor]
    check: misuse
    probe: [index_taken, size_taken]
    symptom: accepts
    reason: gives a loss for a label that is no class
  - op: embedding_bag.padding_idx
    check: misuse
    probe: [order_taken, size_taken]
    symptom: accepts
    reason: takes offsets that fall or pass the end
  - op: [_native_batch_norm_legit_functional, gradient.tensorarray, gradient.tensorarrayint,
         lu_unpack, native_batch_norm]
    check: misuse
    probe: size_taken
    symptom: accepts
    reason: uses a part of a tensor that is too long, where it should refuse it
  - op: [gru.data, lstm.data, rnn_tanh.data]
    check: misuse
    probe: [index_taken, size_taken]
    symptom: accepts
    reason: takes batch sizes that do not add up to its data
  - op: conv_transpose2d.input
    check: misuse
    probe: float32
    symptom: accepts
    reason: in float32, gives an empty result for sizes that it refuses in float64
