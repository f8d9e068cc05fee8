arange: factories.progression(0, end, 1, dtype, closed=False)
arange.start: factories.progression(start, end, 1, dtype, closed=False)
arange.start_step: factories.progression(start, end, step, dtype, closed=False)
range.step: factories.progression(start, end, step, dtype, closed=True)
linspace: factories.evenly_spaced(start, end, steps, dtype)
? linspace.Tensor_Tensor, linspace.Tensor_Scalar, linspace.Scalar_Tensor
: factories.evenly_spaced(finite(start), finite(end), steps, dtype)
? logspace, logspace.Tensor_Tensor, logspace.Tensor_Scalar, logspace.Scalar_Tensor
: base ** factories.evenly_spaced(finite(start), finite(end), steps, None)
eye: np.eye(n)
eye.m: np.eye(n, m)
tril_indices: np.array(np.tril_indices(row, offset, col))
triu_indices: np.array(np.triu_indices(row, offset, col))
combinations: factories.combinations(self, r, with_replacement)
cartesian_prod: >-
  np.stack(np.meshgrid(*tensors, indexing='ij'), -1).reshape(-1, len(tensors))
  if len(tensors) > 1 else tensors[0]

hann_window: factories.cosines(window_length, True, 0.5, 0.5)
hann_window.periodic: factories.cosines(window_length, periodic, 0.5, 0.5)
hamming_window.periodic: factories.cosines(window_length, periodic, 0.54, 0.46)
hamming_window.periodic_alpha_beta: factories.cosines(window_length, periodic, alpha, beta)
blackman_window.periodic: factories.cosines(window_length, periodic, 0.42, 0.5, 0.08)
bartlett_window.periodic: "factories.window(lambda x: 1 - abs(2 * x - 1), window_length, periodic)"
kaiser_window.beta: factories.kaiser(window_length, periodic, beta)
