# What a back end inherits from PyTorch when it has only the CPU fallback. Each entry goes away
# when the op gets a kernel of the back end's own.
known_failures:
  - op: [_batch_norm_no_update, mkldnn_convolution]
    device: sim
    skip: true
    reason: is registered for every device, but runs CPU code

  - op: mode
    device: sim
    check: out
    message: only supports CPU, CUDA and XPU
    reason: the out= form refuses other devices

  - op: _stack
    device: sim
    check: out
    symptom: [shape, raises]
    reason: off the CPU, the out= form concatenates instead of stacking

  - op: [_native_batch_norm_legit_*, _batch_norm_with_update_functional]
    device: sim
    layout: expanded
    message: more than one element of the written-to tensor
    reason: the fallback copies the running statistics back, even into an expanded tensor

  - op: _batch_norm_impl_index
    device: sim
    size: empty
    symptom: values
    reason: for an empty input it returns statistics that were never written

  - op: _grouped_mm
    device: sim
    message: expected data_ptr to be aligned
    reason: off the CPU, it demands aligned inputs

  - op: [addmm.default, baddbmm.default]
    device: sim
    check: in_place
    layout: conjugate
    symptom: values
    reason: the fallback's copies drop the conjugate bit of a tensor that is read and written

  - op: [tril, triu]
    device: sim
    check: in_place
    layout: channels_last
    symptom: values
    reason: the CPU's out= form, which serves the in-place one here, is wrong for a channels-last out

  - op: addr
    device: sim
    check: in_place
    probe: gaps
    reason: resizes a `self` that was to be broadcast, and so writes into its gaps

  - op: [group_norm, native_group_norm, layer_norm, native_layer_norm, mish_backward]
    device: sim
    dtype: [bfloat16, float16, float64]
    symptom: [dtype, raises]
    reason: off the CPU and CUDA it is composed of other ops, which promote mixed dtypes

  - op: [group_norm, native_group_norm, native_layer_norm, scaled_dot_product_attention]
    device: sim
    values: nonfinite
    symptom: values
    reason: off the CPU and CUDA it is composed of other ops, which spread NaN and infinity otherwise

  - op: [layer_norm, native_layer_norm]
    device: sim
    size: one
    symptom: values
    reason: the composed form scales before it subtracts the mean, which cancels if the variance is 0

  - op: [native_group_norm, native_layer_norm, pixel_unshuffle, native_channel_shuffle]
    device: sim
    size: empty
    reason: the composed form is wrong for an empty input

  - op: [group_norm, native_group_norm, native_channel_shuffle]
    device: sim
    message: view size is not compatible
    reason: the composed form takes a view of an input that is not contiguous

  - op: native_channel_shuffle
    device: sim
    check: aliasing
    reason: the composed form returns a view where nothing moves

  - op: slow_conv_transpose2d
    device: sim
    layout: channels_last
    symptom: values
    reason: the CPU's out= form, which serves the functional one here, is wrong for a contiguous out

  - op: [set.default, set.source_Tensor, set.source_Storage_storage_offset]
    device: sim
    check: in_place
    layout: [conjugate, negative]
    reason: set_ does not carry the conjugate and negative bits
