# Arithmetic
add.Tensor, add.Scalar: self + alpha * other
sub.Tensor, sub.Scalar: self - alpha * other
rsub.Tensor, rsub.Scalar: other - alpha * self
mul.Tensor, mul.Scalar: self * other
div.Tensor, div.Scalar: np.true_divide(self, other)
div.Tensor_mode, div.Scalar_mode: elementwise.divide(self, other, rounding_mode, epsilon)
floor_divide, floor_divide.Scalar: elementwise.divide(self, other, 'floor', epsilon)
fmod.Tensor, fmod.Scalar: with_zero_signs(np.fmod(self, other))
remainder.Tensor, remainder.Scalar, remainder.Scalar_Tensor: with_zero_signs(np.remainder(self, other))
pow.Tensor_Tensor, pow.Tensor_Scalar, pow.Scalar: elementwise.power(self, exponent)
float_power.Tensor_Tensor, float_power.Tensor_Scalar: np.float_power(real(self), real(exponent))
addcmul: self + factor_for(self * tensor1 * tensor2, value) * tensor1 * tensor2
addcdiv: self + value * tensor1 / tensor2
lerp.Scalar, lerp.Tensor: finite(self) + finite(weight) * (finite(end) - self)
gcd: np.gcd(self, other)
lcm: only(abs(self * 1.0 * other) < 2 ** (bits - 1), np.lcm(self, other))
complex: np.vectorize(complex, otypes=[complex])(real, imag)
polar: finite(abs) * np.exp(1j * finite(angle))

# What IEEE 754 or C fixes
neg: with_zero_signs(-self)
abs: abs(self)
floor: with_zero_signs(np.floor(self))
ceil: with_zero_signs(np.ceil(self))
trunc: with_zero_signs(np.trunc(self))
round: with_zero_signs(np.rint(self) if self.dtype.kind == 'f' else self)
round.decimals: np.rint(self * 10.0**decimals) / 10.0**decimals
frac: correctly_rounded(self - np.trunc(self))
frexp.Tensor: np.frexp(self)[0], only(np.isfinite(self), np.frexp(self)[1])
copysign.Tensor, copysign.Scalar: with_zero_signs(np.copysign(self, other))
signbit: np.signbit(self)
? sin, tan, asin, atan, sinh, tanh, asinh, atanh, expm1, log1p, sqrt, erf, erfinv
: with_zero_signs(only(real(self) == 0, inexact(self)))

# Bits
bitwise_not: ~self
bitwise_and.Tensor, bitwise_and.Scalar, bitwise_and.Scalar_Tensor: self & other
bitwise_or.Tensor, bitwise_or.Scalar, bitwise_or.Scalar_Tensor: self | other
bitwise_xor.Tensor, bitwise_xor.Scalar, bitwise_xor.Scalar_Tensor: self ^ other
? bitwise_left_shift.Tensor, bitwise_left_shift.Tensor_Scalar, bitwise_left_shift.Scalar_Tensor,
  __lshift__.Tensor, __lshift__.Scalar
: elementwise.shift(self, other, True, bits)
? bitwise_right_shift.Tensor, bitwise_right_shift.Tensor_Scalar, bitwise_right_shift.Scalar_Tensor,
  __rshift__.Tensor, __rshift__.Scalar
: elementwise.shift(self, other, False, bits)

# Comparisons and choices
eq.Tensor, eq.Scalar: self == other
ne.Tensor, ne.Scalar: self != other
lt.Tensor, lt.Scalar: self < other
le.Tensor, le.Scalar: self <= other
gt.Tensor, gt.Scalar: self > other
ge.Tensor, ge.Scalar: self >= other
equal: np.array_equal(self, other)
isclose: np.isclose(inexact(self), inexact(other), rtol, atol, equal_nan)
allclose: np.allclose(inexact(self), inexact(other), rtol, atol, equal_nan)
isfinite: np.isfinite(self)
isinf: np.isinf(self)
isnan: np.isnan(self)
isposinf: self == np.inf
isneginf: self == -np.inf
isreal: self.imag == 0
logical_not: self == 0
logical_and: np.logical_and(self, other)
logical_or: np.logical_or(self, other)
logical_xor: np.logical_xor(self, other)
maximum: np.maximum(self, other)
minimum: np.minimum(self, other)
fmax: np.fmax(self, other)
fmin: np.fmin(self, other)
clamp, clamp.Tensor: elementwise.clamp(self, min, max)
clamp_min, clamp_min.Tensor: np.maximum(self, min)
clamp_max, clamp_max.Tensor: np.minimum(self, max)
heaviside: only(self == self, np.where(self == 0, values, self > 0))
where.self, where.Scalar, where.ScalarSelf, where.ScalarOther: np.where(condition, self, other)
masked_fill.Scalar, masked_fill.Tensor: np.where(mask, cast(np.asarray(value), self.dtype.type), self)
nan_to_num: >-
  only(np.isfinite(real(self)) | np.isnan(self) | (posinf is not None and neginf is not None),
  np.nan_to_num(self, nan=given(nan, 0), posinf=posinf, neginf=neginf))

# Activations
relu: np.maximum(self, 0)
relu6: elementwise.clamp(self, 0, 6)
hardtanh: elementwise.clamp(self, min_val, max_val)
leaky_relu: np.where(self > 0, self, self * negative_slope)
prelu: np.where(self > 0, self, self * by_channel(weight, self, 1)).reshape(self.shape)
threshold: np.where(self <= threshold, value, self)
hardshrink: np.where(abs(self) <= lambd, 0, self)
softshrink: np.where(abs(self) <= lambd, 0, self - np.sign(self) * lambd)
hardsigmoid: elementwise.clamp(self / 6 + 0.5, 0, 1)
hardswish: np.where(self <= -3, 0, self * np.minimum(self / 6 + 0.5, 1))
selu: 1.0507009873554805 * np.where(self > 0, self, 1.6732632423543772 * np.expm1(self))
glu: np.split(self, 2, dim)[0] * elementwise.sigmoid(np.split(self, 2, dim)[1])
logit: >-
  np.log((p := elementwise.clamp(inexact(self), eps, eps and 1 - eps)) / (1 - p))
  if given(eps, 0) <= 0.5 else None

# Special functions
mvlgamma: elementwise.log_multigamma(self, p)
special_chebyshev_polynomial_t: elementwise.chebyshev(x, n, x)
special_chebyshev_polynomial_u: elementwise.chebyshev(x, n, 2 * x)
special_chebyshev_polynomial_v, special_chebyshev_polynomial_v.n_scalar: elementwise.chebyshev(x, n, 2 * x - 1)
special_chebyshev_polynomial_w, special_chebyshev_polynomial_w.n_scalar: elementwise.chebyshev(x, n, 2 * x + 1)
special_shifted_chebyshev_polynomial_t: elementwise.chebyshev(2 * x - 1, n, 2 * x - 1)
special_shifted_chebyshev_polynomial_u: elementwise.chebyshev(2 * x - 1, n, 4 * x - 2)
? special_shifted_chebyshev_polynomial_v, special_shifted_chebyshev_polynomial_v.n_scalar
: elementwise.chebyshev(2 * x - 1, n, 4 * x - 3)
? special_shifted_chebyshev_polynomial_w, special_shifted_chebyshev_polynomial_w.n_scalar
: elementwise.chebyshev(2 * x - 1, n, 4 * x - 1)
special_hermite_polynomial_h: elementwise.hermite(x, n, 2)
special_hermite_polynomial_he, special_hermite_polynomial_he.n_scalar: elementwise.hermite(x, n, 1)
special_laguerre_polynomial_l: elementwise.laguerre(x, n)
special_legendre_polynomial_p: elementwise.legendre(x, n)

# Quantisation
fake_quantize_per_tensor_affine, fake_quantize_per_tensor_affine.tensor_qparams:
  quantization.fake(self, scale, zero_point, quant_min, quant_max)
fake_quantize_per_channel_affine:
  quantization.fake(self, *quantization.along_axis(self, axis, scale, zero_point), quant_min, quant_max)
