# Padding. The amounts are pairs that start at the last dimension, and a negative one crops.
ops:
  reflection_pad*, replication_pad*, constant_pad_nd, pad, _pad_enum, _pad_circular:
    sizes:
      NB: {large: 2, max: 8}
      D: {large: 4, max: 8}
      H: {large: 6, max: 8}
      W: {large: 7, max: 67}
    args:
      _rank: 2
      _amounts: >-
        one_of([1, 2, 2, 0, 0, 1], [3, 0, 1, 3, 2, 2], [-1, 2, 1, -2, -1, 1], [-2, -1, 0, 0, 1, -1],
               [0, 0, 0, 0, 0, 0])[:2 * _rank]
      padding: _amounts
      pad: _amounts
      self: rand([*one_of([NB], []), CH, *[D, H, W][-_rank:]])
  # A backward relies on its forward to refuse an empty image, or to reflect more than there is.
  replication_pad1d_backward:
    args:
      grad_output: like(aten.replication_pad1d(self, padding))
  replication_pad2d_backward:
    args:
      grad_output: like(aten.replication_pad2d(self, padding))
  replication_pad3d_backward:
    args:
      grad_output: like(aten.replication_pad3d(self, padding))
  reflection_pad1d_backward:
    args:
      grad_output: like(aten.reflection_pad1d(self, padding))
  reflection_pad2d_backward:
    args:
      grad_output: like(aten.reflection_pad2d(self, padding))
  reflection_pad3d_backward:
    args:
      grad_output: like(aten.reflection_pad3d(self, padding))
  re*_pad1d*:
    args: {_rank: 1}
  re*_pad3d*:
    args: {_rank: 3}
  constant_pad_nd, pad, _pad_enum, _pad_circular:
    args:
      _rank: one_of(2, 1, 3)
  pad:
    args:
      mode: one_of('constant', 'reflect', 'replicate', 'circular')
      value: one_of(None, 1.5) if mode == 'constant' else None
  _pad_enum:
    args:
      mode: one_of(3, 0, 1, 2)
      value: one_of(None, 1.5) if mode == 3 else None
