# Gathers and scatters. ATen takes its indices as int64.
define:
  scattered(data, axis, index, updates, mode):
    require:
      the mode must be update, add, sub, mul, div, max or min: >-
        mode in ['update', 'add', 'sub', 'mul', 'div', 'max', 'min']
    let:
      source: >-
        aten.neg(updates) if mode == 'sub' else
        as_type(aten.reciprocal(updates), data.dtype) if mode == 'div' else updates
      reduction: "'prod' if mode in ['mul', 'div'] else 'a' + mode"
    result: >-
      aten.scatter.src(data, axis, index, source) if mode == 'update' else
      aten.scatter_add(data, axis, index, source) if mode in ['add', 'sub'] else
      aten.scatter_reduce.two(data, axis, index, source, reduction)
  # Each index addresses a whole slice along the axis.
  scattered_slices(data, axis, indices, updates, mode):
    let:
      shape: replaced(data.shape, axis, [indices.numel])
      index: as_shape(indices, [indices.numel])
      source: as_shape(updates, shape)
    result: >-
      aten.index_copy(data, axis, index, source) if mode == 'update' else
      aten.index_add(data, axis, index, source) if mode == 'add' else
      scattered(data, axis, as_expanded(along(index, axis, data.rank), shape), source, mode)
  coordinates_in(indices): aten.unbind.int(as_type(indices, int64), -1)

ops:
  gather(x, indices):
    settings: axis=0, batch_dims=0, validate_indices=False
    let:
      at: wrap(axis, x.rank)
      data: supported(x)
      index: as_type(indices, int64)
      picks: indices.shape[batch_dims:]
      batch: prod(x.shape[:batch_dims])
      around: '[batch, prod(x.shape[batch_dims:at]), x.shape[at], prod(x.shape[at + 1:])]'
      spread: >-
        as_expanded(as_shape(index, [batch, 1, prod(picks), 1]), replaced(around, 2, [prod(picks)]))
      found: >-
        aten.gather(as_shape(data, around), 2, spread) if batch_dims else
        aten.embedding(x, index) if at == 0 and x.rank == 2 and x.floating else
        aten.index_select(data, at, as_shape(index, [index.numel]))
    result: as_shape(found, replaced(x.shape, at, picks))
  gather_along_axis(x, indices):
    settings: axis=0, validate_indices=False
    result: aten.gather(supported(x), axis, as_type(indices, int64))
  gather_nd(x, indices):
    settings: batch_dims=0, validate_indices=False
    let:
      batches: >-
        [along(positions(x.shape[axis]), axis, indices.rank - 1) for axis in range(batch_dims)]
    result: aten.index.Tensor(supported(x), batches + coordinates_in(indices))

  scatter(data, indices, updates):
    settings: &scatter axis=0, mode='add', validate_indices=False
    result: scattered_slices(data, wrap(axis, data.rank), as_type(indices, int64), updates, mode)
  scatter_along_axis(data, indices, updates):
    settings: *scatter
    result: scattered(data, axis, as_type(indices, int64), updates, mode)
  scatter_nd(data, indices, updates):
    settings: mode='add', validate_indices=False
    let:
      depth: indices.shape[-1]
      coordinates: coordinates_in(indices)
      next_axis: 'lambda index, i: aten.add.Tensor(scaled(index, data.shape[i]), coordinates[i])'
      flat_index: fold(next_axis, coordinates[0], range(1, depth))
      rows: as_shape(data, [prod(data.shape[:depth]), *data.shape[depth:]])
    result: as_shape(scattered_slices(rows, 0, flat_index, updates, mode), data.shape)

  non_zero(x): aten.nonzero(x)
  one_hot(indices, on_value=None, off_value=None):
    settings: one_hot_vector_size, axis=-1
    let:
      classes: along(positions(one_hot_vector_size), axis, indices.rank + 1)
      hot: aten.eq.Tensor(aten.unsqueeze(as_type(indices, int64), axis), classes)
    result: aten.where.self(hot, on_value, off_value) if on_value and off_value else hot
  reverse_sequence(x, lengths):
    settings: seq_axis=0, batch_axis=0
    let:
      steps: along(positions(x.shape[seq_axis]), seq_axis, x.rank)
      ends: along(as_type(lengths, int64), batch_axis, x.rank)
      index: >-
        aten.where.self(aten.lt.Tensor(steps, ends), aten.sub.Tensor(shifted(ends, -1), steps),
                        steps)
    result: aten.gather(supported(x), seq_axis, as_expanded(index, x.shape))
