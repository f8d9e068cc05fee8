# What an argument's name means in any op.

# Sizes, even where the schema says int and not SymInt. A list of them is the shape of a result.
sizes: size, sizes, shape, input_size, input_sizes, output_size, k, steps

# SymInts that describe the operation and not the data, so shrinking leaves them alone.
kept: stride, padding, output_padding, dilation, kernel_size, groups, pad, step, ignore_index

# Integer tensors that are operands, never indices.
data: >-
  self, other, input, tensors, src, source, value, values, mat1, mat2, batch1, batch2, weight,
  min, max, elements, test_elements, boundaries, sorted_sequence, prepend, append, tensor
