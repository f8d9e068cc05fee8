// Correctly rounded values, from a process that runs codegen/exact/serve.py.
#pragma once

#include "engine/cases/subject.h"

namespace optest {

struct ExactValues {
  at::Tensor values;  // float64 or complex128; NaN where there is none, or none was found
  at::Tensor scales;  // as in Truth
};

// Of the op's formula, for these arguments broadcast to a result that is like `like`.
ExactValues exact_values(const Subject& subject, const Values& arguments, const at::Tensor& like);

}  // namespace optest
