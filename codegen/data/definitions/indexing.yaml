gather: np.atleast_1d(self)[indexing.by_element(dim, index)].reshape(index.shape)
index_select: np.atleast_1d(self)[indexing.by_slice(self, dim, index)] if self.ndim else self
index.Tensor: self[indexing.by_tensors(indices)]
take: self.ravel()[index]
take_along_dim: self.ravel()[indices.ravel()] if dim is None else np.take_along_axis(self, indices, dim)
masked_select: np.extract(*np.broadcast_arrays(mask, self))
nonzero, argwhere: np.argwhere(self)
nonzero_numpy, where: np.nonzero(np.atleast_1d(self))
nonzero_static: indexing.first_nonzero(self, size, fill_value)
one_hot: self[..., None] == np.arange(self.max() + 1 if num_classes == -1 else num_classes)

scatter.src: indexing.written(self, indexing.by_element(dim, index), indexing.leading(src, index))
scatter.value: indexing.written(self, indexing.by_element(dim, index), value)
scatter.reduce: indexing.written(self, indexing.by_element(dim, index), indexing.leading(src, index), reduce)
scatter.value_reduce: indexing.written(self, indexing.by_element(dim, index), value, reduce)
scatter_add: indexing.written(self, indexing.by_element(dim, index), indexing.leading(src, index), 'add')
scatter_reduce.two: >-
  indexing.written(self, indexing.by_element(dim, index), indexing.leading(src, index), reduce, include_self)
index_copy: indexing.written(self, indexing.by_slice(self, dim, index), source)
index_fill.int_Scalar, index_fill.int_Tensor: indexing.written(self, indexing.by_slice(self, dim, index), value)
index_add: >-
  indexing.written(self, indexing.by_slice(self, dim, index),
  cast(np.asarray(alpha), self.dtype.type) * source, 'add')
index_reduce: indexing.written(self, indexing.by_slice(self, dim, index), source, reduce, include_self)
index_put: indexing.written(self, indexing.by_tensors(indices), values, 'add' if accumulate else None)
put: >-
  indexing.written(self.ravel(), (index.ravel(),), source.ravel(), 'add' if accumulate else None)
  .reshape(self.shape)
masked_scatter: indexing.masked_scatter(self, mask, source)

cat: np.concatenate([x for x in tensors if x.shape != (0,)] or tensors[:1], dim)
stack: np.stack(tensors, dim)
hstack: np.hstack(tensors)
vstack: np.vstack(tensors)
dstack: np.dstack(tensors)
column_stack: np.column_stack(tensors)
block_diag: indexing.block_diagonal(tensors)
flip: np.flip(self, dims) if self.ndim else self
roll: np.roll(self, shifts, dims or None)
rot90: np.rot90(self, k, dims)
repeat: np.tile(self, repeats)
tile: np.tile(self, dims)
repeat_interleave.Tensor: np.arange(len(repeats)).repeat(repeats)
repeat_interleave.self_Tensor, repeat_interleave.self_int: np.repeat(self, repeats, dim)
tril: np.tril(self, diagonal)
triu: np.triu(self, diagonal)
diag: np.diag(self, diagonal)
diagflat: np.diagflat(self, offset)
diag_embed: indexing.diagonal_matrices(self, offset, (dim1, dim2))
diagonal: np.diagonal(self, offset, dim1, dim2)
fill_diagonal_: indexing.with_diagonal(self, fill_value, wrap)
meshgrid.indexing: np.meshgrid(*tensors, indexing=indexing)
unfold: >-
  np.lib.stride_tricks.sliding_window_view(self, size, dimension)
  .take(range(0, self.shape[dimension] - size + 1, step), dimension % self.ndim)
tensor_split.sections: np.array_split(self, sections, dim)
tensor_split.indices: np.array_split(self, indices, dim)
