known_failures:
  - op: normal.Tensor_float
    check: out
    probe: resize
    symptom: [raises, shape]
    reason: broadcasts the mean against an empty out instead of resizing it
tolerances:
  - op: _dirichlet_grad
    check: precision
    dtype: float32
    rtol: 1.0e-2
    atol: 1.0e-3
    reason: sums an alternating series, whose terms cancel
