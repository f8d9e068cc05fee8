known_failures:
  - op: [linalg_solve, linalg_solve_ex, _linalg_solve_ex, linalg_lu_solve]
    check: out
    dtype: complex
    choice: left
    symptom: values
    message: in the memory that was passed
    reason: stores the conjugate in `out` and sets its bit, so other views of it read wrong values
  - op: [linalg_lu, lu_unpack]
    check: out
    probe: [gaps, transposed, channels_last]
    size: [rank, one]
    symptom: values
    reason: steps through the batches of `out` with one stride, even where it has several
  - op: linalg_lstsq
    check: out
    probe: gaps
    size: empty
    symptom: overwrites
    reason: for a matrix with no columns, writes into the gaps of `out`
  - op: linalg__powsum
    dtype: complex
    choice: dtype
    skip: true
    reason: for a complex input and a narrower real dtype, writes past its result and gives a wrong sum
tolerances:
  - op: [linalg_solve, linalg_solve_ex]
    check: precision
    arguments: orthogonal
    rtol: 1.0e-3
    atol: 1.0e-3
    reason: partial pivoting lets rounding errors grow on a large orthogonal matrix
