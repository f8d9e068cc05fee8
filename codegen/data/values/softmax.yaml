# Softmax and its gradients.
ops:
  _softmax_backward_data, _log_softmax_backward_data:
    args:
      input_dtype: grad_output.dtype
  _softmax_backward_data:
    args:
      output: aten._softmax(rand(S), dim, False)
      grad_output: rand(S)
  _log_softmax_backward_data:
    args:
      output: aten._log_softmax(rand(S), dim, False)
      grad_output: rand(S)

  # It differs from softmax where a whole row is -inf.
  _safe_softmax:
    args:
      self: one_of(rand(S), aten.masked_fill.Scalar(rand(S), mask([*S[:-1], 1]), -inf))

  _masked_softmax:
    sizes:
      N: {max: 128}
    args:
      self: rand([NB, 2, N, N])
      # An element's own mask, one for each pair of positions, and one for each key of a batch.
      mask_type: one_of(2, 0, 1)
      mask: mask([[N, N], [NB, N], self.shape][mask_type])
      dim: one_of(3, None, 2, 1)
  _masked_softmax_backward:
    args:
      grad_output: rand([NB, N, M])
      output: probability([NB, N, M])
      dim: one_of(2, None, 1, 0)
