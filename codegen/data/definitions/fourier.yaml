fft_fft: np.fft.fft(finite(self), n, dim, norm)
fft_ifft: np.fft.ifft(finite(self), n, dim, norm)
fft_rfft: np.fft.rfft(finite(self), n, dim, norm)
fft_irfft: np.fft.irfft(finite(self), n, dim, norm)
fft_hfft: np.fft.hfft(finite(self), n, dim, norm)
fft_ihfft: np.fft.ihfft(finite(self), n, dim, norm)
fft_fft2, fft_fftn: fourier.transform(np.fft.fft, np.fft.fft, self, s, dim, norm)
fft_ifft2, fft_ifftn: fourier.transform(np.fft.ifft, np.fft.ifft, self, s, dim, norm)
fft_rfft2, fft_rfftn: fourier.transform(np.fft.rfft, np.fft.fft, self, s, dim, norm)
fft_irfft2, fft_irfftn: fourier.transform(np.fft.irfft, np.fft.ifft, self, s, dim, norm)
fft_hfft2, fft_hfftn: fourier.transform(np.fft.hfft, np.fft.fft, self, s, dim, norm)
fft_ihfft2, fft_ihfftn: fourier.transform(np.fft.ihfft, np.fft.ifft, self, s, dim, norm)
fft_fftfreq: np.fft.fftfreq(n, d)
fft_rfftfreq: np.fft.rfftfreq(n, d) if n > 0 else None
fft_fftshift: np.fft.fftshift(self, dim)
fft_ifftshift: np.fft.ifftshift(self, dim)
stft: >-
  fourier.short_time(self, n_fft, (hop_length, win_length, window), normalized, onesided, return_complex)
  if not align_to_window else None
stft.center: >-
  fourier.short_time(windows.pad(self, [n_fft // 2 * center] * 2, pad_mode), n_fft,
  (hop_length, win_length, window), normalized, onesided, return_complex) if not align_to_window else None
istft: >-
  fourier.from_short_time(self, n_fft, (hop_length, win_length, window), center, normalized, length,
  return_complex)
