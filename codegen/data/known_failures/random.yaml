known_failures:
  - op: normal.Tensor_float
    check: out
    probe: resize
    symptom: [raises, shape]
    reason: broadcasts the mean against an empty out instead of resizing it
