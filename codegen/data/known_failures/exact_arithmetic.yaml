known_failures:
  - op: [igamma, igammac, sgn, sign]
    check: exact
    probe: formula
    values: infinite
    symptom: values
    reason: gives a number for NaN
  - op: polygamma
    check: exact
    probe: formula
    values: infinite
    symptom: values
    reason: the trigamma function is finite at its poles
  - op: [add.Tensor, sub.Tensor]
    check: exact
    probe: formula
    dtype: complex
    values: infinite
    symptom: values
    reason: an infinite part of one operand makes the other part NaN
  - op: pow.Tensor_Tensor
    check: exact
    probe: formula
    dtype: complex
    values: infinite
    symptom: values
    reason: a complex zero to the power of zero is NaN
  - op: [gelu, i0, mish, silu, sinc, special_airy_ai, special_i1, special_modified_bessel_i0,
         special_modified_bessel_i1, special_zeta.default]
    check: exact
    probe: formula
    values: infinite
    symptom: values
    reason: is NaN at infinity, where it has a limit
  - op: [special_bessel_j0, special_bessel_j1, special_bessel_y0, special_bessel_y1]
    check: exact
    probe: formula
    dtype: float64
    values: dense
    symptom: values
    reason: has only about eight digits in float64 for some arguments below 9
  - op: special_airy_ai
    check: exact
    probe: formula
    dtype: float64
    values: dense
    symptom: values
    reason: has only five digits in float64 just below -2
  - op: special_ndtr
    check: exact
    probe: formula
    values: [dense, extreme]
    symptom: values
    reason: its lower tail cancels, to zero in the end
