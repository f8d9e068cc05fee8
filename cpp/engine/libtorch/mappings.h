// Tensors in mappings of their own, which cost only the pages that are touched.
#pragma once

#include "engine/libtorch/values.h"

namespace optest {

// The same values, with `stride` along `dim`. The rest of each page in use reads as NaN. Throws if
// the system refuses the mapping.
at::Tensor with_far_stride(const at::Tensor& tensor, int64_t dim, int64_t stride);
std::vector<int64_t> far_strides(const at::Tensor& tensor, int64_t dim, int64_t stride);

// Memory that starts, or else ends, beside pages that cannot be touched.
std::shared_ptr<char> fenced_memory(size_t bytes, bool at_start);
// A copy in such memory.
at::Tensor fenced(const at::Tensor& tensor, bool at_start);

}  // namespace optest
