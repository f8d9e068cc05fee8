known_failures:
  - op: [sinh, cosh]
    check: [out, layout, in_place, precision]
    dtype: floating
    symptom: values
    message: inf
    reason: the vector path overflows to infinity where exp() does, though the result still fits
  - op: conj_physical
    check: aliasing
    dtype: [bool, integer, floating]
    reason: returns a real input itself, though its schema promises a new tensor
