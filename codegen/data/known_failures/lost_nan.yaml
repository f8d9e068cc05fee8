known_failures:
  - op: [_grid_sampler_2d_cpu_fallback, _grid_sampler_2d_cpu_fallback_backward, grid_sampler,
         grid_sampler_2d, grid_sampler_2d_backward, grid_sampler_3d, grid_sampler_3d_backward]
    check: precision
    probe: nan
    values: nonfinite
    arguments: all_nan
    symptom: values
    reason: takes NaN for a place outside the image or on its border, and gives a number
  - op: grid_sampler_2d_backward
    check: eager
    probe: reference
    values: nonfinite
    arguments: all_nan
    symptom: crash
    reason: a NaN in its grid becomes an index, and it crashes
  - op: [_linalg_eigvals, linalg_eigvals]
    check: eager
    probe: reference
    values: nonfinite
    arguments: [all_nan, odd_item]
    symptom: crash
    depends_on: cpu
    reason: hands NaN to LAPACK, which crashes
  - op: [_scaled_dot_product_flash_attention_for_cpu, scaled_dot_product_attention]
    check: precision
    probe: nan
    values: nonfinite
    arguments: all_nan
    symptom: values
    depends_on: cpu
    reason: a query of NaN gives zeros if there are few keys
  - op: [_add_relu.Scalar, _add_relu.Tensor, _cdist_forward, _dirichlet_grad, _fused_adam.default,
         _fused_adam.tensor_lr, _fused_adamw.default, _fused_adamw.tensor_lr, _standard_gamma_grad,
         cdist, elu_backward, hardswish_backward, multi_margin_loss, multi_margin_loss_backward,
         multilabel_margin_loss, multilabel_margin_loss_forward]
    check: precision
    probe: nan
    values: nonfinite
    arguments: all_nan
    symptom: values
    reason: a maximum or a comparison on the way drops NaN, so the result is a plausible number
  - op: [cdist, multi_margin_loss, multilabel_margin_loss]
    check: definition
    values: nonfinite
    symptom: values
    reason: a maximum or a comparison on the way drops NaN, so the result is a plausible number
