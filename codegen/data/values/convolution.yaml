# Convolutions. The first entry describes one in full, and the others fix what their op lacks.
# Geometry is written for three dimensions, of which an op takes the last `_rank`.
ops:
  ? convolution, _convolution, convolution_backward, _convolution_double_backward,
    _convolution_mode, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d,
    conv_transpose3d, thnn_conv2d, _slow_conv2d_forward, _slow_conv2d_backward, slow_conv3d,
    slow_conv3d_forward, slow_conv_dilated2d, slow_conv_dilated3d, slow_conv_transpose2d,
    slow_conv_transpose3d, mkldnn_convolution, _conv_depthwise2d,
    conv_depthwise3d, cudnn_convolution, cudnn_convolution_transpose, cudnn_convolution_relu,
    cudnn_convolution_add_relu
  : sizes:
      NB: {large: 2}
      CH: {max: 67}
      CO: {large: 3, max: 17}
      D: {small: 3, large: 4, max: 8}
      H: {large: 6, max: 8}
      W: {large: 7, max: 67}
    args:
      _rank: 2
      # Kernel size, stride, padding, dilation and output padding
      _window: >-
        one_of([[2, 3, 2], [1, 2, 1], [0, 1, 1], [1, 1, 1], [0, 1, 0]],
               [[3, 3, 3], [1, 1, 1], [1, 1, 1], [1, 1, 1], [0, 0, 0]],
               [[1, 1, 1], [1, 1, 1], [0, 0, 0], [1, 1, 1], [0, 0, 0]],
               [[2, 2, 3], [2, 1, 2], [1, 0, 2], [2, 3, 2], [1, 0, 1]],
               [[1, 2, 2], [2, 2, 3], [0, 0, 0], [1, 1, 1], [0, 0, 2]])
      kernel_size: _window[0][-_rank:]
      stride: _window[1][-_rank:]
      padding: _window[2][-_rank:]
      dilation: _window[3][-_rank:]
      output_padding: _window[4][-_rank:] if transposed else [0] * _rank
      _transposed: False
      transposed: _transposed
      # Groups, and the channels into and out of each. The last two are depthwise.
      _channels: one_of([1, CH, CO], [2, CH, CO], [3, 1, 1], [3, 1, 2])
      groups: _channels[0]
      _batch: [NB]
      input: rand([*_batch, groups * _channels[1], *[D, H, W][-_rank:]])
      self: rand([*_batch, groups * _channels[1], *[D, H, W][-_rank:]])
      weight: >-
        rand([groups * _channels[1], _channels[2], *kernel_size] if transposed else
             [groups * _channels[2], _channels[1], *kernel_size])
      bias_sizes: "[groups * _channels[2]]"
      bias: one_of(rand(bias_sizes), None)
      _output: aten.convolution(input, weight, None, stride, padding, dilation, transposed, output_padding, groups)
      grad_output: like(_output)
      deterministic: True
      allow_tf32: False
      benchmark: False
      cudnn_enabled: True

  convolution, _convolution, convolution_backward, _convolution_double_backward:
    args:
      _rank: one_of(2, 1, 3)
      _transposed: one_of(False, True)
  _convolution_double_backward:
    args:
      _output: aten.convolution(self, weight, None, stride, padding, dilation, transposed, output_padding, groups)
      gO: like(_output)
      ggI: one_of(like(self), None)
      ggW: one_of(like(weight), None)
      ggb: one_of(rand(bias_sizes), None)

  conv1d, conv_transpose1d:
    args: {_rank: 1}
  ? conv3d, conv_transpose3d, slow_conv3d, slow_conv3d_forward, slow_conv_dilated3d,
    slow_conv_transpose3d, conv_depthwise3d
  : args: {_rank: 3}
  ? conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, conv_transpose3d,
    slow_conv_dilated2d, slow_conv_dilated3d, slow_conv_transpose2d, slow_conv_transpose3d
  : args:
      _batch: one_of([NB], [])
  ? conv_transpose1d, conv_transpose2d, conv_transpose3d, slow_conv_transpose2d,
    slow_conv_transpose3d, cudnn_convolution_transpose
  : args:
      _transposed: True
  conv1d.padding, conv2d.padding, conv3d.padding, _convolution_mode:
    args:
      padding: one_of('same', 'valid')
      _strided: _window[1][-_rank:]
      stride: "[1] * _rank if padding == 'same' else _strided"

  # These have no groups.
  ? thnn_conv2d, _slow_conv2d_forward, _slow_conv2d_backward, slow_conv3d, slow_conv3d_forward,
    slow_conv_dilated2d, slow_conv_dilated3d, slow_conv_transpose2d, slow_conv_transpose3d
  : args:
      _channels: [1, CH, CO]
  # Nor has this, which fails until the question whether NNPACK is there has initialised it.
  _nnpack_spatial_convolution:
    skip: "needs NNPACK: only some builds and processors have it"
  _slow_conv2d_backward:
    args:
      _output: aten._slow_conv2d_forward(self, weight, kernel_size, None, stride, padding)
  _slow_conv2d_backward.grad_input:
    args:
      grad_input: like(self)
      grad_weight: like(weight)
      grad_bias: rand(bias_sizes)
  _conv_depthwise2d, conv_depthwise3d:
    args:
      _channels: one_of([CH, 1, 1], [CH, 1, 2])
  cudnn_convolution_add_relu:
    args:
      z: like(aten.conv2d(self, weight, None, stride, padding, dilation, groups))

  conv_tbc, conv_tbc_backward:
    args:
      input: rand([W, NB, CH])
      weight: rand([one_of(3, 1, 2), CH, CO])
      bias: rand([CO])
      pad: one_of(1, 0, 2)
  conv_tbc:
    args:
      self: rand([W, NB, CH])
  conv_tbc_backward:
    args:
      self: like(aten.conv_tbc(input, weight, bias, pad))

  im2col, col2im:
    sizes:
      NB: {large: 2, max: 8}
      H: {large: 6, max: 67}
      W: {max: 67}
    args:
      output_size: [H, W]
      kernel_size: one_of([3, 2], [1, 1], [2, 3])
      dilation: one_of([1, 1], [1, 2], [2, 1])
      padding: one_of([1, 0], [0, 0], [1, 2])
      stride: one_of([1, 2], [1, 1], [3, 2])
      _image: "[*one_of([NB], []), CH, H, W]"
  im2col:
    args:
      self: rand(_image)
  col2im:
    args:
      self: like(aten.im2col(rand(_image, dtype=float32), kernel_size, dilation, padding, stride))

  convolution_overrideable, convolution_backward_overrideable:
    skip: "no CPU kernel: a hook for other back ends"
  miopen_convolution*, miopen_depthwise_convolution:
    skip: needs MIOpen
