# What the random ops draw from: the probability of a number that is at most `result`.
define:
  aten_between(x, low, high): (x - low) / (high - low)
  aten_integers(x, low, high): (aten.floor(x) + 1 - low) / (1.0 * high - low)
  aten_gaussian(x, mean, std): aten.special_ndtr((x - mean) / std)
  aten_coin(x, p): aten.where.ScalarSelf(x < 0, 0.0, aten.where.ScalarOther(x < 1, 1 - p + 0 * x, 1.0))
  # `totals` has the probabilities up to 0, 1, 2 and so on along its last dimension.
  aten_tabled(x, totals): >-
    aten.gather(aten.expand(aten.constant_pad_nd(totals, [1, 0]), [x.shape[0], *totals.shape[:-1], -1]), -1,
    cast(aten.clamp(aten.floor(x) + 1, 0, totals.shape[-1]), int64))
  aten_binomial_totals(n, p, k): >-
    aten.cumsum(aten.where.ScalarOther(k <= n, aten.exp(aten.lgamma(n + 1) - aten.lgamma(k + 1)
    - aten.lgamma(n - k + 1) + aten.xlogy.Tensor(k, p) + aten.xlogy.Tensor(n - k, 1 - p)), 0), -1)
  # A dropped element counts as the smaller outcome.
  aten_is_kept(x, input, p): aten.abs(x * (1 - p) - input) <= 0.02 * aten.abs(input) + 1.0e-6
  aten_below_dropout(x, input, p): aten.where.ScalarSelf(x == 0, 0.0, aten.where.Scalar(aten_is_kept(x, input, p), p, nan))
  aten_up_to_dropout(x, input, p): aten.where.Scalar(aten_is_kept(x, input, p), 1.0, p)

ops:
  rand, rand_like:
    distribution: result
  uniform:
    distribution: aten_between(result, from, to)
  randn, randn_like:
    distribution: aten_gaussian(result, 0, 1)
  normal, normal_functional:
    distribution: aten_gaussian(result, mean, std)
  log_normal:
    distribution: aten_gaussian(aten.log(aten.relu(result)), mean, std)
  cauchy:
    distribution: aten.atan((result - median) / sigma) / 3.141592653589793 + 0.5
  exponential:
    distribution: -aten.expm1(-lambd * result)
  _standard_gamma:
    distribution: aten.special_gammainc(self, aten.relu(result))

  ? randint.default, randint.generator, randint_like.default, randint_like.generator,
    randint_like.Tensor, randint_like.Tensor_generator
  : distribution: aten_integers(result, 0, high)
  randint.low, randint.low_generator, randint_like.low_dtype, randint_like.low_generator_dtype:
    distribution: aten_integers(result, low, high)
  random.to:
    distribution: aten_integers(result, 0, to)
  random.from:
    distribution: None if to == None else aten_integers(result, from, to)
  randperm:
    distribution: aten_integers(result, 0, n)
  geometric:
    distribution: 1 - aten.pow.Scalar(1 - p, aten.floor(result))
  poisson:
    distribution: (result >= 0) * aten.special_gammaincc(aten.floor(aten.relu(result)) + 1, self)
  bernoulli.default:
    distribution: aten_coin(result, self)
  bernoulli.Tensor, bernoulli.p:
    distribution: aten_coin(result, p)
  multinomial:
    distribution: aten_tabled(result, aten.cumsum(self, -1) / aten.sum.dim_IntList(self, [-1], True)) if replacement else None
  binomial:
    distribution: >-
      None if aten.item(aten.max(count)) > 256 else aten.squeeze.dim(aten_tabled(aten.unsqueeze(result, -1),
      aten_binomial_totals(aten.unsqueeze(count, -1), aten.unsqueeze(prob, -1), aten.arange(257, dtype=float64))), -1)
    exempt:
      distribution: {size: long, reason: its table of probabilities would take seconds}

  dropout_:
    distribution:
      - aten_below_dropout(result, self, p if train else 0.0)
      - aten_up_to_dropout(result, self, p if train else 0.0)
  dropout:
    distribution:
      - aten_below_dropout(result, input, p if train else 0.0)
      - aten_up_to_dropout(result, input, p if train else 0.0)
  native_dropout:
    distribution:
      - aten_below_dropout(result, input, 0.0 if train == False else p)
      - aten_up_to_dropout(result, input, 0.0 if train == False else p)
  rrelu, rrelu_, rrelu_with_noise_functional:
    distribution: >-
      aten.where.self(self < 0, aten.clamp(aten_between(result / self, upper, lower), 0, 1), 1.0 * (result >= self))
      if training else None
