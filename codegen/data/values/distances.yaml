# Distances between vectors.
define:
  # With p = inf, a gradient goes to the difference that equals the distance, so none may be rounded.
  exact_if_infinite(x, p): aten.round(x * 1024) / 1024 if p == inf else x

ops:
  cdist, _cdist_forward, _cdist_backward, _euclidean_dist:
    args:
      _batch: one_of([], [2])
      x1: exact_if_infinite(rand([*_batch, N, K]), p)
      x2: exact_if_infinite(rand([*_batch, M, K]), p)
      p: one_of(2.0, 1.0, 0.0, 3.0, 1.5, 0.5, inf)
      compute_mode: one_of(None, 1, 2)
      cdist: aten._cdist_forward(x1, x2, p, 2)
      grad: like(cdist)
  cdist:
    args:
      x2: exact_if_infinite(rand([*one_of(_batch, [3, 1]), M, K]), p)
  _euclidean_dist:
    exempt:
      precision:
        size: [one, huge, long]
        reason: subtracts squares by design, which cancel for points close to each other
  pdist, _pdist_forward, _pdist_backward:
    sizes:
      N: {max: 260}
    args:
      self: exact_if_infinite(rand([N, M]), p)
      p: one_of(2.0, 1.0, 0.0, 3.0, 1.5, 0.5, inf)
      pdist: aten.pdist(self, p)
      grad: like(pdist)
  _cdist_backward, _pdist_backward:
    torch: ">=2.14"
    args:
      grad_output: grad

  pairwise_distance, cosine_similarity:
    args:
      x1: rand(S)
      x2: one_of(rand(S), rand(S[-1:]))
  dist:
    args:
      self: rand(S)
      other: one_of(rand(S), rand(S[-1:]))
