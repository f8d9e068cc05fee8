# The results of ATen's reductions, scans, sorts and samplers.
define:
  # The values are followed only where one is left.
  reduced(x, axes, keepdim, dtype, function=None):
    let:
      gone: wrap_all(axes, x.rank)
      shape: >-
        [1 if axis in gone else size for axis, size in enumerate(x.shape)
         if keepdim or axis not in gone]
      followed: function and x.values and prod(shape) == 1
    result: tensor(shape, dtype, [function(x.values)] if followed else None)
  total_type(x): x.dtype if x.floating else int64

aten:
  sum.dim_IntList(self, dim, keepdim): reduced(self, dim, keepdim, total_type(self), sum)
  prod.dim_int(self, dim, keepdim): reduced(self, dim, keepdim, total_type(self), prod)
  amax(self, dim, keepdim): reduced(self, dim, keepdim, self.dtype, max)
  amin(self, dim, keepdim): reduced(self, dim, keepdim, self.dtype, min)
  mean.dim, logsumexp(self, dim, keepdim): reduced(self, dim, keepdim, self.dtype)
  linalg_vector_norm(self, ord, dim, keepdim): reduced(self, dim, keepdim, self.dtype)
  argmax, argmin(self, dim, keepdim): reduced(self, dim, keepdim, int64)
  cumsum(self, dim):
    effect: wrap(dim, self.rank)
    result: tensor(self.shape, total_type(self))
  _softmax(self, dim, half_to_float):
    effect: wrap(dim, self.rank)
    result: like(self)
  sort(self, dim, descending):
    effect: wrap(dim, self.rank)
    result: '[like(self), tensor(self.shape, int64)]'
  topk(self, k, dim, largest, sorted):
    require:
      k must be no more than the axis is long: k <= self.shape[dim]
    let:
      shape: replaced(self.shape, wrap(dim, self.rank), [k])
    result: '[tensor(shape, self.dtype), tensor(shape, int64)]'

  rand, randn(size, dtype): tensor(size, dtype)
