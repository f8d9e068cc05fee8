# Reductions over segments of a dimension, one of which is empty.
ops:
  segment_reduce, _segment_reduce_backward:
    family: reductions
    args:
      reduce: one_of('sum', 'max', 'min', 'mean', 'prod')
      axis: one_of(0, 1)
      _by_offsets: one_of(False, True)
      _lengths: "[2, 0, N, 1]"
      _offsets: "[0, 2, 2, N + 2, N + 3]"
      data: rand([*[2][:axis], N + 3, *one_of([M], [])])
      lengths: None if _by_offsets else tensor([_lengths] * 2 if axis else _lengths, _index)
      offsets: tensor([_offsets] * 2 if axis else _offsets, _index) if _by_offsets else None
      _index: one_of(int64, int32)
      initial: one_of(0.5, None)
  _segment_reduce_backward:
    args:
      output: aten.segment_reduce(data, reduce, lengths=lengths, offsets=offsets, axis=axis, initial=initial)
      grad: like(output)
