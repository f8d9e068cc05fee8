sum, sum.dim_IntList: "reduce(lambda x: x.sum(-1), cast(self, dtype), dim, keepdim)"
nansum: "reduce(lambda x: np.nansum(x, -1), cast(self, dtype), dim, keepdim)"
prod, prod.dim_int: "reduce(lambda x: reductions.factors(x).prod(-1), cast(self, dtype), dim, keepdim)"
mean, mean.dim: reduce(reductions.mean, cast(self, dtype), dim, keepdim)
nanmean: "reduce(lambda x: np.nansum(x, -1) / (x == x).sum(-1), cast(self, dtype), dim, keepdim)"
max, amax: "reduce(lambda x: x.max(-1), self, dim, keepdim)"
min, amin: "reduce(lambda x: x.min(-1), self, dim, keepdim)"
aminmax: "reduce(lambda x: (x.min(-1), x.max(-1)), self, dim, keepdim)"
max.dim: reduce(reductions.greatest, self, dim, keepdim)
min.dim: reduce(reductions.least, self, dim, keepdim)
argmax: reduce(reductions.greatest, self, dim, keepdim)[1]
argmin: reduce(reductions.least, self, dim, keepdim)[1]
all, all.dim, all.dims: reductions.truth(np.logical_and, self, dim, keepdim)
any, any.dim, any.dims: reductions.truth(np.logical_or, self, dim, keepdim)
count_nonzero, count_nonzero.dim_IntList: "reduce(lambda x: (x != 0).sum(-1), self, dim)"
logsumexp: reduce(reductions.log_sum_exp, self, dim, keepdim)
trace: np.trace(self)
sum_to_size: >-
  self.sum(tuple(i for i, n in enumerate([*[1] * (self.ndim - len(size)), *size]) if n == 1))
  .reshape(size)

var, var.dim: "reduce(lambda x: reductions.variance(x, unbiased), self, dim, keepdim)"
std, std.dim: "reduce(lambda x: reductions.variance(x, unbiased) ** 0.5, self, dim, keepdim)"
var.correction: "reduce(lambda x: reductions.variance(x, correction), self, dim, keepdim)"
std.correction: "reduce(lambda x: reductions.variance(x, correction) ** 0.5, self, dim, keepdim)"
var_mean.correction: >-
  reduce(lambda x: (reductions.variance(x, correction), reductions.mean(x)), self, dim, keepdim)
std_mean.correction: >-
  reduce(lambda x: (reductions.variance(x, correction) ** 0.5, reductions.mean(x)), self, dim, keepdim)
cov: reductions.covariance(self, correction, fweights, aweights)
corrcoef: reductions.correlation(self)

? norm.Scalar, norm.ScalarOpt_dim, norm.ScalarOpt_dtype, norm.ScalarOpt_dim_dtype
: "reduce(lambda x: reductions.norm(x, p), cast(self, dtype), dim, keepdim)"
linalg_vector_norm: "reduce(lambda x: reductions.norm(x, ord), cast(self, dtype), dim, keepdim)"
renorm: reductions.renormed(self, p, dim, maxnorm)
segment_reduce: reductions.segments(data, reduce, lengths, offsets, axis, initial)

cumsum: "along(lambda x: x.cumsum(-1), cast(self, dtype), dim)"
cumprod: "along(lambda x: reductions.factors(x).cumprod(-1), cast(self, dtype), dim)"
cummax: "along(lambda x: reductions.running(np.maximum, x), self, dim)"
cummin: "along(lambda x: reductions.running(np.minimum, x), self, dim)"
logcumsumexp: "along(lambda x: np.logaddexp.accumulate(real(x), -1), self, dim)"

diff: >-
  np.diff(np.concatenate([x for x in (prepend, self, append) if x is not None], dim), n, dim)
  if n else self
trapezoid.x: reductions.trapezoids(y, x, dim).sum(-1)
trapezoid.dx: reductions.trapezoids(y, finite(dx), dim).sum(-1)
cumulative_trapezoid.x: np.moveaxis(reductions.trapezoids(y, x, dim).cumsum(-1), -1, dim)
cumulative_trapezoid.dx: np.moveaxis(reductions.trapezoids(y, finite(dx), dim).cumsum(-1), -1, dim)
gradient.array: reductions.slopes(self, None, dim, edge_order)
? gradient.scalarint, gradient.scalararray, gradient.scalarrayint, gradient.scalarrayarray,
  gradient.tensorarrayint, gradient.tensorarray
: reductions.slopes(self, spacing, dim, edge_order)
