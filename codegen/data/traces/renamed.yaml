# Overloads that older releases recorded. `positional` names the old arguments where they differ
# from the new op's, and `computed` gives the new ones that the old call lacks.
renamed:
  sum.SymInt: {to: sum.dim_IntList}
  im2col_backward: {to: col2im}
  col2im_backward: {to: im2col}
  upsample_nearest1d_backward.vec:
    to: upsample_nearest1d_backward
    positional: &nearest grad_output, output_size, input_size, scale_factors
    computed: &1d
      output_size: grad_output[2:]
      scales: scale_factors and scale_factors[0]
  upsample_nearest2d_backward.vec:
    to: upsample_nearest2d_backward
    positional: *nearest
    computed: &2d
      output_size: grad_output[2:]
      scales_h: scale_factors and scale_factors[0]
      scales_w: scale_factors and scale_factors[1]
  upsample_nearest3d_backward.vec:
    to: upsample_nearest3d_backward
    positional: *nearest
    computed: &3d
      output_size: grad_output[2:]
      scales_d: scale_factors and scale_factors[0]
      scales_h: scale_factors and scale_factors[1]
      scales_w: scale_factors and scale_factors[2]
  upsample_linear1d_backward.vec:
    to: upsample_linear1d_backward
    positional: &linear grad_output, output_size, input_size, align_corners, scale_factors
    computed: *1d
  upsample_bilinear2d_backward.vec:
    {to: upsample_bilinear2d_backward, positional: *linear, computed: *2d}
  upsample_bicubic2d_backward.vec:
    {to: upsample_bicubic2d_backward, positional: *linear, computed: *2d}
  upsample_trilinear3d_backward.vec:
    {to: upsample_trilinear3d_backward, positional: *linear, computed: *3d}
