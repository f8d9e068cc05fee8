# Ops that make tensors or rearrange their elements.
define:
  rearranged(x, split, order, shape): aten.reshape(aten.permute(as_shape(x, split), order), shape)

ops:
  identity(x): x
  shape(x): aten._shape_as_tensor(x)
  fill():
    settings: shape, value=0.0
    result: aten.full(listed(shape), value, dtype=declared[0].dtype)
  fill_like(ref_tensor):
    settings: value=0.0
    result: aten.full_like(ref_tensor, value, dtype=declared[0].dtype)
  range_1d():
    settings: start, end, step
    result: >-
      aten.arange.start_step(*flat([listed(n) for n in [start, end, step]]),
                             dtype=declared[0].dtype)

  reshape(x):
    settings: shape
    let:
      # A zero keeps the size of the axis as far from the last, or is 1 where there is none.
      kept: '[1] * len(shape) + x.shape'
    result: aten.reshape(x, [size or kept[i - len(shape)] for i, size in enumerate(shape)])
  reshape_like(x, ref_tensors):
    settings: begins, ends, end_masks
    let:
      parts: zip(*[listed(part) for part in [ref_tensors, begins, ends, end_masks]])
    result: >-
      aten.reshape(x, flat([ref.shape[begin:None if to_last else end]
                            for ref, begin, end, to_last in parts]))
  flatten2d(x):
    settings: axis=1
    result: aten.reshape(x, [prod(x.shape[:axis]), prod(x.shape[axis:])])
  expand_dims(x):
    settings: axes
    result: fold(aten.unsqueeze, x, wrap_all(axes, x.rank + len(listed(axes))))
  squeeze(x):
    settings: axes=[*range(x.rank)]
    let:
      ones: '[axis for axis in wrap_all(axes, x.rank) if x.rank and x.shape[axis] == 1]'
      # A flexible axis that is 1 only by default can stay.
      fixed: '[axis for axis in ones if axis not in x.flexible_axes]'
    result: aten.squeeze.dims(x, fixed if x.rank - len(fixed) == len(declared[0].shape) else ones)
  # MIL's tensors have no strides, so a transpose moves the data.
  transpose(x):
    settings: perm
    result: aten.clone(aten.permute(x, perm), memory_format=contiguous_format)
  reverse(x):
    settings: axes=[*range(x.rank)]
    result: aten.flip(supported(x), listed(axes))
  tile(x):
    settings: reps
    result: aten.repeat(x, listed(reps))
  band_part(x):
    settings: lower=-1, upper=-1
    let:
      below: x if upper < 0 else aten.tril(x, upper)
    result: below if lower < 0 else aten.triu(below, -lower)

  concat(values):
    settings: axis, interleave=False
    let:
      parts: '[x if x.rank else aten.unsqueeze(x, 0) for x in listed(values)]'
      at: wrap(axis, parts[0].rank)
    result: >-
      aten.reshape(aten.stack(parts, at + 1),
                   replaced(parts[0].shape, at, [parts[0].shape[at] * len(parts)]))
      if interleave else aten.cat(parts, axis)
  stack(values):
    settings: axis
    result: aten.stack(listed(values), axis)
  split(x, split_sizes=None):
    settings: axis, num_splits=None
    let:
      declared_sizes: '[output.shape[axis] for output in declared]'
      # A long list of sizes is kept in the weight file.
      sizes: >-
        [x.shape[axis] // num_splits] * num_splits if split_sizes is None else
        declared_sizes if split_sizes.values is None and None not in declared_sizes else
        contents(split_sizes)
    result: aten.split_with_sizes(x, sizes, axis)

  pad(x, pad):
    settings: mode='constant', constant_val=0.0
    let:
      # Ten margins or more can be in the weight file. The declared shape then gives their sums.
      stated: >-
        [[0, new - old] for old, new in zip(x.shape, declared[0].shape)]
        if pad.values is None and None not in declared[0].shape else pairs(contents(pad))
      count: max([0] + [len(stated) - i for i, margin in enumerate(stated) if any(margin)])
      margins: stated[len(stated) - count:]
      op: >-
        [aten.reflection_pad1d, aten.reflection_pad2d, aten.reflection_pad3d][count - 1]
        if mode == 'reflect' else
        [aten.replication_pad1d, aten.replication_pad2d, aten.replication_pad3d][count - 1]
      batch: x.shape[:-count]
      images: x if len(batch) in [1, 2] else aten.reshape(x, [prod(batch), *x.shape[-count:]])
      mirrored: op(images, flat(margins[::-1]))
    skip:
      ATen reflects and replicates the last three axes only: mode != 'constant' and count > 3
    result: >-
      padded(x, margins, constant_val) if mode == 'constant' or count == 0 else
      as_shape(mirrored, batch + mirrored.shape[-count:])

  sliding_windows(x):
    settings: axis, size, stride=1
    result: >-
      as_order(aten.unfold(x, axis, size, stride),
               inserted([*range(x.rank)], wrap(axis, x.rank) + 1, x.rank))
  pixel_shuffle(x):
    settings: upscale_factor
    result: aten.pixel_shuffle(x, upscale_factor)
  pixel_unshuffle(x):
    settings: downscale_factor
    result: aten.pixel_unshuffle(x, downscale_factor)
  depth_to_space(x):
    settings: block_size
    let:
      b: block_size
      channels: x.shape[1] // (b * b)
    result: >-
      rearranged(x, [x.shape[0], b, b, channels, *x.shape[2:]], [0, 3, 4, 1, 5, 2],
                 [x.shape[0], channels, x.shape[2] * b, x.shape[3] * b])
  space_to_depth(x):
    settings: block_size
    let:
      b: block_size
      h: x.shape[2] // b
      w: x.shape[3] // b
    result: >-
      rearranged(x, [*x.shape[:2], h, b, w, b], [0, 3, 5, 1, 2, 4],
                 [x.shape[0], x.shape[1] * b * b, h, w])
  space_to_batch(x):
    settings: block_shape, paddings
    let:
      whole: padded(x, pairs(paddings))
      h: whole.shape[2] // block_shape[0]
      w: whole.shape[3] // block_shape[1]
    result: >-
      rearranged(whole, [*x.shape[:2], h, block_shape[0], w, block_shape[1]], [3, 5, 0, 1, 2, 4],
                 [x.shape[0] * prod(block_shape), x.shape[1], h, w])
  batch_to_space(x):
    settings: block_shape, crops
    let:
      batch: x.shape[0] // prod(block_shape)
      sizes: '[size * block for size, block in zip(x.shape[2:], block_shape)]'
    result: >-
      cropped(rearranged(x, [*block_shape, batch, *x.shape[1:]], [2, 3, 4, 0, 5, 1],
                         [batch, x.shape[1], *sizes]),
              pairs(crops))
