# What `fake` and `decomposition` leave out, and what a backward op is never asked.
ops:
  mkldnn_convolution, _reshape_alias:
    exempt:
      fake: is internal, and tracing never calls it so
      decomposition: is internal, and tracing never calls it so
  mkldnn_rnn_layer:
    exempt: {fake: oneDNN chooses the size of its workspace}
  "upsample_bi*":
    exempt:
      decomposition: {dtype: integer, reason: the kernel rounds after each dimension}
  "*_backward*":
    exempt:
      fake: {probe: refusal, reason: its forward op has accepted the dtypes before it is called}
      gradient: {size: empty, reason: its forward op may refuse these; if not it is tried there}
