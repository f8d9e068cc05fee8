known_failures:
  - op: [__lshift__.Scalar, __rshift__.Scalar, bitwise_left_shift.Tensor_Scalar,
         bitwise_right_shift.Scalar_Tensor, bitwise_right_shift.Tensor_Scalar, div.Scalar_mode,
         divide.Scalar_mode, divide_.Scalar_mode, eq.Scalar, floor_divide.Scalar, ge.Scalar,
         greater.Scalar, greater_equal.Scalar, gt.Scalar, le.Scalar, less.Scalar, less_equal.Scalar,
         lt.Scalar, ne.Scalar, not_equal.Scalar]
    check: precision
    probe: range
    dtype: integer
    arguments: scalar
    symptom: values
    reason: a scalar outside an integer tensor's dtype wraps round, with no error
  - op: [clamp.default, clamp_min.default, clip.default]
    check: precision
    probe: range
    dtype: uint8
    values: [extreme, plain]
    symptom: values
    reason: a scalar outside an integer tensor's dtype wraps round, with no error
  - op: [threshold, threshold_backward]
    check: precision
    probe: range
    dtype: uint8
    arguments: scalar
    symptom: values
    reason: a scalar outside an integer tensor's dtype wraps round, with no error
  - op: [multiply_.Scalar, pow.Scalar, special_xlog1py.other_scalar, special_xlog1py.self_scalar,
         special_xlogy.other_scalar, special_xlogy.self_scalar, xlogy.Scalar_Other,
         xlogy.Scalar_Self]
    check: precision
    probe: range
    dtype: float16
    arguments: scalar
    symptom: values
    reason: rounds a scalar to float16 first, where it overflows
  - op: remainder.Scalar_Tensor
    check: precision
    probe: range
    dtype: [float16, integer]
    arguments: scalar
    symptom: values
    reason: rounds a scalar to float16 first, where it overflows
  - op: [logit, special_logit]
    check: precision
    probe: range
    dtype: float16
    arguments: scalar
    symptom: values
    reason: rounds 1 - eps to 1 in float16, and so gives infinity
  - op: [logit, special_logit]
    check: precision
    probe: range
    arguments: scalar
    symptom: values
    depends_on: cpu
    reason: for an eps above a half, its vector path and its scalar path give opposite signs
  - op: [div.Tensor_mode, divide.Tensor_mode]
    check: eager
    probe: reference
    dtype: int64
    values: extreme
    symptom: crash
    reason: the least int64 makes it divide by -1, which crashes
  - op: lcm
    check: eager
    probe: reference
    dtype: integer
    values: extreme
    symptom: crash
    reason: the least int64 makes it divide by -1, which crashes
  - op: gcd
    check: precision
    probe: range
    dtype: integer
    values: extreme
    symptom: values
    reason: is negative where an argument is the least integer
  - op: [_batch_norm_impl_index, _fused_rms_norm, _native_batch_norm_legit.no_stats, batch_norm,
         group_norm, instance_norm, layer_norm, native_batch_norm, native_group_norm,
         native_layer_norm, rms_norm]
    check: precision
    probe: range
    values: extreme
    symptom: values
    reason: its variance overflows or underflows, though what it normalises does not
  - op: [std.correction, std.default, std.dim, std_mean.correction, std_mean.default, std_mean.dim]
    check: precision
    probe: range
    dtype: complex
    values: [extreme, minute]
    symptom: values
    reason: its variance overflows or underflows, though what it normalises does not
  - op: corrcoef
    check: precision
    probe: range
    values: [extreme, minute]
    symptom: values
    reason: its variance overflows or underflows, though what it normalises does not
  - op: [_foreach_norm.Scalar, _weight_norm, _weight_norm_interface, frobenius_norm.dim,
         linalg_matrix_norm.str_ord, linalg_norm.ord_str, norm_except_dim, renorm]
    check: precision
    probe: range
    values: [extreme, minute]
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: [_cdist_forward, cdist, dist, embedding_renorm, pairwise_distance, triplet_margin_loss]
    check: precision
    probe: range
    values: [extreme, plain]
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: [_pdist_forward, linalg_norm.default, linalg_vector_norm, norm.Scalar, norm.ScalarOpt_dim,
         pdist]
    check: precision
    probe: range
    values: [extreme, minute, plain]
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: [_cdist_backward, _pdist_backward]
    check: precision
    probe: range
    arguments: scalar
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: [_euclidean_dist, cosine_similarity]
    check: precision
    probe: range
    values: extreme
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: _weight_norm_interface_backward
    check: precision
    probe: range
    dtype: bfloat16
    values: minute
    symptom: values
    reason: its powers overflow or underflow, though the norm or the distance does not
  - op: [_foreach_sigmoid, gru.data, gru.input, gru_cell, lstm.data, lstm.input, lstm_cell, sigmoid,
         silu, special_expit]
    check: precision
    probe: range
    dtype: complex
    values: extreme
    symptom: values
    reason: a complex sigmoid is NaN where exp overflows
  - op: silu_backward
    check: precision
    probe: range
    dtype: complex
    values: [extreme, minute]
    symptom: values
    reason: a complex sigmoid is NaN where exp overflows
  - op: sigmoid
    check: exact
    probe: formula
    dtype: complex
    values: [extreme, infinite]
    symptom: values
    reason: a complex sigmoid is NaN where exp overflows
  - op: silu
    check: exact
    probe: formula
    dtype: complex
    values: extreme
    symptom: values
    reason: a complex sigmoid is NaN where exp overflows
  - op: [log1p, special_log1p]
    check: precision
    probe: range
    dtype: complex
    values: minute
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: [logaddexp, sgn]
    check: precision
    probe: range
    dtype: complex
    values: [extreme, minute]
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: [sinc, special_sinc]
    check: precision
    probe: range
    dtype: complex
    values: [dense, minute]
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: pow.Tensor_Tensor
    check: precision
    probe: range
    dtype: complex
    values: extreme
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: [expm1, sgn]
    check: exact
    probe: formula
    dtype: complex
    values: extreme
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: log1p
    check: exact
    probe: formula
    dtype: complex
    values: minute
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: pow.Tensor_Tensor
    check: exact
    probe: formula
    dtype: complex
    values: [extreme, minute]
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: sinc
    check: exact
    probe: formula
    dtype: complex
    values: [dense, extreme]
    symptom: values
    reason: a complex result is NaN or 0 where a step on the way overflows or underflows
  - op: [cosh, sinh]
    check: precision
    probe: range
    values: extreme
    symptom: values
    depends_on: cpu
    reason: its vector path overflows a little before the result does
  - op: [cosh, sinh]
    check: exact
    probe: formula
    values: extreme
    symptom: values
    depends_on: cpu
    reason: its vector path overflows a little before the result does
  - op: [i0, special_i0, special_i1, special_modified_bessel_i0, special_modified_bessel_i1]
    check: precision
    probe: range
    values: [dense, extreme]
    symptom: values
    reason: exp overflows a little before the result does
  - op: [i0, special_i1, special_modified_bessel_i0, special_modified_bessel_i1]
    check: exact
    probe: formula
    values: [dense, extreme]
    symptom: values
    reason: exp overflows a little before the result does
  - op: [soft_margin_loss, soft_margin_loss_backward]
    check: precision
    probe: range
    values: extreme
    symptom: values
    reason: exp overflows, though the loss is only as large as its input
  - op: soft_margin_loss
    check: definition
    values: [big, shifted]
    symptom: values
    reason: exp overflows, though the loss is only as large as its input
  - op: ldexp.Tensor
    check: precision
    probe: range
    values: [extreme, minute]
    symptom: values
    reason: the power of two overflows by itself
  - op: ldexp.Tensor
    check: exact
    probe: formula
    values: [extreme, minute]
    symptom: values
    reason: the power of two overflows by itself
  - op: [fmod.Scalar, remainder.Scalar]
    check: precision
    probe: range
    values: [extreme, plain]
    symptom: values
    depends_on: cpu
    reason: its vector path is NaN where the quotient overflows
  - op: [fmod.Tensor, remainder.Tensor]
    check: precision
    probe: range
    values: extreme
    symptom: values
    depends_on: cpu
    reason: its vector path is NaN where the quotient overflows
  - op: [_foreach_erf, erf, special_erf]
    check: precision
    probe: range
    dtype: bfloat16
    values: minute
    symptom: values
    depends_on: cpu
    reason: in bfloat16 its vector path loses all digits of a small result
  - op: erf
    check: exact
    probe: formula
    dtype: bfloat16
    values: minute
    symptom: values
    depends_on: cpu
    reason: in bfloat16 its vector path loses all digits of a small result
  - op: [hardswish, round.decimals, sinc, special_airy_ai, special_laguerre_polynomial_l.n_scalar,
         special_legendre_polynomial_p.n_scalar, special_round, special_sinc]
    check: precision
    probe: range
    values: extreme
    symptom: values
    reason: multiplies before it divides, or raises to a power, and overflows on the way
  - op: gelu
    check: precision
    probe: range
    values: extreme
    symptom: values
    depends_on: cpu
    reason: with AVX-512, oneDNN doubles before it halves, and gives infinity for the largest numbers
  - op: gelu_backward
    check: precision
    probe: range
    values: [extreme, minute]
    symptom: values
    reason: multiplies before it divides, or raises to a power, and overflows on the way
  - op: [special_airy_ai, special_laguerre_polynomial_l.n_scalar,
         special_legendre_polynomial_p.n_scalar]
    check: exact
    probe: formula
    values: extreme
    symptom: values
    reason: multiplies before it divides, or raises to a power, and overflows on the way
  - op: [igamma, igammac, special_gammainc, special_gammaincc]
    check: precision
    probe: range
    values: minute
    symptom: values
    reason: loses its digits, or all of its result, for a first argument near zero
  - op: igammac
    check: exact
    probe: formula
    values: [dense, minute]
    symptom: values
    reason: loses its digits, or all of its result, for a first argument near zero
  - op: polygamma
    check: exact
    probe: formula
    values: dense
    symptom: values
    reason: loses its digits, or all of its result, for a first argument near zero
  - op: [addcdiv, addcmul, elu_backward]
    check: precision
    probe: range
    arguments: scalar
    values: extreme
    symptom: values
    reason: multiplies by its scalar first, which overflows
  - op: softplus_backward
    check: precision
    probe: range
    arguments: scalar
    values: extreme
    symptom: values
    reason: gives NaN where `exp` overflows below a large threshold
  - op: _add_relu.Tensor
    check: precision
    probe: range
    arguments: scalar
    values: extreme
    symptom: values
    reason: gives the largest finite number for a sum that overflows
