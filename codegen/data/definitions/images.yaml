avg_pool1d: >-
  windows.average_pool(self, 1, windows.Window(kernel_size, stride, padding, [1], ceil_mode),
  count_include_pad, None)
avg_pool2d: >-
  windows.average_pool(self, 2, windows.Window(kernel_size, stride, padding, [1], ceil_mode),
  count_include_pad, divisor_override)
avg_pool3d: >-
  windows.average_pool(self, 3, windows.Window(kernel_size, stride, padding, [1], ceil_mode),
  count_include_pad, divisor_override)
max_pool1d, max_pool2d, max_pool3d: >-
  windows.max_pool(self, len(kernel_size),
  windows.Window(kernel_size, stride, padding, dilation, ceil_mode))[0]
max_pool1d_with_indices, max_pool2d_with_indices, max_pool3d_with_indices: >-
  windows.max_pool(self, len(kernel_size),
  windows.Window(kernel_size, stride, padding, dilation, ceil_mode))
? adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d, _adaptive_avg_pool2d,
  _adaptive_avg_pool3d
: windows.adaptive_average_pool(self, output_size)
adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d: windows.adaptive_max_pool(self, output_size)
max_unpool2d, max_unpool3d: windows.unpool(self, indices, output_size)

conv1d, conv2d, conv3d, conv1d.padding, conv2d.padding, conv3d.padding: >-
  windows.convolve(input, weight, bias, stride, padding, dilation, groups)
conv_transpose1d, conv_transpose2d.input, conv_transpose3d.input: >-
  windows.convolve_transposed(input, weight, bias, stride, padding, output_padding, dilation, groups)
convolution: >-
  windows.convolve_transposed(input, weight, bias, stride, padding, output_padding, dilation, groups)
  if transposed else windows.convolve(input, weight, bias, stride, padding, dilation, groups)
conv_tbc: >-
  windows.convolve(self.transpose(1, 2, 0), weight.T, bias, [1], [pad], [1]).transpose(2, 0, 1)
im2col: windows.to_columns(self, windows.Window(kernel_size, stride, padding, dilation))
col2im: windows.from_columns(self, output_size, windows.Window(kernel_size, stride, padding, dilation))

constant_pad_nd: windows.pad(self, pad, 'constant', value)
pad: windows.pad(self, pad, mode, given(value, 0))
_pad_circular: windows.pad(self, pad, 'circular')
reflection_pad1d, reflection_pad2d, reflection_pad3d: windows.pad(self, padding, 'reflect')
replication_pad1d, replication_pad2d, replication_pad3d: windows.pad(self, padding, 'replicate')

upsample_nearest1d: resampling.nearest(self, output_size, [scales], 0)
upsample_nearest2d: resampling.nearest(self, output_size, [scales_h, scales_w], 0)
upsample_nearest3d: resampling.nearest(self, output_size, [scales_d, scales_h, scales_w], 0)
? upsample_nearest1d.vec, upsample_nearest2d.vec, upsample_nearest3d.vec
: resampling.nearest(input, output_size, scale_factors, 0)
_upsample_nearest_exact1d: resampling.nearest(self, output_size, [scales], 0.5)
_upsample_nearest_exact2d: resampling.nearest(self, output_size, [scales_h, scales_w], 0.5)
_upsample_nearest_exact3d: resampling.nearest(self, output_size, [scales_d, scales_h, scales_w], 0.5)
? _upsample_nearest_exact1d.vec, _upsample_nearest_exact2d.vec, _upsample_nearest_exact3d.vec
: resampling.nearest(input, output_size, scale_factors, 0.5)
upsample_linear1d: resampling.interpolate(self, output_size, [scales], align_corners, resampling.tent)
upsample_bilinear2d: resampling.interpolate(self, output_size, [scales_h, scales_w], align_corners, resampling.tent)
upsample_trilinear3d: >-
  resampling.interpolate(self, output_size, [scales_d, scales_h, scales_w], align_corners, resampling.tent)
? upsample_linear1d.vec, upsample_bilinear2d.vec, upsample_trilinear3d.vec
: resampling.interpolate(input, output_size, scale_factors, align_corners, resampling.tent)
upsample_bicubic2d: resampling.interpolate(self, output_size, [scales_h, scales_w], align_corners, resampling.cubic)
upsample_bicubic2d.vec: resampling.interpolate(input, output_size, scale_factors, align_corners, resampling.cubic)
_upsample_bilinear2d_aa.vec: >-
  resampling.interpolate(input, output_size, scale_factors, align_corners, resampling.tent, True)
_upsample_bicubic2d_aa.vec: >-
  resampling.interpolate(input, output_size, scale_factors, align_corners,
  lambda distance: resampling.cubic(distance, -0.5), True)
_upsample_lanczos2d_aa.vec: >-
  resampling.interpolate(input, output_size, scale_factors, align_corners, resampling.lanczos, True)
? grid_sampler, grid_sampler_2d, grid_sampler_3d, _grid_sampler_2d_cpu_fallback
: resampling.sample_grid(input, grid, interpolation_mode, padding_mode, align_corners)
affine_grid_generator: resampling.affine_grid(theta, size, align_corners)
pixel_shuffle: resampling.pixel_shuffle(self, upscale_factor)
pixel_unshuffle: resampling.pixel_unshuffle(self, downscale_factor)
channel_shuffle, native_channel_shuffle: >-
  self[:, np.arange(self.shape[1]).reshape(groups, -1).T.ravel()]
