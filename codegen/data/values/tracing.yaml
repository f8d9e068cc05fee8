# What `fake` and `decomposition` leave out.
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
