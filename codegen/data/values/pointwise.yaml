# Elementwise arithmetic. Most of it needs no entry.
ops:
  # Elementwise, but without the tag that says so.
  ? absolute, arccos, arccosh, arcsin, arcsinh, arctan, arctan2, arctanh, fix, negative, divide,
    divide_, floor_divide, multiply, multiply_, rsub, subtract, subtract_, true_divide,
    true_divide_, __and__, __or__, __iand__, __ior__, __ixor__
  : broadcasts: true

  conj_physical, _conj_physical:
    dtype: complex64
  positive:
    trivial: returns its input
  complex, polar:
    broadcasts: true
    args:
      real: rand(S)
      imag: like(real)
      abs: rand(S)
      angle: like(abs)
  nan_to_num:
    args:
      self: one_of(with_nonfinite(rand(S)), rand(S))
  heaviside:
    args:
      self: one_of(with_zeros(rand(S)), rand(S))
  where:
    broadcasts: true
  where.Scalar:
    args:
      other: one_of(-1, 0.25, False)
  _masked_scale:
    needs: cuda
    args:
      mask: randint(S, 0, 2, dtype=uint8)
      scale: one_of(2.0, 1.25)
