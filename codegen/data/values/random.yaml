# Random numbers: the same seed gives the same result.
define:
  philox_key(shape): cast(randint([*shape, 2], 0, 1000000), uint64)
  sobol_state(dimension): aten._sobol_engine_initialize_state_(aten.zeros([dimension, 30], dtype=int64), dimension)

ops:
  bernoulli.default:
    args:
      self: probability(S)
  bernoulli.Tensor:
    args:
      self: rand(S)
      p: one_of(probability(S), probability(S[-1:]))
  # Small counts and rates are sampled by inversion, and large ones by rejection.
  binomial:
    args:
      count: cast(randint(S, 0, 100))
      prob: probability(S)
  poisson:
    args:
      self: one_of(positive(S, 20), positive(S, 0.1), rand(S, 1000, 50000))
  multinomial:
    args:
      self: one_of(positive([N, M]), positive([M]))
      num_samples: one_of((M + 1) // 2, 1, M)
  normal.Tensor_Tensor, normal.Tensor_float:
    args:
      mean: rand(S)
  normal.Tensor_Tensor, normal.float_Tensor:
    args:
      std: one_of(positive(S), positive(S[-1:]))
  uniform:
    args:
      from: one_of(0.0, -2.0)
      to: one_of(1.0, 5.0)
  geometric:
    args:
      p: one_of(0.3, 0.05, 0.001)

  _standard_gamma, _sample_dirichlet, _standard_gamma_grad:
    args:
      self: one_of(rand(S, 0.25, 3), rand(S, 3, 20))
  _standard_gamma_grad:
    args:
      output: one_of(positive(S), positive(S, 20))
  _dirichlet_grad:
    args:
      x: probability(S)
      alpha: one_of(rand(S, 0.25, 3), rand(S, 6, 12))
      total: cast(alpha + one_of(rand(S, 0.25, 3), rand(S, 6, 12)))

  # A remainder of 32 or 64 random bits favours the low part of the two widest ranges.
  randint, randint_like:
    args:
      low: one_of(2, -5)
      high: one_of(10, 100, 3 * 1073741824, 3 * 2305843009213693952)
  randint_like.Tensor, randint_like.Tensor_generator:
    on_cpu: [high]
    args:
      high: tensor(one_of(10, 100), int64)
  random.from:
    args:
      from: one_of(2, -5, 0)
      to: one_of(10, 100, None)
  random.to:
    args:
      to: one_of(10, 2, 100)
  randperm:
    args:
      n: N

  _philox_key_split, _philox_key_fold_in:
    needs: cuda
    args:
      key: one_of(philox_key([]), philox_key([NB]))
      num_splits: N
      data: one_of(3, 0)
  _philox_normal, _philox_uniform:
    needs: cuda
    args:
      key: philox_key([])
      low: one_of(0.0, -2.0)
      high: one_of(1.0, 5.0)

  _sobol_engine_*:
    sizes:
      N: {min: 1, max: 1000}
      M: {min: 1, max: 100}
    needs: cpu  # they are registered for every device, but read their tensors on the host
    args:
      dimension: M
      n: N
      sobolstate: sobol_state(M)
      num_generated: one_of(0, 5)
      quasi: randint([M], 0, 1000000)
      ltm: aten.tril(randint([M, 30, 30], 0, 2))
      dtype: one_of(None, float64)
  _sobol_engine_initialize_state_:
    trivial: starts from zeros
    args:
      self: aten.zeros([M, 30], dtype=int64)
  _sobol_engine_scramble_:
    args:
      self: sobol_state(M)
  _sobol_engine_ff_:
    args:
      self: randint([M], 0, 1000000)
