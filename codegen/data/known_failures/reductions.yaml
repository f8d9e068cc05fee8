known_failures:
  - op: mean.default
    check: out
    dtype: complex
    choice: dtype
    symptom: raises
    reason: the out= form refuses a real dtype for a complex input, which the functional form takes
  - op: diff
    check: out
    size: empty
    symptom: raises
    reason: the out= form raises on an empty dimension, where the functional form gives an empty result
  - op: cumprod_backward
    check: aliasing
    size: [scalar, one]
    reason: along a dimension of one element it returns grad itself, though its schema promises a new tensor
  - op: cov
    check: inputs
    size: one
    choice: [aweights, fweights]
    reason: with one weighted observation it overwrites its input with zeros
