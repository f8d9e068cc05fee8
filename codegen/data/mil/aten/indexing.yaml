# The results of ATen ops that take or give indices.
define:
  # Whether `index` is no longer than `x` on any axis but `axis`.
  fits_beside(index, x, axis): >-
    all([i == wrap(axis, x.rank) or sizes[0] <= sizes[1]
         for i, sizes in enumerate(zip(index.shape, x.shape))])

aten:
  embedding(weight, indices): tensor([*indices.shape, weight.shape[1]], weight.dtype)
  index_select(self, dim, index):
    let:
      axis: wrap(dim, self.rank)
    result: >-
      picked(self, axis, [i % self.shape[axis] for i in index.values]) if index.values else
      tensor(replaced(self.shape, axis, [index.numel]), self.dtype)
  gather(self, dim, index):
    require:
      the indices must be no longer than the data on the other axes: fits_beside(index, self, dim)
    result: tensor(index.shape, self.dtype)
  index.Tensor(self, indices):
    require:
      there must be no more indices than axes: len(indices) <= self.rank
    result: >-
      tensor(broadcast(*[index.shape for index in indices]) + self.shape[len(indices):], self.dtype)
  index_put(self, indices, values, accumulate):
    effect: expanded(values, result_of.index.Tensor(self, indices).shape)
    result: like(self)
  scatter.src, scatter_add, scatter_reduce.two(self, dim, index, src, reduce=None):
    require:
      the indices must be no longer than the data on the other axes: fits_beside(index, self, dim)
      the updates must have the shape of the indices: src.shape == index.shape
    result: like(self)
  index_add, index_copy(self, dim, index, source):
    require:
      there must be a slice of updates for each index: >-
        source.shape == replaced(self.shape, wrap(dim, self.rank), [index.numel])
    result: like(self)
  nonzero(self): tensor([stand_in(self.numel), self.rank], int64)
  nonzero_static(self, size): tensor([size, self.rank], int64)
