known_failures:
  - op: &restriding [reflection_pad2d, reflection_pad2d_backward, reflection_pad3d,
                     reflection_pad3d_backward, replication_pad2d, replication_pad2d_backward,
                     replication_pad3d, replication_pad3d_backward]
    check: out
    probe: [gaps, transposed, channels_last]
    symptom: [values, overwrites]
    reason: replaces the strides of an `out` of the right shape, and so writes outside that view
  - op: *restriding
    check: out
    probe: poison
    layout: channels_last
    symptom: values
    reason: gives a contiguous `out` the strides of a channels-last input
