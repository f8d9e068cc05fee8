# Fourier transforms.
ops:
  fft_fft, fft_ifft, fft_rfft, fft_irfft, fft_hfft, fft_ihfft:
    args:
      n: one_of(None, 2, 7, 8)
  fft_*fft2, fft_*fftn, _fft_*:
    # Planning a transform is slow, so only the batch grows large.
    sizes:
      NB: {min: 1}
      H: {min: 1, max: 32}
      W: {min: 1, max: 32}
  fft_*fft2, fft_*fftn:
    args:
      self: rand([NB, H, W])
      dim: one_of([-2, -1], [2, 0], [1])
      s: one_of(None, [3, 8][:len(dim)], [7, 5][:len(dim)], [-1, 4][:len(dim)])
  fft_*fftn:
    args:
      dim: one_of([-2, -1], [2, 0], [1], [0, 1, 2], None)
      s: one_of(None, [3, 8], [7, 5], [-1, 4], [2, 3, 4], [4])

  # These take dimensions that are already wrapped and checked.
  _fft_*:
    args:
      self: rand([NB, H, W])
      dim: one_of([2], [1], [1, 2], [0, 2], [0, 1, 2])
      normalization: one_of(0, 1, 2)
  _fft_c2c:
    dtype: complex64
  _fft_c2r:
    args:
      _signal: rand([NB, H, W])
      self: aten._fft_r2c(_signal, dim, 0, True)
      last_dim_size: _signal.shape[dim[-1]]

  fft_fftfreq, fft_rfftfreq:
    args:
      n: N

  stft, istft:
    sizes:
      N: {min: 1, max: 2000}
    args:
      n_fft: one_of(8, 7)
      hop_length: one_of(None, 3)
      win_length: one_of(None, 6)
      window: one_of(rand([win_length if win_length else n_fft], 0.5, 2), None)
  stft:
    args:
      self: one_of(rand([2, 8 + N]), rand([8 + N]))
      pad_mode: one_of('reflect', 'constant', 'replicate')
      return_complex: one_of(True, False)
  istft:
    dtype: complex64
    args:
      onesided: one_of(None, False)
      self: rand([*one_of([2], []), n_fft // 2 + 1 if onesided == None else n_fft, N + 1])
      window: one_of(rand([win_length if win_length else n_fft], 0.5, 2, float32), None)
      length: one_of(None, 3)
