// Decides whether the elements of one result are close enough.
#pragma once

#include "engine/comparison/compare.h"

namespace optest {

// " at [1, 2] is 3.0, expected 4.0", of contiguous tensors.
Mismatch wrong_element(const at::Tensor& actual, const at::Tensor& expected, int64_t flat_index);

// Both are contiguous CPU tensors of one shape. The message goes on from the result's name.
Difference compare_elements(const Comparison& how, const at::Tensor& actual,
                            const at::Tensor& expected, const Leeway& leeway);

}  // namespace optest
