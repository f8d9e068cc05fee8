# Reductions and scans.
define:
  without_zeros(x): aten.masked_fill.Scalar(x, x == 0, 1)
  with_one_zero(x): aten.masked_fill.Scalar(without_zeros(x), one_spot(x.shape), 0)
  with_one_nonzero(x): aten.masked_fill.Scalar(without_zeros(x), aten.logical_not(one_spot(x.shape)), 0)

ops:
  # One element decides the answer, wherever it lies.
  all.default, _is_all_true:
    cases:
      - self: with_one_zero(rand(S))
      - self: without_zeros(rand(S))
  any.default, _is_any_true:
    cases:
      - self: with_one_nonzero(rand(S))
      - self: aten.zeros(S, dtype=DTYPE)
  all.dim, all.dims:
    args:
      self: one_of(with_one_zero(rand(S)), with_zeros(rand(S)), rand(S))
  any.dim, any.dims:
    args:
      self: one_of(with_one_nonzero(rand(S)), with_zeros(rand(S)), rand(S))
  all.dims, any.dims:
    args:
      dim: one_of([-1], [0], [0, 1], [-1, -2], [0, 2], [], None)
  _is_all_true, _is_any_true:
    dtypes: [bool]
  count_nonzero:
    args:
      self: one_of(with_zeros(rand(S)), rand(S))

  nansum, nanmean:
    args:
      self: one_of(with_nans(rand(S)), rand(S))

  # Which of several equal elements is picked is left open.
  max.dim, min.dim, cummax, cummin:
    compare:
      - result[0]
      - picked(self, dim, result[1])
  argmax, argmin:
    compare:
      - picked(aten.flatten.using_ints(self), 0, aten.flatten.using_ints(result)) if dim == None else picked(self, dim, result)
  value_selecting_reduction_backward:
    args:
      indices: aten.argmax(rand(S, dtype=float32), dim, keepdim)
      grad: like(indices)
      sizes: S
  cummaxmin_backward:
    args:
      grad: rand(S)
      input: rand(S)
      indices: aten.cummax(input, dim)[1]
  _cummax_helper, _cummin_helper:
    skip: "writes to buffers that it does not check: tested through cummax and cummin"
  cumprod_backward:
    # In float16 its products overflow on the way to a result that fits.
    dtypes: [float32, float64, bfloat16, complex]
    args:
      grad: rand(S)
      input: one_of(rand(S), with_zeros(rand(S)), with_one_zero(rand(S)))
      output: aten.cumprod(input, dim)

  norm_except_dim:
    args:
      v: rand([N, M, 2])
      pow: one_of(2, 1, 3)
      dim: one_of(0, 1, 2, -1)
  renorm:
    args:
      p: one_of(2, 1, 3, 0.5, inf)
      maxnorm: one_of(2, 0.5, 20, 0)

  cov, corrcoef:
    sizes:
      N: {max: 256}
    args:
      self: one_of(rand([N, M]), rand([M]))
      correction: one_of(1, 0, 2)
      fweights: one_of(None, randint([M], 1, 5))
      aweights: one_of(None, rand([M], 0.5, 3))

  diff:
    args:
      n: one_of(1, 2, 0)
      prepend: one_of(None, like(self))
      append: one_of(None, like(self))
  trapezoid.x, trapz.x, cumulative_trapezoid.x:
    args:
      x: one_of(like(y), rand([y.shape[dim]]))
  gradient:
    args:
      edge_order: one_of(1, 2)
  gradient.scalarrayint, gradient.tensorarrayint, gradient.scalarrayarray, gradient.tensorarray:
    args:
      self: rand([N, M])
  gradient.scalarrayint, gradient.tensorarrayint:
    args:
      dim: None
  gradient.scalarrayarray, gradient.tensorarray:
    args:
      dim: one_of([0, 1], [-2, -1])
  gradient.scalarrayint, gradient.scalarrayarray:
    args:
      spacing: [2, 0.5]
  gradient.tensorarrayint, gradient.tensorarray:
    args:
      spacing: "[aten.cumsum(rand([N], 1, 3), 0), aten.cumsum(rand([M], 1, 3), 0)]"
