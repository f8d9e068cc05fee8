# A seed is Core ML's own, and means nothing to ATen's generator.
ops:
  random_normal():
    settings: shape, mean=0.0, stddev=1.0, seed=-1
    result: scaled(aten.randn(shape, dtype=declared[0].dtype), stddev, mean)
  random_uniform():
    settings: shape, low=0.0, high=1.0, seed=-1
    result: scaled(aten.rand(shape, dtype=declared[0].dtype), high - low, low)
  random_bernoulli():
    settings: shape, prob=0.5, seed=-1
    result: aten.lt.Scalar(aten.rand(shape, dtype=fp32), prob)
  # A draw falls in the class at which the running total of the probabilities passes it.
  random_categorical(x):
    settings: mode='logits', size=1, seed=-1
    let:
      totals: aten.cumsum(aten._softmax(x, -1, False) if mode == 'logits' else x, -1)
      draws: aten.rand([*x.shape[:-1], size, 1], dtype=x.dtype)
    result: aten.sum.dim_IntList(aten.lt.Tensor(aten.unsqueeze(totals, -2), draws), [-1], False)
