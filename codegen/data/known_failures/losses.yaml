known_failures:
  - op: [binary_cross_entropy, binary_cross_entropy_backward]
    check: out
    probe: resize
    symptom: [raises, shape, values]
    reason: does not resize `out`
  - op: binary_cross_entropy
    check: out
    probe: poison
    symptom: raises
    message: doesn't match the broadcast shape
    reason: wants an `out` of the input's shape even when the loss is reduced
  - op: binary_cross_entropy
    check: out
    probe: poison
    choice: weight
    symptom: values
    reason: without `weight`, a 0-dim `out` gets the first element's loss, not the mean or the sum
  - op: smooth_l1_loss_backward
    check: eager
    dtype: integer
    choice: beta
    symptom: crash
    message: SIGFPE
    depends_on: cpu
    reason: divides integers by a `beta` of 0
  - op: smooth_l1_loss_backward
    check: [out, layout]
    dtype: integer
    symptom: values
    depends_on: cpu
    reason: its scalar and vector loops disagree on integers
  - op: [ctc_loss, _ctc_loss, _ctc_loss_backward]
    choice: targets
    layout: [gaps, expanded]
    skip: true
    reason: ignores the stride of concatenated targets, and indexes with what it reads instead
  - op: segment_reduce
    check: precision
    dtype: bfloat16
    size: [huge, multiple, long]
    symptom: values
    reason: sums in bfloat16, so a long segment loses its small terms
  - op: [huber_loss, soft_margin_loss]
    check: out
    probe: behind
    symptom: overwrites
    reason: keeps each element's loss in the storage of a reduced `out`, over what lies behind it
