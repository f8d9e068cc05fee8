# Sorting, order statistics and sets. Which of several equal elements comes first is left open,
# unless a sort is stable.
define:
  length_along(x, dim): x.shape[dim] if x.shape else 1
  sorted_along(x, dim): aten.sort(x, dim)[0]
  repeats_along(index, dim): aten.diff(sorted_along(index, dim), 1, dim) == 0
  with_equal_slices(x, rows, columns): aten.index_select(aten.index_select(x, 0, indices([rows], 3)), 1, indices([columns], 3))

ops:
  sort, argsort, topk, kthvalue, median.dim:
    args:
      self: one_of(rand(S), with_ties(rand(S)))
  sort.stable, argsort.stable:
    args:
      stable: one_of(True, False)
  sort.default:
    compare: ["result[0]", "picked(self, dim, result[1])", "repeats_along(result[1], dim)"]
  sort.stable:
    compare:
      - result[0]
      - result[1] if stable else [picked(self, dim, result[1]), repeats_along(result[1], dim)]
  argsort.default:
    compare: ["picked(self, dim, result)", "repeats_along(result, dim)"]
  argsort.stable:
    compare:
      - result if stable else [picked(self, dim, result), repeats_along(result, dim)]

  topk:
    args:
      _length: length_along(self, dim)
      k: one_of(min(3, (_length + 1) // 2), 1, _length, 0)
    compare:
      - result[0] if sorted else sorted_along(result[0], dim)
      - aten.isclose(picked(self, dim, result[1]), result[0], 0.0, 0.0, True)
      - repeats_along(result[1], dim)
  kthvalue:
    args:
      _length: length_along(self, dim)
      k: one_of((_length + 1) // 2, 1, _length)
  kthvalue, mode, median.dim, nanmedian.dim:
    compare: ["result[0]", "picked(self, dim, result[1])"]
  mode:
    args:
      self: one_of(with_ties(rand(S)), rand(S))

  nanmedian, nanquantile:
    args:
      self: one_of(rand(S), with_nans(rand(S)))
  quantile.default, nanquantile.default:
    args:
      q: one_of(probability([5]), probability([]), tensor([0, 0.5, 1]))
  quantile.scalar, nanquantile.scalar:
    args:
      q: one_of(0.375, 0.0, 0.5, 1.0)

  _unique, _unique2, unique_consecutive:
    args:
      self: one_of(with_ties(rand(S)), rand(S))
  unique_dim, unique_dim_consecutive:
    sizes:
      N: {small: 6, max: 256}
      M: {max: 256}
    args:
      self: with_equal_slices(one_of(with_ties(rand([3, 3])), with_nans(rand([3, 3]))), N, M)
  unique_consecutive:
    sizes:
      S: {max: 256}
  _unique, _unique2, unique_consecutive, unique_dim, unique_dim_consecutive:
    args:
      return_inverse: one_of(True, False)
      return_counts: one_of(True, False)
