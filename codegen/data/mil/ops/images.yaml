# Resizing and resampling. Where ATen cannot place samples as MIL does, it does the nearest thing.
define:
  # Calls `resize` on `x` as a batch of images with this many spatial axes.
  as_images(resize, x, spatial):
    let:
      batch: x.shape[:x.rank - spatial]
      resized: >-
        resize(x if len(batch) == 2 else aten.reshape(x, [1, prod(batch), *x.shape[-spatial:]]))
    result: as_shape(resized, batch + resized.shape[2:])
  nearest(x, sizes):
    let:
      op: aten.upsample_nearest3d if len(sizes) == 3 else aten.upsample_nearest2d
    result: 'as_images(lambda images: op(images, sizes), as_float(x), len(sizes))'
  interpolated(x, sizes, align_corners):
    let:
      op: aten.upsample_trilinear3d if len(sizes) == 3 else aten.upsample_bilinear2d
    result: 'as_images(lambda images: op(images, sizes, align_corners), as_float(x), len(sizes))'
  scaled_sizes(x, height, width): '[floor(x.shape[-2] * height), floor(x.shape[-1] * width)]'
  aligns_corners(sampling_mode): sampling_mode in ['STRICT_ALIGN_CORNERS', 'ALIGN_CORNERS']
  sampled(x, grid, sampling_mode, padding_mode, align_corners):
    let:
      interpolation: int(sampling_mode.lower() == 'nearest')
      padding: min(2, ['constant', 'border', 'reflection', 'symmetric'].index(padding_mode.lower()))
    result: aten.grid_sampler_2d(x, grid, interpolation, padding, align_corners)

ops:
  upsample_nearest_neighbor(x):
    settings: scale_factor_height=1, scale_factor_width=1
    result: nearest(x, scaled_sizes(x, scale_factor_height, scale_factor_width))
  upsample_bilinear(x):
    settings: >-
      scale_factor_height=1, scale_factor_width=1, align_corners=True, half_pixel_centers=None
    result: interpolated(x, scaled_sizes(x, scale_factor_height, scale_factor_width), align_corners)
  resize_nearest_neighbor(x):
    settings: target_size_height, target_size_width
    result: nearest(x, [target_size_height, target_size_width])
  resize_bilinear(x):
    settings: target_size_height=1, target_size_width=1, sampling_mode='DEFAULT'
    result: interpolated(x, [target_size_height, target_size_width], aligns_corners(sampling_mode))
  resize(x):
    settings: shape, resized_dims, interpolation_mode='LINEAR', sampling_mode='DEFAULT'
    skip:
      ATen resizes two or three axes at once: resized_dims > 3 or x.rank < 2
    let:
      sizes: >-
        [i >= -resized_dims and shape[i] or x.shape[i] for i in range(-max(resized_dims, 2), 0)]
    result: >-
      interpolated(x, sizes, aligns_corners(sampling_mode)) if interpolation_mode == 'LINEAR' else
      nearest(x, sizes)

  resample(x, coordinates):
    settings: >-
      sampling_mode, padding_mode, align_corners, padding_value=0.0, coordinates_mode=None,
      coordinates_format=None, coordinates_type=None
    result: sampled(x, as_type(coordinates, x.dtype), sampling_mode, padding_mode, align_corners)
  affine(x, transform_matrix):
    settings: >-
      output_height, output_width, sampling_mode, padding_mode, align_corners, padding_value=0.0,
      coordinates_mode=None
    let:
      theta: as_expanded(aten.reshape(transform_matrix, [-1, 2, 3]), [x.shape[0], 2, 3])
      grid: >-
        aten.affine_grid_generator(theta, [*x.shape[:2], output_height, output_width],
                                   align_corners)
    result: sampled(x, grid, sampling_mode, padding_mode, align_corners)

unmapped:
  crop_resize: ATen has no op that crops and resizes regions of interest
  non_maximum_suppression: ATen has no non-maximum suppression
