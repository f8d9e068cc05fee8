# The values of arguments that no entry gives. The first role that fits an argument serves it.
#
# A role fits by any of these keys, each one value or a list; it must meet all that it has:
#   name      the argument's name, or a glob
#   type      its type, with `int` for SymInt and no `?`; `int[]` also means `int[2]`
#   ops, tags, origin    the op's name or a glob, one of its tags, where it is from
#   beside    the name of another of the op's arguments, INPUT or INPUTS
#   optional  whether the argument takes None
# It also needs every name in its value to exist. INPUT is the op's first Tensor argument and
# INPUTS its first Tensor[]; neither exists for that argument itself.
#
# It then gives one of:
#   value    the value itself
#   choices  values to try besides the schema's default, which comes first, and None if optional
#   nothing  the schema's default if there is one; otherwise the op needs an entry
#
# An optional that no role fits is None. Never guess an index, size or offset that a kernel might
# use unchecked.

# Promises, and switches that change nothing in a result.
- name: [pin_memory, non_blocking, check_pinning, is_coalesced, assume_unique, unsafe, layout,
         self_is_result, benchmark, allow_tf32]
  type: [bool, Layout]
# Some kernels read these whenever a flag says so, without asking whether they were given.
- {name: ['running_*', 'save_*'], type: Tensor}

# Flags
- {name: [train, training], type: bool, choices: [True, False]}
- {type: bool, choices: [False, True]}
- {type: 'bool[2]', choices: [[True, True], [True, False], [False, True]]}
- type: bool[3]
  choices: [[True, True, True], [True, False, False], [False, True, False], [False, False, True]]
- {type: 'bool[4]', choices: [[True, True, True, True], [True, False, True, False]]}

# Dtypes, devices and memory formats
- {name: dtype, type: ScalarType, ops: ['randint', 'randperm', 'tri?_indices'], choices: [int32]}
- {name: dtype, type: ScalarType, value: 'one_of(None, float64, float32, bfloat16, complex128)',
   optional: true, beside: INPUT}
- {name: dtype, type: ScalarType, value: 'one_of(DTYPE, None)', optional: true}
- {name: dtype, type: ScalarType, choices: [float64, float32, bfloat16, complex128]}
- {name: device, type: Device, choices: [DEVICE], beside: INPUT}
- {type: Device, value: DEVICE}
- {type: MemoryFormat, choices: [contiguous_format, preserve_format, channels_last]}

# Dimensions. A kernel wraps and checks them, and the first choice is valid at any rank.
- {name: [dim, axis], type: int, choices: [-1, 0, 1, -2]}
- {name: [dim0, dim1, axis0], type: int, beside: dim2, choices: [0, -1]}
- {name: [dim0, axis0], type: int, choices: [0, -2]}
- {name: [dim1, dim2, axis1], type: int, choices: [1, -1]}
- {name: start_dim, type: int, choices: [1, -1]}
- {name: end_dim, type: int, choices: [0, -2]}
- {name: dim, type: 'int[]', tags: reduction, choices: [[-1], [0], [1], [0, 1], [-1, -2], [0, 2], []]}
- {name: [dim, dims], type: 'int[]', choices: [[-1], [0], [1], [0, 1], [-1, -2], [0, 2]]}
- {name: [diagonal], type: int, choices: [0, 1, -1, 2]}
- {name: offset, type: int, ops: 'diag*', choices: [0, 1, -1, 2]}

# Sizes of what a factory makes
- {name: size, type: 'int[]', beside: stride}
- {name: size, type: 'int[]', beside: device, value: S}
- {name: window_length, type: int, value: N}
- {name: steps, type: int, value: N}

# Modes
- {name: reduction, type: int, choices: [0, 1, 2]}
- {name: rounding_mode, type: str, choices: [floor, trunc]}
- {name: approximate, type: str, choices: [none, tanh]}
- {name: norm, type: str, ops: 'fft_*', choices: [forward, backward, ortho]}
- {name: UPLO, type: str, choices: [L, U]}
- {name: interpolation, type: str, choices: [linear, lower, higher, midpoint, nearest]}
- {name: side, type: str, choices: [left, right]}
- {name: indexing, type: str, choices: [ij, xy]}
- {name: [assert_msg, message], type: str, choices: [message]}

# Numbers
- {name: [p, dropout_p], type: float, tags: nondeterministic_seeded, choices: [0.3, 0.0, 1.0]}
- {name: [p, ord], type: Scalar, choices: [2, 1, 0, 3, 0.5, -1, inf, -inf]}
- {name: p, type: float, choices: [2.0, 1.0, 3.0, 0.5]}
- {name: [eps, epsilon], type: float, choices: [1.0e-5, 0.1]}
- {name: [rtol, atol], type: float, choices: [0.5]}
- {name: momentum, type: float, choices: [0.1, 0.9]}
- {name: correction, type: Scalar, choices: [0, 1, 2, 0.5]}
- {name: [alpha, beta], type: Scalar, choices: [1, 2, 0.5, -3, 0]}
- {name: [alpha, beta, delta, margin, lambd, std, sigma, d, dx], type: [float, Scalar],
   choices: [0.5, 2]}
- {name: [mean, median, padding_value, nan, posinf, neginf], type: float, choices: [0.5, -2]}
- {name: base, type: float, choices: [2.0, 0.5]}
- {name: [min, min_val], type: Scalar, value: 'one_of(-1, 0.5, None)', optional: true}
- {name: [max, max_val], type: Scalar, value: 'one_of(2, 0.75, None)', optional: true}
- {name: [min, min_val], type: Scalar, choices: [-1, 0.5]}
- {name: [max, max_val], type: Scalar, choices: [2, 0.75]}
- {name: lower, type: Scalar, choices: [0.05]}
- {name: upper, type: Scalar, choices: [0.9]}
- {name: threshold, type: Scalar, choices: [1, 0.5, -1]}
- {name: start, type: Scalar, choices: [1, -2, 0.5]}
- {name: end, type: Scalar, choices: [9, 4.5]}
- {name: step, type: Scalar, choices: [2, 0.75]}
- {name: exponent, type: Scalar, choices: [2, 3, 0.5, -0.5, -1, -2, 0, 1, 1.5]}
- {name: weight, type: Scalar, choices: [0.25, 0.75, 2, 0, 1]}
- {name: n, type: Scalar, choices: [3, 0, 1, 2, 6]}
- {name: decimals, type: int, choices: [1, 0, -1]}
- {name: size, type: Scalar}
- {type: Scalar, choices: [2, 0.5, -3, 0, 1, True]}
- {type: 'Scalar[]', beside: INPUTS, value: 'one_of([2, -3, 1], [0.5, 1.5, -2.5])[:len(INPUTS)]'}

# Tensors. Only names that stand for plain data are guessed, since a kernel may trust the shape or
# the contents of any other.
- {name: [mask, condition], type: Tensor, optional: false, value: mask(INPUT.shape)}
- {name: [mask, condition], type: Tensor, optional: false, value: mask(S)}
- {name: [min, max], type: Tensor, optional: true, value: 'one_of(like(INPUT), None)'}
- {type: Tensor, tags: pointwise, optional: false, value: like(INPUT)}
- {type: Tensor, tags: pointwise, optional: false, value: rand(S)}
- name: &data [self, input, other, x, y, z, x1, x2, input1, input2, tensor, tensor1, tensor2, src,
               target, exponent, end, min, max, n, grad, grad_output, grad_out, output, result]
  type: Tensor
  optional: false
  value: like(INPUT)
- {name: *data, type: Tensor, optional: false, value: rand(S)}
- {name: &lists [self, other, tensor1, tensor2, tensors1, exponent, weights, src], type: 'Tensor[]',
   ops: '_foreach_*',
   value: '[like(INPUTS[0]), like(INPUTS[min(1, len(INPUTS) - 1)]), like(INPUTS[-1])][:len(INPUTS)]'}
- {name: *lists, type: 'Tensor[]', ops: '_foreach_*', value: '[rand(S), rand([7]), rand([2, 3])]'}
- {name: tensors, type: 'Tensor[]', value: 'one_of([rand(S), rand(S), rand(S)], [rand(S)])'}

# A user's own op has names of its own, so all but those of indices and sizes count as plain data.
- name: ['*index*', '*indices*', '*idx*', '*offset*', '*length*', '*lens', '*size*', '*_ids', ids,
         'position*', '*_table*', '*_mapping', '*_ptr', indptr]
  origin: custom
  optional: false
- {type: Tensor, origin: custom, optional: false, value: like(INPUT)}
- {type: Tensor, origin: custom, optional: false, value: rand(S)}
- {type: 'Tensor[]', origin: custom, value: '[rand(S), rand(S), rand(S)]'}
- {type: float, origin: custom, choices: [1.5, 0.25, -2.0]}
