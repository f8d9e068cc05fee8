# What the check `sparse` finds.
known_failures:
  - op: add.Tensor
    check: sparse
    probe: [sparse_csr, sparse_csr_zero]
    choice: alpha
    symptom: values
    reason: ignores `alpha` where a CSR tensor is added to a dense one
  - op: [mul.Tensor, multiply.Tensor, ldexp.Tensor]
    check: sparse
    probe: sparse
    arguments: broadcast
    symptom: values
    reason: does not broadcast a sparse dimension of length 1, and gives zeros
  - op: [_cast_Byte, _cast_Char, _cast_Short, _cast_Int, _cast_Long]
    check: sparse
    probe: uncoalesced
    symptom: values
    reason: rounds each duplicate of an uncoalesced tensor, and not their sum
  - op: [dist, norm.Scalar]
    check: sparse
    probe: sparse
    choice: p
    symptom: values
    reason: leaves the zeros that are not stored out of a norm of negative order
  - op: [sum.dim_IntList, linalg__powsum]
    check: sparse
    probe: sparse
    choice: dim
    symptom: shape
    reason: sums a sparse tensor over no dimension where a dense one is summed over all
  - op: addmv
    check: sparse
    probe: sparse_csr_zero
    choice: self
    symptom: shape
    reason: does not broadcast `self` if the matrix stores nothing
  - op: item
    check: sparse
    probe: sparse_zero
    symptom: dtype
    reason: gives an integer for a floating sparse tensor that stores nothing
  - op: [_foreach_mm, addmm, linalg_matmul, linalg_matrix_power, linear, matmul, matrix_power, mm,
         rnn_relu_cell, rnn_tanh_cell]
    check: sparse
    probe: sparse_csr
    message: sorted and distinct
    symptom: raises
    depends_on: cpu
    reason: the product of two CSR matrices has its columns out of order
  - op: addmm
    check: sparse
    probe: sparse_csc
    message: malformed
    symptom: raises
    depends_on: cpu
    reason: for CSC matrices, returns indices that do not match its values
  - op: [moveaxis.int, movedim.int]
    check: sparse
    probe: sparse
    message: is_coalesced
    symptom: raises
    reason: marks a permuted sparse tensor as coalesced though it is out of order
  - op: [_sparse_csr_sum, _sparse_csr_prod]
    check: sparse
    probe: well_formed
    choice: dim
    size: [empty, one]
    symptom: raises
    reason: over both dimensions of a matrix that stores nothing, returns a malformed tensor
  - op: copy
    check: sparse
    probe: sparse_csr
    symptom: crash
    reason: crashes on a CSR tensor
  - op: imag
    check: sparse
    probe: hybrid
    symptom: overwrites
    reason: returns a hybrid tensor that `to_dense` writes past
