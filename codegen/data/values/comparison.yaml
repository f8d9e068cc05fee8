# Comparisons, predicates and logic. Random values alone would always give the same answer.
define:
  partly_equal(x): aten.where.self(mask(x.shape), cast(x), like(x))
  changed_once(x): aten.where.self(one_spot(x.shape), aten.logical_not(x), cast(x))

ops:
  greater, greater_equal, less, less_equal, not_equal, isclose, isreal:
    broadcasts: true

  eq.Tensor, ne.Tensor, not_equal.Tensor, isclose:
    args:
      other: one_of(partly_equal(self), like(self))
  ? lt.Tensor, le.Tensor, gt.Tensor, ge.Tensor, less.Tensor, less_equal.Tensor, greater.Tensor,
    greater_equal.Tensor
  : args:
      other: one_of(like(self), partly_equal(self))
  eq.Scalar, ne.Scalar, not_equal.Scalar:
    args:
      self: one_of(with_zeros(rand(S)), rand(S))
      other: one_of(0, 2, 0.5, -3, 1, True)
  equal, allclose:
    cases:
      - other: aten.clone(cast(self))
      - other: one_of(changed_once(self), self * 1.25, rand([2]))

  isnan, isinf, isposinf, isneginf, isfinite:
    args:
      self: one_of(with_nonfinite(rand(S)), rand(S))
  isreal:
    dtype: complex64
    args:
      self: aten.where.self(mask(S), cast(rand(S, dtype=float32)), rand(S))

  logical_not, logical_and, logical_or, logical_xor:
    args:
      self: one_of(with_zeros(rand(S)), rand(S))
      other: one_of(with_zeros(like(self)), like(self))
