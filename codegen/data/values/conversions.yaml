# The ops that the check `sparse` does not hold against their dense selves.
ops:
  "*_backward, *_backward_data":
    exempt: {sparse: autograd gives it dense tensors}
  is_contiguous, sym_is_contiguous, stride, sym_stride, _debug_has_internal_overlap, _has_compatible_shallow_copy_type:
    exempt: {sparse: it tells how its argument is stored}
  fill, full_like, ones_like:
    exempt: {sparse: of a compressed tensor it fills only what is stored}
  sparse_?s?_tensor, sparse_compressed_tensor, _sparse_*_tensor_unsafe, _sparse_coo_tensor_with_dims_and_tensors:
    exempt: {sparse: it takes its caller's word that the parts are right}
  resize, resize_as, slice_inverse:
    exempt: {sparse: it works on the storage}
  triangular_solve:
    exempt: {sparse: it returns no copy of a sparse matrix}
