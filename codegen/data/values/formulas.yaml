# What each elementwise op computes, for the check `exact`. docs/checks.md has the syntax.
ops:
  # Elementary functions
  abs: {exact: abs(self)}
  angle: {exact: "arg(self) if self != 0 else unknown()"}
  sgn: {exact: "self / abs(self) if abs(self) > 2 ** -1100 else unknown()"}
  sign: {exact: "self / abs(self) if self != 0 else 0 * self"}
  reciprocal: {exact: 1 / self}
  sqrt: {exact: sqrt(self)}
  rsqrt: {exact: 1 / sqrt(self)}
  square: {exact: self * self}
  exp: {exact: exp(self)}
  exp2: {exact: exp(self * log(2))}
  expm1: {exact: expm1(self)}
  log: {exact: log(self)}
  log2: {exact: log(self) / log(2)}
  log10: {exact: log(self) / log(10)}
  log1p: {exact: log1p(self)}
  sin: {exact: sin(self)}
  cos: {exact: cos(self)}
  tan: {exact: tan(self)}
  asin: {exact: asin(self)}
  acos: {exact: acos(self)}
  atan: {exact: atan(self)}
  sinh: {exact: sinh(self)}
  cosh: {exact: cosh(self)}
  tanh: {exact: tanh(self)}
  asinh: {exact: asinh(self)}
  acosh: {exact: acosh(self)}
  atanh: {exact: atanh(self)}
  sinc: {exact: sinc_pi(self)}
  deg2rad: {exact: self * pi() / 180}
  rad2deg: {exact: self * 180 / pi()}

  # Of two operands. Their conventions at zero are no limits.
  add.Tensor: {exact: self + alpha * other}
  sub.Tensor: {exact: self - alpha * other}
  div.Tensor: {exact: "self / other if abs(other) > 2 ** -1100 else unknown()"}
  hypot: {exact: sqrt(self * self + other * other)}
  atan2: {exact: "atan2(self, other) if self != 0 else unknown()"}
  pow.Tensor_Tensor:
    exact: >-
      self ** exponent if abs(self) > 2 ** -1100
      else exp(exponent) if abs(exponent) < 2 ** -1100 else unknown()
  pow.Tensor_Scalar: {exact: "self ** exponent if abs(self) > 2 ** -1100 else unknown()"}
  pow.Scalar: {exact: "self ** exponent if self != 0 else unknown()"}
  ldexp.Tensor: {exact: "self * 2 ** other if abs(self) > 2 ** -1100 else unknown()"}
  xlogy.Tensor: {exact: "self * log(other) if self != 0 and other != 1 else unknown()"}
  special_xlog1py.default: {exact: "self * log1p(other) if self * other != 0 else unknown()"}
  logaddexp: {exact: ["log(exp(self) + exp(other)) if is_real(self) else unknown()", 1]}
  logaddexp2: {exact: ["log(2 ** self + 2 ** other) / log(2)", 1]}

  # Activations. Where one fades to zero, its error is measured against its input, or against 1.
  sigmoid: {exact: 1 / (1 + exp(-self))}
  silu: {exact: ["self / (1 + exp(-self))", "self if abs(self) < 1 else 1"]}
  mish: {exact: ["self * tanh(log1p(exp(self)))", "self if abs(self) < 1 else 1"]}
  log_sigmoid_forward: {exact: -log1p(exp(-self))}
  softplus:
    exact: "log1p(exp(beta * self)) / beta if beta * self < threshold and beta != 0 else unknown()"
  elu: {exact: "scale * (self if self > 0 else alpha * expm1(self * input_scale))"}
  celu: {exact: "self if self > 0 else alpha * expm1(self / alpha)"}
  gelu:
    exact:
      - >-
        self * erfc(-self / sqrt(2)) / 2 if approximate == 'none'
        else self / (1 + exp(-2 * sqrt(2 / pi()) * (self + 0.044715 * self ** 3)))
      - self if abs(self) < 16 else 16
  logit: {exact: "log(self / (1 - self)) if eps is None else unknown()"}

  # Special functions
  erf: {exact: erf(self)}
  erfc: {exact: erfc(self)}
  erfinv: {exact: erfinv(self)}
  special_erfcx: {exact: exp(self * self) * erfc(self)}
  special_ndtr: {exact: erfc(-self / sqrt(2)) / 2}
  special_log_ndtr:
    exact: "log(erfc(-self / sqrt(2)) / 2) if self < 0 else log1p(-erfc(self / sqrt(2)) / 2)"
  special_ndtri: {exact: -sqrt(2) * erfcinv(2 * self)}
  special_entr: {exact: "-self * log(self) if self != 0 else unknown()"}
  lgamma: {exact: lgamma(self)}
  digamma: {exact: digamma(self)}
  polygamma: {exact: "polygamma(n, self) if -100 < self < 1e6 else unknown()"}
  special_zeta.default:
    exact: "zeta(self, other) if 1 < self < 100 and other > 0 else unknown()"
  igamma:
    exact: "gamma_p(self, other) if 0 < self < 1000 and other >= 0 else unknown()"
  igammac:  # Arb takes milliseconds for a smaller shape than float32 holds
    exact: "gamma_q(self, other) if 1e-46 < self < 1000 and other >= 0 else unknown()"
  special_airy_ai: {exact: airy_ai(x)}
  i0, special_modified_bessel_i0: {exact: "bessel_i(self, 0)"}
  special_i1, special_modified_bessel_i1: {exact: "bessel_i(self, 1)"}
  special_i0e: {exact: "bessel_i(self, 0) * exp(-abs(self))"}
  special_i1e: {exact: "bessel_i(self, 1) * exp(-abs(self))"}
  special_bessel_j0: {exact: "bessel_j(self, 0)"}
  special_bessel_j1: {exact: "bessel_j(self, 1)"}
  special_bessel_y0: {exact: "bessel_y(self, 0)"}
  special_bessel_y1: {exact: "bessel_y(self, 1)"}
  special_modified_bessel_k0: {exact: "bessel_k(self, 0)"}
  special_modified_bessel_k1: {exact: "bessel_k(self, 1)"}
  special_scaled_modified_bessel_k0: {exact: "bessel_k(x, 0) * exp(x)"}
  special_scaled_modified_bessel_k1: {exact: "bessel_k(x, 1) * exp(x)"}
  special_spherical_bessel_j0: {exact: sinc(x)}

  # Polynomials, whose terms cancel
  special_chebyshev_polynomial_t.n_scalar: {exact: ["chebyshev_t(x, n) if n >= 0 else unknown()", 1]}
  special_chebyshev_polynomial_u.n_scalar: {exact: ["chebyshev_u(x, n) if n >= 0 else unknown()", 1]}
  special_hermite_polynomial_h.n_scalar: {exact: ["hermite_h(x, n) if n >= 0 else unknown()", 1]}
  special_laguerre_polynomial_l.n_scalar: {exact: ["laguerre_l(x, n) if n >= 0 else unknown()", 1]}
  special_legendre_polynomial_p.n_scalar: {exact: ["legendre_p(x, n) if n >= 0 else unknown()", 1]}
  special_shifted_chebyshev_polynomial_t.n_scalar:
    exact: ["chebyshev_t(2 * x - 1, n) if n >= 0 else unknown()", 1]
  special_shifted_chebyshev_polynomial_u.n_scalar:
    exact: ["chebyshev_u(2 * x - 1, n) if n >= 0 else unknown()", 1]
