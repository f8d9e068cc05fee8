known_failures:
  - op: linalg_matrix_exp
    check: definition
    dtype: [float64, complex128]
    choice: _bound
    symptom: values
    reason: loses up to five digits of float64 for a norm just below 0.05
  - op: [div.Tensor_mode, floor_divide.default]
    check: definition
    dtype: reduced
    symptom: values
    reason: rounds on the way in 16 bits, so that the floor of a quotient is off by one
  - op: [arange.default, arange.start, arange.start_step]
    check: definition
    dtype: int64
    choice: end
    symptom: shape
    reason: truncates a fractional end for int64, and loses the last element
  - op: histc
    check: definition
    arguments: neighbour
    symptom: values
    reason: counts what lies outside two equal limits
  - op: [upsample_nearest2d.default]
    check: definition
    choice: _by_factor
    symptom: values
    reason: ignores the scale of a dimension whose length stays the same, unlike the other ranks
  - op: [upsample_nearest2d.vec]
    check: definition
    choice: _parts
    symptom: values
    reason: ignores the scale of a dimension whose length stays the same, unlike the other ranks
  - op: [upsample_nearest2d.vec]
    check: definition
    size: [small, one, long]
    symptom: values
    reason: ignores the scale of a dimension whose length stays the same, unlike the other ranks
  - op: [_upsample_bilinear2d_aa.vec, _upsample_bicubic2d_aa.vec, _upsample_lanczos2d_aa.vec]
    check: definition
    choice: [_quarters, _by_factor]
    symptom: values
    reason: repeats the first row in a result of width 1
  - op: [conv1d.default, conv1d.padding, conv2d.default, conv2d.padding, conv3d.default,
         conv3d.padding, convolution]
    check: definition
    size: empty
    symptom: shape
    reason: gives no output channels for no input channels, where the bias should fill them
  - op: pixel_unshuffle
    check: definition
    size: empty
    symptom: shape
    reason: returns an empty input in its own shape
  - op: addmv
    check: definition
    size: empty
    symptom: shape
    reason: does not broadcast its addend to a matrix of no rows
  - op: [median.default, nanmedian.default]
    check: definition
    dtype: integer
    size: empty
    symptom: values
    reason: gives NaN cast to an integer for no integers
  - op: [bucketize.Scalar, bucketize.Tensor, searchsorted.Scalar, searchsorted.Tensor]
    check: definition
    values: nonfinite
    symptom: values
    reason: places a number after the NaN that ends a sorted sequence
  - op: unique_dim
    check: definition
    choice: self
    symptom: shape
    reason: leaves duplicates of other slices if one holds NaN
  - op: unique_dim
    check: definition
    values: nonfinite
    depends_on: seed
    symptom: shape
    reason: leaves duplicates of other slices if one holds NaN
  - op: [quantile.default, quantile.scalar, nanquantile.default, nanquantile.scalar]
    check: definition
    values: nonfinite
    symptom: values
    reason: is NaN at or beside an infinite element
  - op: [std_mean.correction, var_mean.correction]
    check: definition
    values: nonfinite
    symptom: values
    reason: its mean is NaN where mean() is infinite
  - op: trapezoid.dx
    check: definition
    values: nonfinite
    symptom: values
    reason: is NaN for an infinite first or last element
  - op: [binary_cross_entropy_with_logits, hardswish]
    check: definition
    values: nonfinite
    symptom: values
    reason: is NaN at minus infinity, where it has a limit
  - op: [pow.Tensor_Scalar, float_power.Tensor_Scalar]
    check: definition
    choice: exponent
    values: [ties, nonfinite]
    symptom: values
    reason: takes a square root for a power of a half, which differs at -0.0 and minus infinity
  - op: linspace.default
    check: definition
    arguments: scalar
    symptom: values
    reason: is NaN at an infinite end, and between
  - op: [remainder.Scalar, remainder.Scalar_Tensor, remainder.Tensor]
    check: definition
    message: the zero has the wrong sign
    symptom: values
    reason: gives a zero the sign of the dividend, not of the divisor
  - op: [cosine_similarity, cosine_embedding_loss]
    check: definition
    dtype: float16
    values: [ties, nonfinite]
    symptom: values
    depends_on: seed
    reason: its epsilon underflows in float16, so that a vector of zeros gives NaN
  - op: round.decimals
    check: definition
    arguments: neighbour
    symptom: values
    reason: is NaN where ten to the power of `decimals` overflows the dtype
  - op: [pad, reflection_pad2d]
    check: definition
    size: empty
    symptom: shape
    depends_on: seed
    reason: gives an empty result a negative length if more is cropped than there is
  - op: isin.Tensor_Tensor
    check: definition
    mixed: true
    values: shifted
    symptom: values
    reason: counts elements as found that promotion to float32 makes equal to each other
  - op: [fake_quantize_per_channel_affine, fake_quantize_per_tensor_affine.default,
         fake_quantize_per_tensor_affine.tensor_qparams]
    check: definition
    values: nonfinite
    symptom: values
    reason: gives the least number of its range for NaN, and per channel for infinity too
  - op: fake_quantize_per_channel_affine
    check: definition
    choice: self
    symptom: values
    reason: gives the least number of its range for a large positive input
  - op: logspace.default
    check: definition
    dtype: integer
    choice: [start, end]
    symptom: values
    reason: for an integer dtype, cuts the fraction off its exponents before it takes the powers
