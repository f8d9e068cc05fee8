# What the sweeps of extreme values and sizes leave out: what is no fault, or only costs time.
ops:
  ? >-
    fmax, fmin, nan_to_num, nansum, nanmean, nanmedian, nanquantile, _segment_reduce_backward
  : exempt: {nans: passes over NaN by design}
  "*fake_quant*, _dyn_quant_matmul_4bit, special_*_polynomial_*.x_scalar":
    exempt: {nans: "converts to an integer, which is undefined for NaN"}
  cosine_embedding_loss, hinge_embedding_loss:
    exempt: {nans: "its target is a label, which is only compared"}
  _native_multi_head_attention, _transformer_encoder_layer_fwd:
    exempt:
      nans: one tensor is its query, key and value
      range: multiplies its input by itself
  nan_to_num:
    exempt:
      range: gives the dtype's own largest number
      scalars: gives the dtype's own largest number
  tanh_backward, sigmoid_backward:
    exempt: {range: its `output` lies between -1 and 1}
  _add_relu, affine_grid_generator, hinge_embedding_loss:
    exempt:
      range: {dtype: integer, reason: its sums wrap round as any do}
  div.Tensor, ldexp.Tensor:
    exempt:
      range: {dtype: complex, values: infinite, reason: a complex product of infinity may hold NaN}
  lerp.Tensor:
    exempt:
      range: {dtype: complex, reason: its terms cancel exactly where only a weight's real part is 1}
  _thnn_differentiable_*_cell_backward, _weight_norm_differentiable_backward:
    exempt:
      range: rounds after each of its steps, and then subtracts
      thresholds: {dtype: reduced, reason: "rounds after each of its steps, and then subtracts"}
  triplet_margin_loss:
    exempt:
      thresholds: {dtype: reduced, reason: "subtracts two long distances, each of them rounded"}
  "*batch_norm*":
    exempt:
      thresholds:
        dtype: reduced
        choice: _shape
        reason: of so many batches of two, some are too close together for their variance to count
  rms_norm, _fused_rms_norm:
    exempt:
      range: {values: minute, reason: its default epsilon is the dtype's}
  index_reduce:
    exempt:
      precision: {size: long, choice: none, reason: a product of so many terms overflows in any order}
      definition: {size: long, choice: none, reason: a product of so many terms overflows in any order}

  special_*_polynomial_*, choose_qparams_optimized:
    exempt: {scalars: takes a step for each unit of the argument}
  special_*_polynomial_*:
    exempt:
      range: {values: [dense, minute, infinite], reason: its terms cancel}
  "*upsample_*":
    exempt: {scalars: its scales must agree with its sizes}
  polygamma, polygamma_, special_polygamma, special_zeta:
    exempt:
      range: {values: extreme, reason: takes a step for each unit of a negative argument}

  renorm, unique_dim*:
    exempt: {batches: works across the first dimension}

  ? >-
    mm, mv, bmm, matmul, linalg_matmul, addmm, addmv, addbmm, baddbmm, _addmm_activation, linear,
    bilinear, _trilinear, einsum, chain_matmul, linalg_multi_dot, _foreach_mm, inner, tensordot,
    dot, vdot
  : exempt: {long_sums: BLAS sums in the dtype of its operands}
  "*quantile, *median, mode, kthvalue, *unique*, topk":
    exempt: {long_sums: sums nothing}
  triplet_margin_loss, cosine_embedding_loss, trapz, special_logsumexp:
    exempt: {long_sums: "only calls an op that is tried with them, which takes seconds"}

  _nested_from_padded:
    exempt: {far: its description must be contiguous}
  _reshape_alias*:
    exempt: {misuse: its sizes and strides go unchecked by contract}
  as_strided.default, resize, resize_as:
    exempt: {overlap: in place it changes only sizes and strides}
  masked_fill, index_put, _index_put_impl:
    exempt:
      overlap: {probe: self_expanded, reason: warns that this is deprecated}

  grid_sampler, grid_sampler_2d, grid_sampler_3d:
    exempt:
      definition: {dtype: reduced, reason: rounds its positions to the dtype}
  segment_reduce:
    exempt:
      neighbours: {arguments: neighbour, reason: does not check that its axis suits its offsets}
  ? >-
    log_sigmoid_forward, nll_loss_forward, nll_loss2d_forward, batch_norm_update_stats,
    _transform_bias_rescale_qkv
  : exempt:
      overlap: {probe: out_twice, reason: only other ops call it and pass its outs}
  "*_backward*":
    exempt: {overlap: only autograd calls it and says where it writes}

  ? _coalesce, _conj, _conj_copy, _to_sparse.default, _to_sparse_csc, _to_sparse_csr
  : exempt:
      misuse: {probe: accident, reason: it asserts what the public op that calls it has checked}
  _unsafe_view, _test_autograd_multiple_dispatch_view_copy:
    exempt:
      misuse: {probe: accident, reason: it is a view}
  _weight_norm_interface:
    exempt:
      misuse: {probe: dim, reason: the op that calls it has checked the dimension}
  "*_backward, *_backward_data, mkldnn_rnn_layer, _sobol_engine_*":
    exempt:
      misuse: {arguments: invalid, reason: its arguments come from PyTorch itself}
  _embedding_bag_backward, _embedding_bag_sparse_backward:
    exempt: {misuse: the forward op has checked its arguments}
