# The ops for which libsr_all_kernels.so tries a fast path before their kernel.

# A loop of cpp/kernels/loops/elementwise.h, its operands, and its ops. An operand is the position of
# an argument, a float, or both: the float then stands in for None. An op's in-place form is served too,
# unless the loop gives bools.
elementwise:
  - {takes: [0], each_its_own_loop: [abs, ceil, cos, exp, floor, hardsigmoid, hardswish, log, log1p,
       neg, reciprocal, relu, round, rsqrt, sigmoid, sign, silu, sin, sqrt, square, tanh]}
  - {takes: [0, 1], each_its_own_loop: [div.Scalar, div.Tensor, leaky_relu, maximum, minimum,
       mul.Scalar, mul.Tensor]}
  - {takes: [0, 1], in_place: false, each_its_own_loop: [eq.Scalar, eq.Tensor, ge.Scalar, ge.Tensor,
       gt.Scalar, gt.Tensor, le.Scalar, le.Tensor, lt.Scalar, lt.Tensor, ne.Scalar, ne.Tensor]}
  - {takes: [0, 1, 2], each_its_own_loop: [add.Scalar, add.Tensor, softplus, sub.Scalar, sub.Tensor,
       where.ScalarOther, where.ScalarSelf, where.self]}
  - {takes: [0, 1, 2, 3], each_its_own_loop: elu}
  - {loop: sub, takes: [1, 0, 2], ops: [rsub.Scalar, rsub.Tensor]}
  - {loop: maximum, takes: [0, 1], ops: max.other}
  - {loop: minimum, takes: [0, 1], ops: min.other}
  - {loop: where, takes: [1, 2, 0], ops: masked_fill.Scalar}
  - {loop: clamp, takes: [0, 1 -inf, 2 inf], ops: clamp}
  - {loop: clamp, takes: [0, 1, 2], ops: hardtanh}
  - {loop: clamp, takes: [0, 1, inf], ops: clamp_min}
  - {loop: clamp, takes: [0, -inf, 1], ops: clamp_max}
  - {loop: clamp, takes: [0, 0.0, 6.0], ops: relu6}
  - {loop: gelu, takes: [0], when: {1: none}, ops: gelu}
  - {loop: gelu_by_tanh, takes: [0], when: {1: tanh}, ops: gelu}
  - {loop: square, takes: [0], when: {1: 2}, ops: pow.Tensor_Scalar}
  - {loop: cube, takes: [0], when: {1: 3}, ops: pow.Tensor_Scalar}
  - {loop: sqrt, takes: [0], when: {1: 0.5}, ops: pow.Tensor_Scalar}
  - {loop: signed_log1p, takes: [0], ops: "static_runtime::signed_log1p"}

# A function of cpp/kernels/fast/, and its ops. Where an op has no generated kernel, the memory planner
# holds the results of these.
managed:
  amax: [amax, max]
  arange: [arange, arange.start, arange.start_step]
  cat: [cat, "prim::VarConcat"]
  stack: [stack, "prim::VarStack"]
  signed_log1p: "static_runtime::signed_log1p"
  embedding: embedding
  embedding_bag: [embedding_bag, embedding_bag.padding_idx]
  clone: clone
  repeat: repeat
  index: index.Tensor
  index_select: index_select
  layer_norm: layer_norm
  rms_norm: rms_norm
  log_softmax: [_log_softmax, log_softmax.int]
  softmax: [_softmax, softmax.int]
  mean: [mean, mean.dim]
  sum: [sum, sum.dim_IntList]
  addmm: addmm
  bmm: bmm
  linear: linear
  matmul: matmul
  mm: mm

# The results of these are views or no tensors, or may be mkldnn or nested ones.
unmanaged:
  chunk: [chunk, unsafe_chunk]
  contiguous: contiguous
  flatten: flatten.using_ints
  narrow: narrow
  permute: permute
  reshape: [reshape, reshape_as]
  select: select.int
  size: size.int
  slice: slice.Tensor
  split: [split.Tensor, unsafe_split.Tensor]
  squeeze: squeeze.dim
  transpose: [t, transpose.int]
  unflatten: unflatten.int
  unsqueeze: unsqueeze
  view: [view, view_as]
  adaptive_avg_pool1d: adaptive_avg_pool1d
  adaptive_avg_pool2d: adaptive_avg_pool2d
  convolution: [_convolution, conv1d, conv2d, convolution]
  max_pool1d: max_pool1d
  max_pool2d: max_pool2d
  encoder_layer: _transformer_encoder_layer_fwd
  multi_head_attention: _native_multi_head_attention
  recurrence: [gru.input, lstm.input]
  scaled_dot_product_attention: scaled_dot_product_attention
