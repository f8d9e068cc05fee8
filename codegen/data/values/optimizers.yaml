# Fused optimiser steps, on two parameters.
define:
  like_both(tensors): "[like(tensors[0]), like(tensors[1])]"
  positive_like_both(tensors): "[rand(tensors[0].shape, 0.25, 3), rand(tensors[1].shape, 0.25, 3)]"

ops:
  _fused_adam, _fused_adamw, _fused_adagrad, _fused_sgd:
    args:
      self: "[rand(S), rand([7])]"
      grads: like_both(self)
      state_steps: "[tensor(one_of(3, 1), float32), tensor(8, float32)]"
      lr: one_of(0.5, 0.125)
      weight_decay: one_of(0.25, 0.0)
      eps: one_of(1.0e-8, 0.5)
      grad_scale: one_of(None, tensor(4, float32))
      found_inf: one_of(None, tensor(0, float32), tensor(1, float32))
  _fused_adam.tensor_lr, _fused_adamw.tensor_lr, _fused_adagrad.tensor_lr, _fused_sgd.tensor_lr:
    args:
      lr: tensor(one_of(0.5, 0.125), float32)
  _fused_adam, _fused_adamw:
    args:
      exp_avgs: like_both(self)
      exp_avg_sqs: positive_like_both(self)
      max_exp_avg_sqs: positive_like_both(self) if amsgrad else []
      amsgrad: one_of(True, False)
      beta1: one_of(0.875, 0.25)
      beta2: one_of(0.9375, 0.5)
  _fused_adagrad:
    args:
      state_sums: positive_like_both(self)
      lr_decay: one_of(0.25, 0.0)
  _fused_sgd:
    args:
      momentum: one_of(0.875, 0.0)
      momentum_buffer_list: like_both(self) if momentum else []
      dampening: one_of(0.25, 0.0)
