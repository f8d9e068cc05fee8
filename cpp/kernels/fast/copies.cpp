// Copies of a tensor of any dtype.
#include <c10/util/strides.h>

#include <cstring>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {

FastPath clone(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* self = dense(node.Input(0));
    if (!self || !is_for_one_thread(self->numel())) return false;
    const MemoryFormat format =
        node.Input(1).isNone() ? MemoryFormat::Preserve : node.Input(1).toMemoryFormat();
    if (format == MemoryFormat::Preserve && self->is_non_overlapping_and_dense()) {
      const Tensor& copy =
          shape_slot(node.Output(0), self->sizes(), self->strides(), self->dtype());
      std::memcpy(copy.mutable_data_ptr(), self->data(), copy.nbytes());
      return true;
    }
    return format == MemoryFormat::Contiguous && self->dim() > 0 &&
           copy_contiguous(node, self, self->sizes());
  };
}

// Each dimension becomes two, of which the first has no stride.
FastPath repeat(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* self = dense(node.Input(0));
    Ints sizes = ints_of(node.Input(1)), pairs, strides;
    if (!self || sizes.empty() || std::ssize(sizes) < self->dim()) return false;
    int64_t total = self->numel(), dim = self->dim() - std::ssize(sizes);
    for (int64_t& size : sizes) {
      if (size <= 0 || size > kMostElements || (total *= size) > kMostElements) return false;
      pairs.append({size, dim < 0 ? 1 : self->sizes()[dim]});
      strides.append({0, dim < 0 ? 0 : self->strides()[dim]});
      size *= pairs.back();
      ++dim;
    }
    copy_strided(result_in(node.Output(0), sizes, self->dtype()),
                 c10::contiguous_strides(pairs).data(), self, pairs, strides.data());
    return true;
  };
}

}  // namespace sr_kernels::fast
