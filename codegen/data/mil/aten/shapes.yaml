# The results of ATen ops that make, view, cut and join tensors.
define:
  reshaped(x, shape):
    require:
      the new shape must have as many elements as the old: prod(shape) == x.numel
    result: tensor(shape, x.dtype, x.values)
  # The elements of `x` at these places along an axis.
  picked(x, axis, places): >-
    gathered(x, replaced(x.shape, axis, [len(places)]),
             lambda index: replaced(index, axis, [places[index[axis]]]))
  sliced(x, axis, places): >-
    strided(picked(x, axis, places), replaced(x.strides, axis, [x.strides[axis] * places.step]))
  selected(x, axis, place): >-
    strided(gathered(x, replaced(x.shape, axis, []), lambda index: inserted(index, axis, place)),
            replaced(x.strides, axis, []))
  permuted(x, order):
    require:
      the permutation must name each axis once: sorted(order) == [*range(x.rank)]
    result: >-
      strided(gathered(x, [x.shape[axis] for axis in order],
                       lambda index: [index[order.index(axis)] for axis in range(x.rank)]),
              [x.strides[axis] for axis in order])
  unsqueezed(x, axis): reshaped(x, inserted(x.shape, wrap(axis, x.rank + 1), 1))

aten:
  full(size, fill_value, dtype): tensor(size, dtype, repeat(fill_value))
  full_like(self, fill_value, dtype): tensor(self.shape, dtype, repeat(fill_value))
  arange.start_step(start, end, step, dtype):
    let:
      count: ceil((end - start) / step)
    require:
      the step must lead from the start to the end: (end - start) * step >= 0
    result: tensor([count], dtype, [start + i * step for i in range(min(count, most_values))])
  _shape_as_tensor(self): tensor([self.rank], int64, self.shape)

  alias(self): self
  clone(self, memory_format=None): reshaped(self, self.shape)
  copy_(self, src): strided(tensor(expanded(src, self.shape).shape, self.dtype), self.strides)
  reshape(self, shape): >-
    reshaped(self, [self.numel // -prod(shape) if size == -1 else size for size in shape])
  unsqueeze(self, dim): unsqueezed(self, dim)
  squeeze.dims(self, dim): >-
    reshaped(self, [size for axis, size in enumerate(self.shape)
                    if size != 1 or axis not in wrap_all(dim, self.rank)])
  permute(self, dims): permuted(self, [wrap(dim, self.rank) for dim in dims])
  transpose.int(self, dim0, dim1):
    let:
      a: wrap(dim0, self.rank)
      b: wrap(dim1, self.rank)
    result: >-
      permuted(self, [b if axis == a else a if axis == b else axis for axis in range(self.rank)])
  expand(self, size): >-
    strided(expanded(self, size),
            [0] * (len(size) - self.rank) +
            [stride if old == new else 0 for old, new, stride
             in zip(self.shape, size[len(size) - self.rank:], self.strides)])
  repeat(self, repeats): >-
    gathered(self, [size * count for size, count in zip(self.shape, repeats)],
             lambda index: [i % size for i, size in zip(index, self.shape)])
  flip(self, dims): >-
    fold(lambda x, axis: picked(x, axis, range(x.shape[axis])[::-1]), self,
         wrap_all(dims, self.rank))

  slice.Tensor(self, dim, start, end, step=1): >-
    sliced(self, wrap(dim, self.rank), range(self.shape[dim])[start:end:step])
  select.int(self, dim, index): selected(self, wrap(dim, self.rank), range(self.shape[dim])[index])
  unbind.int(self, dim): '[selected(self, wrap(dim, self.rank), i) for i in range(self.shape[dim])]'
  split_with_sizes(self, split_sizes, dim):
    require:
      the parts must add up to the axis: >-
        sum(split_sizes) == self.shape[dim] and min(split_sizes) >= 0
    result: >-
      [sliced(self, wrap(dim, self.rank), range(end - size, end))
       for size, end in zip(split_sizes, running_sums(split_sizes))]
  unfold(self, dimension, size, step):
    let:
      axis: wrap(dimension, self.rank)
      count: (self.shape[axis] - size) // step + 1
    require:
      the window must fit in the axis: size <= self.shape[axis] and step > 0
    result: >-
      strided(tensor([*replaced(self.shape, axis, [count]), size], self.dtype),
              [*replaced(self.strides, axis, [self.strides[axis] * step]), self.strides[axis]])

  cat(tensors, dim): joined(tensors, dim)
  stack(tensors, dim): joined([unsqueezed(x, dim) for x in tensors], dim)
  tril, triu(self, diagonal):
    require:
      the input must be a matrix or a batch of them: self.rank >= 2
    result: like(self)

  constant_pad_nd(self, pad, value):
    require:
      there must be no more pairs of margins than axes: len(pad) <= 2 * self.rank
    let:
      margins: '[[0, 0]] * (self.rank - len(pad) // 2) + pairs(pad)[::-1]'
    result: tensor([size + sum(margin) for size, margin in zip(self.shape, margins)], self.dtype)
  reflection_pad1d, reflection_pad2d, reflection_pad3d(self, padding):
    require:
      a reflected margin must be shorter than its axis: >-
        all([max(margin) < self.shape[-1 - i] for i, margin in enumerate(pairs(padding))])
    result: result_of.constant_pad_nd(self, padding, 0)
  replication_pad1d, replication_pad2d, replication_pad3d(self, padding):
    result_of.constant_pad_nd(self, padding, 0)
  pixel_shuffle(self, upscale_factor): >-
    like(reshaped(self, [*self.shape[:-3], self.shape[-3] // (upscale_factor * upscale_factor),
                         *[size * upscale_factor for size in self.shape[-2:]]]))
  pixel_unshuffle(self, downscale_factor): >-
    like(reshaped(self, [*self.shape[:-3], self.shape[-3] * downscale_factor * downscale_factor,
                         *[size // downscale_factor for size in self.shape[-2:]]]))
