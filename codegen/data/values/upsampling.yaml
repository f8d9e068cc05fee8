# Resampling of images: by a factor, at the points of a grid, and between channels and pixels.
ops:
  "upsample_*, _upsample_*":
    sizes:
      NB: {large: 2, max: 8}
      D: {small: 3, large: 4, max: 8}
      H: {large: 6, max: 8}
      # Along a longer side, a float32 coordinate is coarser than the values that it weighs.
      W: {large: 7, max: 67}
    args:
      _rank: 2
      # The factors for depth, height and width, in quarters and then in twentieths. The last are no
      # binary fractions, and leave a short side as long as it was.
      _quarters: one_of([6, 5, 7], [8, 8, 8], [3, 2, 3], [4, 4, 4], [4, 10, 1])
      _parts: one_of([5 * _quarters[0], 5 * _quarters[1], 5 * _quarters[2]], [26, 22, 22])
      _size: "[D * _parts[0] // 20, H * _parts[1] // 20, W * _parts[2] // 20][-_rank:]"
      _factors: "[_parts[0] / 20, _parts[1] / 20, _parts[2] / 20][-_rank:]"
      _by_factor: one_of(False, True)
      input_size: "[NB, CH, *[D, H, W][-_rank:]]"
      self: rand(input_size)
      input: rand(input_size)
      output_size: _size
      grad_output: rand([NB, CH, *output_size])
      scale_factors: _factors if _by_factor else None
      scales: _factors[-1] if _by_factor else None
      scales_w: _factors[-1] if _by_factor else None
      scales_h: _factors[-2] if _by_factor else None
      scales_d: _factors[-3] if _by_factor else None
  "*upsample_*1d*":
    args: {_rank: 1}
  "*upsample_*3d*":
    args: {_rank: 3}
  "*upsample_*.vec":
    args:
      _by_factor: one_of(True, False)
      output_size: None if _by_factor else _size

  grid_sampler*, _grid_sampler_2d_cpu_fallback*, cudnn_grid_sampler*:
    sizes:
      NB: {large: 2, max: 8}
      D: {small: 3, large: 4, max: 8}
      H: {large: 6, max: 8}
      W: {large: 7, max: 16}
      N: {large: 3, max: 8}
    args:
      _rank: 2
      _points: "[2, N, M][-_rank:]"
      input: rand([NB, CH, *[D, H, W][-_rank:]])
      self: rand([NB, CH, H, W])
      # Points outside (-1, 1) are padded, and those outside (-3, 3) are reflected twice.
      _reach: one_of(1.25, 5)
      grid: rand([NB, *_points, _rank], -_reach, _reach)
      grad_output: rand([NB, CH, *_points])
      interpolation_mode: one_of(0, 1, 2)
      padding_mode: one_of(0, 1, 2)
  grid_sampler:
    args:
      _rank: one_of(2, 3)
  grid_sampler_3d, grid_sampler_3d_backward:
    args:
      _rank: 3
      interpolation_mode: one_of(0, 1)

  grid_sampler, grid_sampler_2d, grid_sampler_2d_backward, grid_sampler_3d, grid_sampler_3d_backward:
    exempt:
      precision:
        dtype: reduced
        reason: rounding can move a point to the next pixel, where the result jumps

  affine_grid_generator, affine_grid_generator_backward:
    args:
      _rank: one_of(2, 3)
      size: "[NB, 2, *[D, H, W][-_rank:]]"
      theta: rand([NB, _rank, _rank + 1])
      grad: rand([NB, *size[2:], _rank])
  cudnn_affine_grid_generator, cudnn_affine_grid_generator_backward:
    sizes:
      ROWS: {small: 5, large: 9, min: 1}
      COLUMNS: {small: 6, large: 11, min: 1}
    args:
      N: NB
      C: CH
      H: ROWS
      W: COLUMNS
      theta: rand([NB, 2, 3])
      grad: rand([NB, ROWS, COLUMNS, 2])

  pixel_shuffle, pixel_unshuffle:
    sizes:
      CH: {large: 5}
      H: {small: 2, large: 3}
      W: {small: 3}
    args:
      _batch: one_of([NB], [], [2, NB])
      upscale_factor: one_of(2, 3, 1)
      downscale_factor: one_of(2, 3, 1)
  pixel_shuffle:
    args:
      self: rand([*_batch, CH * upscale_factor * upscale_factor, H, W])
  pixel_unshuffle:
    args:
      self: rand([*_batch, CH, H * downscale_factor, W * downscale_factor])
  channel_shuffle, native_channel_shuffle:
    args:
      groups: one_of(2, 3, 1)
      self: rand([NB, groups * CH, *one_of([H, W], [W], [2, H, W])])
