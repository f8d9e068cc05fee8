known_failures:
  - op: normal.Tensor_float
    check: out
    probe: resize
    symptom: [raises, shape]
    reason: broadcasts the mean against an empty out instead of resizing it
  - op: [randint, randint_like.default, randint_like.generator, randint_like.low_dtype,
         randint_like.low_generator_dtype]
    check: distribution
    choice: high
    symptom: values
    reason: takes a remainder of 64 random bits, which favours the low part of a range near 2^63
tolerances:
  - op: _dirichlet_grad
    check: precision
    dtype: float32
    rtol: 1.0e-2
    atol: 1.0e-3
    reason: sums an alternating series, whose terms cancel
