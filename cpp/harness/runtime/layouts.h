// The same values, laid out in memory in other ways.
#pragma once

#include "harness/runtime/values.h"

namespace optest {

enum class Layout {
  contiguous,
  transposed,
  gaps,
  offset,
  expanded,
  channels_last,
  conjugate,
  negative
};

const char* name_of(Layout layout);

// The tensor's values at these strides, with ones in the gaps.
at::Tensor restride(const at::Tensor& tensor, c10::IntArrayRef strides, int64_t offset);

// The tensor itself where the layout does not apply to it. `expanded` alone changes values: it
// repeats the first slice of the first dimension that is longer than 1.
at::Tensor lay_out(const at::Tensor& tensor, Layout layout);

// Whether the gaps of a restrided tensor still hold their ones. It overwrites the tensor.
bool gaps_survive(const at::Tensor& tensor);

}  // namespace optest
