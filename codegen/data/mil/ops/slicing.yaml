define:
  # ATen's slices go forwards only.
  slice_axis(x, axis, places): >-
    x if places == range(x.shape[axis]) else
    aten.slice.Tensor(x, axis, 0, 0) if not places else
    aten.flip(supported(slice_axis(x, axis, places[::-1])), [axis])
    if places.step < 0 and len(places) > 1 else
    aten.slice.Tensor(x, axis, places[0], places[-1] + 1, abs(places.step))
  region(x, begin, end, stride, begin_mask, end_mask, squeeze_mask):
    let:
      starts: '[None if masked else start for start, masked in zip(begin, begin_mask)]'
      stops: '[None if masked else stop for stop, masked in zip(end, end_mask)]'
      cut: >-
        lambda rest, i: aten.select.int(rest, i, starts[i] or 0) if squeeze_mask[i] else
        slice_axis(rest, i, range(x.shape[i])[starts[i]:stops[i]:stride[i]])
    require:
      begin and end must have an entry for each axis: len(starts) == len(stops) == x.rank
    result: fold(cut, x, range(x.rank)[::-1])
  cropped(x, margins):
    let:
      kept: 'lambda i: range(x.shape[i])[margins[i][0]:x.shape[i] - margins[i][1]]'
      cut: 'lambda rest, i: slice_axis(rest, x.rank + i, kept(i))'
    result: fold(cut, x, range(-len(margins), 0))

ops:
  slice_by_index(x):
    settings: >-
      begin, end, stride=[1] * x.rank, begin_mask=[False] * x.rank, end_mask=[False] * x.rank,
      squeeze_mask=[False] * x.rank
    let:
      part: region(x, begin, end, stride, begin_mask, end_mask, squeeze_mask)
    skip:
      # A slice such as 5:6 is declared to have one element, whatever the length of the axis.
      the slice lies beyond the size that a flexible axis has here: >-
        x.flexible_axes and len(declared[0].shape) == part.rank
        and [0, 1] in zip(part.shape, declared[0].shape)
    result: part
  slice_update(x, update, begin, end):
    settings: >-
      stride=[1] * x.rank, begin_mask=[False] * x.rank, end_mask=[False] * x.rank,
      squeeze_mask=[False] * x.rank
    let:
      updated: aten.clone(x)
      # Where only a run would give the bounds, the update's own shape says how far apart they are.
      kept: '[i for i in range(x.rank) if not squeeze_mask[i]]'
      lengths: '[update.shape[kept.index(i)] if i in kept else 1 for i in range(x.rank)]'
      starts: '[max(0, min(b, size - n)) for b, size, n in zip(contents(begin), x.shape, lengths)]'
      unmasked: '[False] * x.rank'
      place: >-
        region(updated, starts, [b + n for b, n in zip(starts, lengths)], [1] * x.rank,
               unmasked, unmasked, squeeze_mask)
        if begin.stands_in or end.stands_in else
        region(updated, contents(begin), contents(end), stride, begin_mask, end_mask, squeeze_mask)
    effect: aten.copy_(place, update)
    result: like(updated)
  slice_by_size(x):
    settings: begin, size
    let:
      kept: 'lambda i: range(x.shape[i])[begin[i]:][:None if size[i] == -1 else size[i]]'
      cut: 'lambda rest, i: slice_axis(rest, i, kept(i))'
    result: fold(cut, x, range(x.rank))
  crop(x):
    settings: crop_height, crop_width
    result: cropped(x, [crop_height, crop_width])
