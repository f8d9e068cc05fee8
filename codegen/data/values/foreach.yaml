# Ops on lists of tensors, and the loss scaling that uses them.
ops:
  _foreach_add.Tensor, _foreach_mul.Tensor, _foreach_div.Tensor:
    args:
      other: rand([])
  _foreach_addcmul.Tensor, _foreach_addcdiv.Tensor:
    on_cpu: [scalars]
    args:
      scalars: rand([len(self)])
  _foreach_mm:
    args:
      self: "[rand([N, K]), rand([2, 3])]"
      mat2: "[rand([K, M]), rand([3, 4])]"
  _foreach_clone, _foreach_copy:
    trivial: copies its input
  _foreach_zero:
    trivial: fills with zeros

  _amp_foreach_non_finite_check_and_unscale:
    args:
      self: "[one_of(rand(S), with_nonfinite(rand(S))), rand([7])]"
      found_inf: one_of(tensor([0], float32), tensor([1], float32))
      inv_scale: one_of(tensor([0.25], float32), tensor([1], float32))
  _amp_update_scale:
    args:
      # Growth stops short of infinity.
      self: one_of(rand([1], 1, 1000, float32), tensor([3.0e+38], float32))
      growth_tracker: tensor([one_of(2, 0)], int32)
      found_inf: tensor([one_of(0, 1)], float32)
      scale_growth_factor: one_of(2.0, 1.5)
      scale_backoff_factor: one_of(0.5, 0.125)
      growth_interval: one_of(3, 10)
