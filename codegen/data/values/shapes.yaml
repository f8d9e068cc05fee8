# Ops that join, repeat, reorder or pick the elements of tensors by their positions.
ops:
  cat, concat, concatenate:
    args:
      dim: one_of(0, -1, 1)
      _longer: rand(with_extent(S, dim, extent(S, dim) + 1))
      _other: rand(with_extent(S, dim, 2))
      # A vector of no elements is passed over, whatever the rank of the others.
      tensors: >-
        one_of([rand(S), _longer, _other], [rand(S)], [rand([0]), rand(S), _other],
        [rand([1, 1])])
  stack, _stack, hstack, vstack, dstack, row_stack, column_stack:
    args:
      tensors: one_of([rand(S), rand(S), rand(S)], [rand(S)], [rand([1, 1])])
  _chunk_cat:
    args:
      dim: one_of(0, 1)
      tensors: "[rand([N, M]), rand([N, K]), rand([N, 2, 3])]"
      num_chunks: one_of(2, 3, 1)
  block_diag:
    args:
      tensors: one_of([rand([N, M]), rand([K]), rand([]), rand([2, 3])], [rand([N, M])])
  cartesian_prod, meshgrid:
    args:
      tensors: one_of([rand([N]), rand([M]), rand([2])], [rand([N]), rand([M])], [rand([N])])
  broadcast_tensors:
    args:
      tensors: "[rand([N, 1]), rand([M]), rand(one_of([], [2, 1, 1]))]"
  atleast_1d, atleast_2d, atleast_3d:
    args:
      self: rand(one_of([], S))
      tensors: "[rand([]), rand([N]), rand(S)]"
  flatten_dense_tensors, unflatten_dense_tensors:
    args:
      tensors: "[rand(S), rand([K]), rand([])]"
      flat: rand([prod(S) + K + 1])

  repeat, tile:
    args:
      repeats: one_of([2] * len(S), [3, *[1] * len(S)], [*[1] * len(S), 2], [0, *[2] * len(S)])
      dims: one_of([2], [1, 3], [2, 1, 1, 2], [0])
    sizes:
      S: {large: [3, 2, 19]}
  repeat_interleave.Tensor:
    args:
      repeats: indices([K], 3) + aten.eye.m(1, K, dtype=indices([], 1).dtype)[0]
      output_size: one_of(None, aten.item(aten.sum(repeats)))
  repeat_interleave.self_Tensor, repeat_interleave.self_int:
    args:
      dim: one_of(-1, 0, None)
  repeat_interleave.self_Tensor:
    args:
      repeats: randint(one_of([prod(S) if dim == None else S[dim]], [1]), one_of(1, 0), 4)
  repeat_interleave.self_int:
    args:
      repeats: one_of(2, 1, 0, 3)
      output_size: one_of(None, repeats * (prod(S) if dim == None else S[dim]))
  sum_to_size:
    args:
      size: one_of(S[1:], [*S[:-1], 1], [], S)

  roll:
    args:
      _rolls: one_of([[1], [-1]], [[-2], [0]], [[5], []], [[1, -7], [0, 1]], [[0], [0]])
      shifts: _rolls[0]
      dims: _rolls[1]
  rot90:
    args:
      k: one_of(1, 2, 3, 0, -1, 6)
      dims: one_of([0, 1], [-1, -2], [2, 0])
  diag:
    args:
      self: rand(one_of([N, M], [N]))
    sizes: &squared
      N: {max: 200}
  diagflat:
    sizes: *squared
    args:
      self: rand(one_of([N], [2, 3], []))
  diag_embed:
    sizes: *squared
    args:
      self: rand(one_of([2, N], [N], [2, 3, N]))
      _dims: one_of([-2, -1], [0, 1], [-1, 0])
      dim1: _dims[0]
      dim2: _dims[1]
  tril, triu:
    args:
      diagonal: one_of(0, 1, -1, 2, -2, 99, -99)
  fill_diagonal_:
    args:
      self: rand(one_of([N, M], [2 * M + 2, M], [3, 3, 3]))
