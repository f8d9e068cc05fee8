known_failures:
  - op: [cosine_similarity, frobenius_norm.dim, linalg__powsum, linalg_norm.default,
         linalg_vector_norm, norm.Scalar, norm.ScalarOpt_dim]
    check: precision
    probe: long_sum
    values: constant
    symptom: values
    depends_on: cpu
    reason: its sum of powers drifts by more than 1% over 2^24 terms
  - op: [_adaptive_avg_pool3d, _index_put_impl, _unsafe_index_put,
         _unsafe_masked_index_put_accumulate, adaptive_avg_pool3d,
         histogram.bins_tensor, index_add, index_put, index_reduce, put]
    check: precision
    probe: float64
    dtype: reduced
    values: shifted
    size: [huge, long]
    symptom: values
    reason: adds in the 16-bit dtype itself, so that a long sum stalls
  - op: [_slow_conv2d_backward.grad_input, _slow_conv2d_backward.output_mask, addbmm,
         convolution_backward]
    check: precision
    probe: float64
    dtype: reduced
    values: shifted
    size: [huge, long]
    symptom: values
    depends_on: cpu
    reason: rounds its sum over the batch to 16 bits after each item, so that it stalls
  - op: [_linalg_det, det, linalg_det]
    check: precision
    probe: float64
    arguments: orthogonal
    symptom: values
    reason: the product of the pivots underflows, though the determinant is 1
  - op: [cosine_embedding_loss, nll_loss2d, nll_loss2d_forward]
    check: precision
    probe: float64
    dtype: float16
    values: shifted
    size: [huge, long]
    symptom: values
    reason: a sum overflows float16, though the mean or the cosine that it serves does not
  - op: linalg_lstsq
    check: eager
    probe: result
    arguments: singular
    symptom: values
    depends_on: cpu
    reason: gelsy starts from pivots that it never cleared, so a singular matrix gives a wrong solution
  - op: _pad_circular
    check: eager
    probe: result
    values: shifted
    choice: _amounts
    symptom: values
    reason: leaves its result unwritten where negative padding removes all of a dimension
  - op: [_log_softmax, log_softmax.int, logsumexp, special_log_softmax]
    check: precision
    probe: long_sum
    dtype: float16
    symptom: values
    reason: keeps a sum of exponentials in float16, where it overflows
