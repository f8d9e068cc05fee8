known_failures:
  - op: [histc, histogram, histogramdd.default, histogramdd.int_bins, _histogramdd_from_bin_*]
    check: precision
    dtype: bfloat16
    size: huge
    reason: counts in the input's dtype, so that in bfloat16 a thread's count stops at 256
  - op: histogramdd.TensorList_bins
    check: aliasing
    reason: returns the given edges themselves, though its schema promises new tensors
