# Which faults are planted in which ops. Every op in a pool can show the faults that use the pool.
# `op/argument` names the argument that a fault is about; by default it is the first tensor.
pools:
  real: [
    sin, erf, gelu, softplus, atan2, add.Tensor/other, addcmul/tensor2, lerp.Tensor/end,
    where.self/self, special_i0e, mean.dim, amax, cumsum, logsumexp, var.correction, _softmax,
    linalg_vector_norm, mm/mat2, addmm/mat1, baddbmm/batch2, index_select, gather, scatter_add/src,
    masked_fill.Scalar, embedding, sort, topk, flip, roll, tril, cat, constant_pad_nd, avg_pool2d,
    max_pool2d_with_indices, convolution, upsample_bilinear2d, reflection_pad1d, native_layer_norm,
    mse_loss, tanh_backward, silu_backward/self, _foreach_mul.List, glu]
  # These are linear near zero, so small inputs matter to their results.
  linear: [sin, erf, gelu, cumsum, mean.dim, amax, gather, flip, avg_pool2d, mm, sort, _foreach_mul.List]
  any_dtype: [
    add.Tensor, mul.Tensor, maximum, where.self/self, cumsum, amax, sum.dim_IntList, index_select,
    gather, masked_fill.Scalar, sort, flip, roll, tril, cat, constant_pad_nd]
  complex: [sin, exp, add.Tensor/other, mul.Tensor, cumsum, mean.dim, gather, flip, tril, mm, addmm/mat1, cat]
  any_shape: [sin, erf, gelu, softplus, atan2, add.Tensor, where.self/self, mean.dim, amax, cumsum,
              _softmax, masked_fill.Scalar, sort, flip, mse_loss, tanh_backward, _foreach_mul.List]
  images: [sin, add.Tensor/other, cumsum, _softmax, avg_pool2d, max_pool2d_with_indices, convolution,
           upsample_bilinear2d, native_batch_norm, reflection_pad2d, _adaptive_avg_pool2d, pixel_shuffle]
  batched: [sin, add.Tensor, amax, cumsum, _softmax, mm, index_select, sort, flip, cat, tril, avg_pool2d,
            convolution, upsample_bilinear2d, embedding/indices]
  binary: [add.Tensor, mul.Tensor, div.Tensor, atan2, maximum, fmod.Tensor, pow.Tensor_Tensor,
           lt.Tensor, hypot, copysign.Tensor]
  options: [
    add.Tensor/alpha, addcmul/value, addmm/beta, baddbmm/alpha, gelu/approximate, softplus/beta,
    softplus/threshold, elu/input_scale, mean.dim/keepdim, amax/keepdim, cumsum/dtype,
    sum.dim_IntList/dtype, var.correction/correction, linalg_vector_norm/ord, sort/descending,
    topk/largest, tril/diagonal, constant_pad_nd/value, avg_pool2d/ceil_mode,
    avg_pool2d/count_include_pad, avg_pool2d/divisor_override, max_pool2d_with_indices/dilation,
    convolution/bias, native_layer_norm/weight, upsample_bilinear2d/align_corners, mse_loss/reduction,
    nll_loss_forward/weight, clamp/max, index_add/alpha, scatter_reduce.two/include_self,
    searchsorted.Tensor/right, div.Tensor_mode/rounding_mode, fft_fft/norm, linalg_cholesky_ex/upper,
    logit/eps, nan_to_num/posinf, index_put/accumulate, roll/dims]
  dims: [cumsum/dim, _softmax/dim, sort/dim, topk/dim, gather/dim, index_select/dim, cat/dim, glu/dim,
         amax/dim, mean.dim/dim, flip/dims, argmax/dim, scatter_add/dim]
  dim_lists: [amax/dim, mean.dim/dim, sum.dim_IntList/dim, logsumexp/dim, var.correction/dim, flip/dims,
              linalg_vector_norm/dim]
  unchanging: [abs, relu, floor, clone, round, ceil]
  views: [t, transpose.int, permute, select.int, slice.Tensor, unsqueeze, diagonal, expand]
  outs: [sin.out, erf.out, atan2.out, add.out, addcmul.out, mean.out, amax.out, cumsum.out, mm.out,
         addmm.out, gather.out, index_select.out, sort.values, mse_loss_backward.grad_input,
         upsample_bilinear2d.out, tanh_backward.grad_input]
  in_place: [sin_, erf_, add_.Tensor, mul_.Tensor, addcmul_, cumsum_, masked_fill_.Scalar, clamp_,
             scatter_add_, index_add_, relu_, lerp_.Scalar]
  structured: [sin, gelu, add.Tensor, amax, cumsum, mm, gather, _softmax, avg_pool2d, topk]
  single: [sin, gelu, atan2, add.Tensor, mean.dim, cumsum, _softmax, mm, index_select, gather, flip,
           avg_pool2d, upsample_bilinear2d, tril]

# By site, then by pool.
faults:
  both:
    real: [one_element, off_by_a_thousandth, negatives, zeros, nan, infinity, large_values,
           double_as_float, float_as_half, always_float, only_half, only_bfloat16, strides, gaps,
           dense_strides, expanded, offset, vector_tail, past_the_grain, size_one_dimension,
           input_as_scratch, element_unwritten]
    linear: [small_values]
    any_dtype: [long_as_int, long_as_double, only_int8, only_uint8, only_int16, only_bool,
                strided_integers]
    complex: [imaginary_part_dropped]
    any_shape: [single_element, high_rank, zero_dim]
    images: [channels_last]
    batched: [empty]
    binary: [no_promotion, broadcasting, same_tensor_twice, shapes_unchecked]
    options: [argument_ignored]
    dims: [negative_dim]
    dim_lists: [first_dim_only]
    unchanging: [input_returned]
    views: [view_copied]
  CPU:
    outs: [target_strides, target_gaps_cleared, target_rebound, target_unwritten_if_strided,
           out_accumulated, out_not_resized]
    in_place: [target_strides, target_gaps_cleared, target_unwritten_if_strided]
  Meta:
    structured: [meta_shape, meta_dtype]
  # The dispatcher resolves the conjugate and negative bits before most kernels see them.
  static_runtime:
    complex: [conjugate_bit, negative_bit]
    single: [later_runs, stale_dtype, no_growth, no_shrinking, stale_data, stale_strides,
             output_shared_between_runs, schema_declined]
    unchanging: [stale_rank]
    options: [stale_scalar, constant_arguments]

# Each of these costs a worker or the time limit, so they are planted once at each site.
fatal: {crash: erf, hang: softplus}
