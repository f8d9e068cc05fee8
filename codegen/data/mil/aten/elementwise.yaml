# The results of elementwise ATen ops. Those that shape arithmetic uses also give their values.
define:
  like(x): tensor(x.shape, x.dtype)
  float_type(x): x.dtype if x.floating else fp32
  # Mappings pass operands of one dtype, so the first tensor's is the result's.
  arithmetic(operands, function=None): >-
    elementwise([x.dtype for x in operands if is_tensor(x)][0], operands, function)

aten:
  acos, asin, atan, atanh, cos, cosh, erf, exp, exp2, log, reciprocal, rsqrt(self): &floating
    tensor(self.shape, float_type(self))
  sigmoid, sin, sinh, tan, tanh(self): *floating
  relu, silu, softplus, ones_like(self): like(self)
  gelu(self, approximate): like(self)
  elu(self, alpha): like(self)
  leaky_relu(self, negative_slope): like(self)
  hardtanh(self, min_val, max_val): like(self)
  threshold(self, threshold, value): like(self)
  prelu(self, weight):
    require:
      there must be one slope, or one for each channel: weight.numel in [1, self.shape[1]]
    result: like(self)

  abs(self): arithmetic([self], abs)
  ceil(self): arithmetic([self], ceil)
  floor(self): arithmetic([self], floor)
  round(self): arithmetic([self], round)
  sqrt(self): elementwise(float_type(self), [self], sqrt)
  neg(self): 'arithmetic([self], lambda a: -a)'
  sign(self): 'arithmetic([self], lambda a: (a > 0) - (a < 0))'
  clamp(self, min, max): >-
    arithmetic([self], lambda a: max if a > max or min > max else min if a < min else a)
  clamp_min(self, min): 'arithmetic([self], lambda a: min if a < min else a)'
  _to_copy(self, dtype): tensor(self.shape, dtype, self.values)

  add.Tensor(self, other): 'arithmetic([self, other], lambda a, b: a + b)'
  sub.Tensor(self, other): 'arithmetic([self, other], lambda a, b: a - b)'
  rsub.Scalar(self, other): 'arithmetic([self, other], lambda a, b: b - a)'
  mul.Tensor(self, other): 'arithmetic([self, other], lambda a, b: a * b)'
  div.Tensor(self, other): 'elementwise(float_type(self), [self, other], lambda a, b: a / b)'
  floor_divide(self, other): 'arithmetic([self, other], lambda a, b: a // b)'
  remainder.Tensor, remainder.Scalar(self, other): 'arithmetic([self, other], lambda a, b: a % b)'
  maximum(self, other): arithmetic([self, other], max)
  minimum(self, other): arithmetic([self, other], min)
  pow.Tensor_Tensor, pow.Tensor_Scalar, pow.Scalar(self, exponent): arithmetic([self, exponent])
  bitwise_and.Scalar, bitwise_left_shift.Tensor, bitwise_right_shift.Tensor(self, other):
    arithmetic([self, other])

  eq.Tensor, eq.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a == b)'
  ne.Tensor, ne.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a != b)'
  lt.Tensor, lt.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a < b)'
  le.Tensor, le.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a <= b)'
  gt.Tensor, gt.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a > b)'
  ge.Tensor, ge.Scalar(self, other): 'elementwise(boolean, [self, other], lambda a, b: a >= b)'
  logical_and(self, other): 'elementwise(boolean, [self, other], lambda a, b: a and b)'
  logical_or(self, other): 'elementwise(boolean, [self, other], lambda a, b: a or b)'
  logical_xor(self, other): 'elementwise(boolean, [self, other], lambda a, b: bool(a) != bool(b))'
  logical_not(self): 'elementwise(boolean, [self], lambda a: not a)'
  where.self(condition, self, other): >-
    elementwise(self.dtype, [condition, self, other], lambda chosen, a, b: a if chosen else b)
  is_nonzero(self):
    require:
      a condition must have one element: self.numel == 1
    result: None
