# Reading and writing the elements that indices or a mask pick.
define:
  extent(shape, dim): shape[dim] if shape else 1
  with_extent(shape, dim, size): "[*shape[:dim], size, *shape[dim:][1:]] if shape else []"
  signed_indices(shape, bound): randint(shape, -bound, bound)
  # Computed indices in the dtype of drawn ones, which a sweep narrows to int32.
  as_indices(x): cast(x, indices([], 1).dtype)
  # One index for each whole row, which kernels have a fast path for.
  row_indices(shape, bound): >-
    aten.expand(indices([shape[0]] + [1] * (len(shape) - 1), bound), shape)
  most_of(bound): as_indices(unique_indices(bound - bound // 3, bound))

ops:
  gather, gather_backward, _gather_sparse_backward, scatter_add, scatter_reduce, scatter:
    args:
      self: rand(S)
      _by_row: one_of(False, True)
      dim: 0 if _by_row else one_of(-1, 0, 1)
      # An index may be shorter than self in the other dimensions, and src longer than the index.
      _shape: with_extent(one_of(S, [max(S[0] - 1, 1), *S[1:]]), dim, K)
      index: row_indices(_shape, S[0]) if _by_row else indices(_shape, extent(S, dim))
      src: rand(one_of(index.shape, [*index.shape[:-1], index.shape[-1] + 1]))
      grad: like(index)
  gather_backward, _gather_sparse_backward:
    args:
      _shape: with_extent(S, dim, K)
  scatter.src:
    # Which of two writes to one element wins is left open.
    args:
      _by_row: false
      index: as_indices(aten.slice.Tensor(permutations(S, dim), dim, 1) if S else indices([], 1))
  scatter.reduce, scatter.value_reduce:
    args:
      reduce: one_of(add, multiply)
  scatter_reduce:
    args:
      reduce: one_of(sum, prod, mean, amax, amin)
  take_along_dim:
    args:
      dim: one_of(-1, 0, 1, None)
      indices: >-
        indices([K], prod(S)) if dim == None
        else indices(with_extent(one_of(S, [1, *S[1:]]), dim, K), S[dim])

  index_select, index_select_backward, index_add, index_reduce, index_fill, index_copy:
    args:
      self: rand(S)
      self_sizes: S
      index: indices([K], extent(S, dim))
      source: rand(with_extent(S, dim, prod(index.shape)))
      grad: source
      reduce: one_of(prod, mean, amax, amin)
  index_select:
    args:
      index: indices(one_of([K], []) if S else [1], extent(S, dim))
  index_fill:
    args:
      index: signed_indices(one_of([2], [K], []), extent(S, dim))
  index_fill.int_Tensor, masked_fill.Tensor:
    args:
      value: rand([])
  index_copy:
    args:
      index: most_of(extent(S, dim))
  take:
    args:
      index: signed_indices(one_of([K], [2, K], []), prod(S))
  put:
    args:
      index: >-
        signed_indices([2, K], prod(S)) if accumulate else most_of(prod(S)) - one_of(0, prod(S))
      source: like(index)

  # Indices that are adjacent, apart, broadcast against each other, and boolean.
  index, _unsafe_index, index_put, _index_put_impl, _unsafe_index_put:
    args:
      self: rand([N, M, K])
      _repeating: >-
        one_of([signed_indices([H], N)], [None, signed_indices([2, H], M)],
        [indices([H, 1], N), signed_indices([2], M)], [indices([H], N), None, indices([H], K)],
        [indices([H], N), indices([H], M), signed_indices([H], K)], [mask([N, M])],
        [None, None, mask([K])])
      indices: _repeating
    sizes:
      N: {large: 7}
      M: {large: 5}
      K: {large: 19}
  index_put, _index_put_impl, _unsafe_index_put:
    args:
      _unique: >-
        one_of([most_of(N)], [None, most_of(M) - M], [aten.unsqueeze(most_of(N), 1), most_of(M)],
        [aten.unsqueeze(most_of(N), 1), None, most_of(K)], [mask([N, M])], [None, None, mask([K])])
      indices: _repeating if accumulate else _unique
      _picked: aten.index.Tensor(self, indices).shape
      values: rand(one_of(_picked, _picked[-1:], []))
    cases:
      - accumulate: false
      - accumulate: true
  _unsafe_masked_index, _unsafe_masked_index_put_accumulate:
    args:
      self: rand([N, M])
      indices: one_of([indices([K], N)], [indices([K, 1], N), indices([M], M)])
      mask: mask([K, M])
      values: rand([K, M])

  masked_fill.Tensor, masked_scatter:
    args:
      mask: mask(one_of(S, S[-1:], []))
      source: rand(one_of(S, [prod(S) + 2]))
  masked_scatter_backward:
    args:
      sizes: one_of(S, [prod(S) + 2])
  masked_select:
    broadcasts: true
  nonzero, nonzero_numpy, nonzero_static, argwhere:
    args:
      self: one_of(with_zeros(rand(S)), rand(S))
      size: one_of(K, prod(S) + 2, 0)
      fill_value: one_of(-1, 7)
  one_hot:
    args:
      self: indices(S, K)
      num_classes: one_of(-1, K, K + 2)
  tril_indices, triu_indices:
    args:
      row: N
      col: M
      offset: one_of(0, 1, -1, 2, 20, -20)
