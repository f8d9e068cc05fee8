known_failures:
  - op: [tril, triu]
    check: out
    probe: [gaps, transposed, channels_last]
    size: rank
    symptom: values
    reason: steps through the batches of `out` with one stride, even where it has several
  - op: [cat, concat, concatenate, stack, _stack, hstack, dstack, column_stack]
    check: out
    probe: gaps
    choice: tensors
    symptom: values
    reason: leaves `out` unwritten if the joined dimension has size 1 and an unusual stride
  - op: _stack
    choice: tensors
    layout: [transposed, gaps, padded, expanded, channels_last]
    skip: true
    reason: takes a lone tensor to be contiguous, and then reads and writes out of bounds
  - op: [to.device, to.dtype_layout]
    check: layout
    probe: memory_format
    choice: memory_format
    symptom: strides
    reason: returns a strided tensor as it is when a contiguous one is asked for
