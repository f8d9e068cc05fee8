# The family of an op that has no entry: the first one that has its tag or its name.
backward: {ops: ['*_backward', '*_backward_*']}
foreach: {ops: ['_foreach_*', '_amp_*', '_fused_adam*', '_fused_adagrad*', '_fused_sgd*']}
sparse: {ops: ['*sparse*', '*coalesce*', '_cslt_*', '_spsolve', '_spdiags', _nnz, _dimI, _dimV,
               dense_dim, hspmm, smm, sspaddmm, '*to_dense']}
nested: {ops: ['*nested*', '*jagged*']}
quantized: {ops: ['*quant*', 'q_*', qscheme, 'fbgemm_*', '*int4pack*', '*int8pack*', int_repr,
                  '*qparams*', '*qtensor']}
attention: {ops: ['*attention*', '*transformer*', '*sdp*']}
rnn: {ops: ['*rnn*', '*lstm*', '*gru*', '*_sequence']}
convolution: {ops: ['*convolution*', '*conv[123]d*', '*conv_*', im2col, col2im]}
pooling: {ops: ['*pool*']}
upsampling: {ops: ['*upsample*', '*grid*sampler*', '*affine_grid*']}
losses: {ops: ['*loss*', '*cross_entropy*', kl_div]}
normalization: {ops: ['*batch_norm*', '*layer_norm*', '*group_norm*', '*rms_norm*',
                      '*weight_norm*', instance_norm, '*softmax*']}
fft: {ops: ['*fft*', '*stft']}
special: {ops: ['special_*']}
random: {tags: nondeterministic_seeded}
pointwise: {tags: pointwise}
views: {tags: [view_copy, inplace_view], origin: view_group}
linalg: {ops: ['*linalg*', '*mm', '*mv', '*dot', '*matmul*', '*cholesky*', 'matrix_*', '*det']}
reductions: {tags: reduction, ops: ['cum*', 'std*', 'var*']}
sorting: {ops: ['*sort*', '*median*', '*quantile*', '*unique*', topk, kthvalue, mode]}
indexing: {ops: ['*index*', '*scatter*', '*gather*', 'masked_*', 'take*', '*embedding*']}
factories: {ops: ['*_like', 'new_*', '*_window', '*space', '*range', 'empty*', eye, full, ones,
                  zeros]}
other: {ops: '*'}
