known_failures:
  - op: conj_physical
    check: aliasing
    dtype: [bool, integer, floating]
    reason: returns a real input itself, though its schema promises a new tensor
