# Faults that the other files narrow by `choice`, which a traced call does not have.
known_failures:
  - op: [cat, stack]
    check: out
    probe: gaps
    layout: traced
    size: one
    symptom: values
    message: is nan, expected
    reason: leaves `out` unwritten if the joined dimension has size 1 and an unusual stride
  - op: binary_cross_entropy
    check: out
    probe: poison
    layout: traced
    symptom: values
    message: the result at [] is
    reason: without `weight`, a 0-dim `out` gets the first element's loss, not the mean or the sum
