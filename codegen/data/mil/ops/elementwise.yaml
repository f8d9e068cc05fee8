# Arithmetic, comparisons and casts.
define:
  shifted(x, amount): aten.add.Tensor(x, amount) if amount else x
  # The call that suits `y`: with a number where it is a known scalar.
  binary(with_tensor, with_number, x, y): >-
    with_number(x, operand(y)) if is_number(y) else with_tensor(x, y)
  commuting(op, x, y): op(y, operand(x)) if is_number(x) and y.rank else op(x, operand(y))

ops:
  abs(x): aten.abs(x)
  acos(x): aten.acos(x)
  asin(x): aten.asin(x)
  atan(x): aten.atan(x)
  atanh(x): aten.atanh(x)
  ceil(x): aten.ceil(x)
  cos(x): aten.cos(x)
  cosh(x): aten.cosh(x)
  erf(x): aten.erf(x)
  exp(x): aten.exp(x)
  exp2(x): aten.exp2(x)
  floor(x): aten.floor(x)
  logical_not(x): aten.logical_not(x)
  round(x): aten.round(x)
  sign(x): aten.sign(x)
  sin(x): aten.sin(x)
  sinh(x): aten.sinh(x)
  sqrt(x): aten.sqrt(x)
  square(x): aten.pow.Tensor_Scalar(x, 2)
  tan(x): aten.tan(x)
  tanh(x): aten.tanh(x)
  inverse(x):
    settings: epsilon=1e-4
    result: aten.reciprocal(shifted(x, epsilon))
  log(x):
    settings: epsilon=1e-45
    result: aten.log(shifted(x, epsilon))
  rsqrt(x):
    settings: epsilon=1e-12
    result: aten.rsqrt(shifted(x, epsilon))
  clip(x):
    settings: alpha, beta
    result: aten.clamp(x, alpha, beta)
  threshold(x):
    settings: alpha
    result: aten.clamp_min(x, alpha)
  cast(x):
    settings: dtype
    result: aten._to_copy(x, dtype=dtype_named(dtype))

  add(x, y): commuting(aten.add.Tensor, x, y)
  mul(x, y): commuting(aten.mul.Tensor, x, y)
  sub(x, y): >-
    aten.rsub.Scalar(y, operand(x)) if is_number(x) and y.rank else aten.sub.Tensor(x, operand(y))
  real_div(x, y): aten.div.Tensor(x, operand(y))
  floor_div(x, y): aten.floor_divide(x, operand(y))
  mod(x, y): binary(aten.remainder.Tensor, aten.remainder.Scalar, x, y)
  pow(x, y): >-
    aten.pow.Scalar(operand(x), y) if is_number(x) and y.rank else
    binary(aten.pow.Tensor_Tensor, aten.pow.Tensor_Scalar, x, y)
  maximum(x, y): aten.maximum(x, y)
  minimum(x, y): aten.minimum(x, y)

  equal(x, y): binary(aten.eq.Tensor, aten.eq.Scalar, x, y)
  not_equal(x, y): binary(aten.ne.Tensor, aten.ne.Scalar, x, y)
  less(x, y): binary(aten.lt.Tensor, aten.lt.Scalar, x, y)
  less_equal(x, y): binary(aten.le.Tensor, aten.le.Scalar, x, y)
  greater(x, y): binary(aten.gt.Tensor, aten.gt.Scalar, x, y)
  greater_equal(x, y): binary(aten.ge.Tensor, aten.ge.Scalar, x, y)
  logical_and(x, y): aten.logical_and(x, y)
  logical_or(x, y): aten.logical_or(x, y)
  logical_xor(x, y): aten.logical_xor(x, y)
  select(cond, a, b): aten.where.self(as_type(cond, boolean), a, b)
