known_failures:
  - op: [atleast_1d, atleast_2d, atleast_3d, broadcast_tensors, meshgrid, unflatten_dense_tensors,
         _reshape_from_tensor, set.source_Tensor]
    check: aliasing
    reason: returns a view of an input, which its schema does not declare
  - op: [type_as, sum_to_size, cartesian_prod, _to_cpu, "_cast_*"]
    check: aliasing
    reason: returns its input when there is nothing to do, which its schema does not declare
  - op: narrow_copy
    check: out
    probe: [gaps, transposed, channels_last]
    reason: writes `out` as if it were contiguous
  - op: split_copy
    check: out
    probe: resize
    reason: does not resize an empty `out`
  - op: [set.source_Tensor, set.source_Storage_storage_offset]
    check: in_place
    layout: [negative, conjugate]
    symptom: values
    reason: keeps the negative or conjugate bit of self, so the new values read wrongly
