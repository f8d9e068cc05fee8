# Finding values: in a sorted sequence, in a set, and those that are not zero.
ops:
  searchsorted:
    args:
      _sequence: aten.clone(one_of(rand([N, M]), rand([M])))
      _unsorted: one_of(False, True)
      sorted_sequence: cast(_sequence if _unsorted else sorted(_sequence))
      sorter: aten.sort(sorted_sequence)[1] if _unsorted else None
      side: one_of(None, 'right' if right else 'left')
  searchsorted.Tensor:
    args:
      self: one_of(rand([N, K]), with_ties(rand([N, K])))
  searchsorted.Scalar:
    args:
      _sequence: with_ties(rand([M]))
  bucketize:
    args:
      boundaries: sorted(with_ties(rand([M])))
  bucketize.Tensor:
    args:
      self: one_of(rand(S), with_ties(rand(S)))
  searchsorted.Scalar, bucketize.Scalar:
    trivial: one position is all that it returns
    args:
      self: one_of(1, 0.5, 0, -9, 9)

  # Many test elements are sorted, and few are compared one by one.
  isin.Tensor_Tensor:
    args:
      assume_unique: one_of(False, True)
      elements: 2 * distinct([9]) if assume_unique else with_ties(rand(S))
      test_elements: distinct([min(2 * M, 100)]) if assume_unique else with_ties(rand([2 * M]))
  isin.Tensor_Scalar:
    args:
      elements: with_zeros(rand(S))
      test_element: one_of(0, 2, 0.5, -3)
  isin.Scalar_Tensor:
    args:
      test_elements: distinct([M])
      element: one_of(5, 0, 0.5, -1)

  where.default:
    broadcasts: false
