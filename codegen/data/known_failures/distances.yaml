known_failures:
  - op: _pdist_backward
    size: empty
    symptom: crash
    reason: crashes on a matrix with no rows, which pdist accepts
