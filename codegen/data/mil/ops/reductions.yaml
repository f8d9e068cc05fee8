# Reductions, scans and sorts.
ops:
  reduce_sum(x):
    settings: &axes axes=[*range(x.rank)], keep_dims=False
    result: aten.sum.dim_IntList(x, listed(axes), keep_dims)
  reduce_mean(x):
    settings: *axes
    result: aten.mean.dim(as_float(x), listed(axes), keep_dims)
  reduce_max(x):
    settings: *axes
    result: aten.amax(x, listed(axes), keep_dims)
  reduce_min(x):
    settings: *axes
    result: aten.amin(x, listed(axes), keep_dims)
  reduce_prod(x):
    settings: *axes
    result: >-
      fold(lambda rest, axis: aten.prod.dim_int(rest, axis, keep_dims), x,
           wrap_all(axes, x.rank)[::-1])
  reduce_l1_norm(x):
    settings: *axes
    result: aten.linalg_vector_norm(as_float(x), 1, listed(axes), keep_dims)
  reduce_l2_norm(x):
    settings: *axes
    result: aten.linalg_vector_norm(as_float(x), 2, listed(axes), keep_dims)
  reduce_log_sum(x):
    settings: *axes
    result: aten.log(aten.sum.dim_IntList(x, listed(axes), keep_dims))
  reduce_log_sum_exp(x):
    settings: *axes
    result: aten.logsumexp(as_float(x), listed(axes), keep_dims)
  reduce_sum_square(x):
    settings: *axes
    result: aten.sum.dim_IntList(aten.pow.Tensor_Scalar(x, 2), listed(axes), keep_dims)
  reduce_argmax(x):
    settings: &axis axis=-1, keep_dims=False, output_dtype='int32'
    result: as_type(aten.argmax(x, axis, keep_dims), dtype_named(output_dtype))
  reduce_argmin(x):
    settings: *axis
    result: as_type(aten.argmin(x, axis, keep_dims), dtype_named(output_dtype))

  cumsum(x):
    settings: axis=0, exclusive=False, reverse=False
    let:
      in_order: 'lambda items: aten.flip(items, [axis]) if reverse else items'
      sums: in_order(as_type(aten.cumsum(in_order(x), axis), x.dtype))
    result: aten.sub.Tensor(sums, x) if exclusive else sums
  argsort(x):
    settings: axis=-1, ascending=False
    result: aten.sort(x, axis, not ascending)[1]
  topk(x):
    settings: >-
      k=1, axis=-1, ascending=False, sort=True, return_indices=True, output_indices_dtype='int32'
    result: aten.topk(supported(x), k, axis, not ascending, sort)[:2 if return_indices else 1]
