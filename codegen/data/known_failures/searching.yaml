known_failures:
  - op: isin.Scalar_Tensor
    check: meta
    symptom: shape
    reason: the Meta kernel gives an empty vector, and the real one a 0-dim tensor
