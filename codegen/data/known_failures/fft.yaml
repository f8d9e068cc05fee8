known_failures:
  - op: [fft_ihfft2, fft_ihfftn]
    check: out
    probe: poison
    symptom: values
    reason: never writes out when it transforms a single dimension
  - op: fft_fftfreq
    check: out
    probe: gaps
    symptom: values
    reason: leaves the negative frequencies positive in an out that has gaps
