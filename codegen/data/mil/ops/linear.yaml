# Matrix products and attention. A constant operand may have another precision than the result.
ops:
  linear(x, weight, bias=None): aten.linear(x, as_type(weight, x.dtype), as_type(bias, x.dtype))
  matmul(x, y):
    settings: transpose_x=False, transpose_y=False
    let:
      factor: >-
        lambda matrix, transposed: aten.transpose.int(matrix, -2, -1)
        if transposed and matrix.rank > 1 else matrix
      dtype: declared[0].dtype
    result: >-
      aten.matmul(factor(as_type(x, dtype), transpose_x), factor(as_type(y, dtype), transpose_y))
  einsum(values):
    settings: equation
    result: aten.einsum(equation, listed(values))
  scaled_dot_product_attention(query, key, value, attn_mask=None): >-
    aten.scaled_dot_product_attention(
      query, key, value,
      as_type(attn_mask, query.dtype) if attn_mask and attn_mask.floating else attn_mask)
