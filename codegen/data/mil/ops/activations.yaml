define:
  scaled(x, factor, amount=0): shifted(x if factor == 1 else aten.mul.Tensor(x, factor), amount)

ops:
  relu(x): aten.relu(x)
  relu6(x): aten.hardtanh(x, 0.0, 6.0)
  sigmoid(x): aten.sigmoid(x)
  silu(x): aten.silu(x)
  softplus(x): aten.softplus(x)
  softsign(x): aten.div.Tensor(x, shifted(aten.abs(x), 1))
  softmax(x):
    settings: axis=-1
    result: aten._softmax(x, axis, False)
  gelu(x):
    settings: mode='EXACT'
    result: >-
      aten.mul.Tensor(x, aten.sigmoid(scaled(x, 1.702))) if mode == 'SIGMOID_APPROXIMATION' else
      aten.gelu(x, approximate='tanh' if mode == 'TANH_APPROXIMATION' else 'none')
  elu(x):
    settings: alpha
    result: aten.elu(x, alpha)
  leaky_relu(x):
    settings: alpha
    result: aten.leaky_relu(x, alpha)
  thresholded_relu(x):
    settings: alpha
    result: aten.threshold(x, alpha, 0.0)
  clamped_relu(x):
    settings: alpha, beta
    result: aten.clamp(aten.leaky_relu(x, alpha), -inf, beta)
  linear_activation(x):
    settings: alpha, beta=0
    result: scaled(x, alpha, beta)
  scaled_tanh(x):
    settings: alpha, beta
    result: scaled(aten.tanh(scaled(x, beta)), alpha)
  sigmoid_hard(x):
    settings: alpha=0.2, beta=0.5
    result: aten.clamp(scaled(x, alpha, beta), 0.0, 1.0)
  prelu(x, alpha): aten.prelu(x, as_type(alpha, x.dtype))
  softplus_parametric(x, alpha, beta):
    let:
      by_channel: 'lambda factors: along(as_type(factors, x.dtype), 1, x.rank)'
    result: aten.mul.Tensor(aten.softplus(aten.mul.Tensor(x, by_channel(beta))), by_channel(alpha))
