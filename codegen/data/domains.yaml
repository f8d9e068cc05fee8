# Value domains that every entry can use. docs/test-values.md describes them.
define:
  like(x): rand(x.shape)
  cast(x, dtype=DTYPE): aten.to.dtype(x, dtype)
  positive(shape, high=3): rand(shape, 0, high)
  probability(shape): rand(shape, 0, 1)
  mask(shape): randint(shape, 0, 2, dtype=bool)
  signs(shape): cast(2 * randint(shape, 0, 2) - 1)
  nonzero(shape): rand(shape, 0.25, 3) * signs(shape)
  sorted(x): aten.sort(x)[0]
  distribution(shape): cast(aten.softmax.int(rand(shape, -2, 2, dtype=float64), -1))
  log_distribution(shape, dim=-1): cast(aten.log_softmax.int(rand(shape, -2, 2, dtype=float64), dim))

  indices(shape, bound): randint(shape, 0, bound)
  permutations(shape, dim=-1): aten.sort(rand(shape, 0, 1, dtype=float64), dim)[1]
  unique_indices(count, bound): aten.narrow(permutations([bound]), 0, 0, count)
  # No two values along the dimension are equal, in any dtype that can count that far.
  distinct(shape, dim=-1): cast(permutations(shape, dim))

  # The last two sizes of a shape are the matrix's, and any before them are the batch's.
  identity(shape): aten.eye.m(shape[-2], shape[-1], dtype=DTYPE)
  # A dominant diagonal keeps every singular value away from zero.
  well_conditioned(shape): rand(shape, -1, 1) + (max(shape[-2], shape[-1]) + 1) * identity(shape)
  hermitian(x): x + aten.mH(x)
  positive_definite(shape): hermitian(well_conditioned(shape))
  triangular(shape, upper): aten.triu(well_conditioned(shape)) if upper else aten.tril(well_conditioned(shape))

  with_zeros(x): aten.masked_fill.Scalar(x, mask(x.shape), 0)
  sprinkled(x, value): aten.masked_fill.Scalar(x, randint(x.shape, 0, 4) == 0, value)
  with_nans(x): x if aten.can_cast(x.dtype, int64) else sprinkled(x, nan)
  with_nonfinite(x): x if aten.can_cast(x.dtype, int64) else sprinkled(sprinkled(with_nans(x), inf), -inf)
  with_ties(x): aten.where.self(mask(x.shape), cast(randint(x.shape, 0, 3), x.dtype), x)
  one_spot(shape): aten.reshape(permutations([prod(shape)]) == 0, shape)
  picked(x, dim, index): aten.gather(x, dim, index if len(index.shape) == len(x.shape) else aten.unsqueeze(index, dim))

  sparse(shape): aten.to_sparse(with_zeros(rand(shape)))
  compressed(shape, layout=sparse_csr, blocksize=None): aten.to_sparse(with_zeros(rand(shape)), layout=layout, blocksize=blocksize)
  quantized(shape, dtype=quint8): aten.quantize_per_tensor(rand(shape, -3, 3, dtype=float32), 0.05, 64, dtype)
  mkldnn(x): aten.to_mkldnn(x)
