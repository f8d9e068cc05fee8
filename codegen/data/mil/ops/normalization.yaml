ops:
  layer_norm(x, gamma=None, beta=None):
    settings: axes=[*range(x.rank)], epsilon=1e-5
    let:
      # ATen normalises over the last axes only.
      last: wrap_all(axes, x.rank)
      order: '[axis for axis in range(x.rank) if axis not in last] + last'
      sizes: '[x.shape[axis] for axis in last]'
      affine: '[as_shape(as_type(p, x.dtype), sizes) for p in [gamma, beta]]'
      normalized: aten.native_layer_norm(as_order(x, order), sizes, *affine, epsilon)[0]
    result: as_order(normalized, [order.index(axis) for axis in range(x.rank)])
  batch_norm(x, mean, variance, gamma=None, beta=None):
    settings: epsilon=1e-5
    result: >-
      aten.native_batch_norm(x, *[as_type(p, x.dtype) for p in [gamma, beta, mean, variance]],
                             False, 0.1, epsilon)[0]
  instance_norm(x, gamma=None, beta=None):
    settings: epsilon=1e-5
    result: >-
      aten.instance_norm(x, as_type(gamma, x.dtype), as_type(beta, x.dtype), None, None, True, 0.1,
                         epsilon, False)
  l2_norm(x):
    settings: epsilon=1e-6
    let:
      squares: aten.sum.dim_IntList(aten.pow.Tensor_Scalar(x, 2), [-3, -2, -1], True)
    result: aten.mul.Tensor(x, aten.rsqrt(shifted(squares, epsilon)))
  local_response_norm(x):
    settings: size, alpha=1e-4, beta=0.75, k=1.0
    let:
      margins: '[[size // 2, (size - 1) // 2]] + [[0, 0]] * (x.rank - 2)'
      windows: aten.unfold(padded(aten.pow.Tensor_Scalar(x, 2), margins), 1, size, 1)
      energy: scaled(aten.mean.dim(windows, [-1], False), alpha, k)
    result: aten.div.Tensor(x, aten.pow.Tensor_Scalar(energy, beta))
