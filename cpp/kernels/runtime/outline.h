// A node's inputs as two hashes, which is enough where the op itself checks what it is given.
#pragma once

#include "kernels/runtime/read_inputs.h"

namespace sr_kernels {

C10_ALWAYS_INLINE void mix(uint64_t& hash, uint64_t word) {
  hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
}

C10_NOINLINE inline uint64_t unusual_stride_order(const c10::TensorImpl& tensor) {
  const at::IntArrayRef strides = tensor.strides();
  uint64_t order = 1 + tensor.is_non_overlapping_and_dense();
  for (const int64_t stride : strides) {
    const auto smaller = std::ranges::count_if(strides, [=](int64_t s) { return s < stride; });
    mix(order, smaller << 2 | std::min<int64_t>(stride, 2));
  }
  return order;
}

// Equal for tensors of one rank whose dimensions lie in memory in the same order, and zero for the
// strides of a new tensor. Dimensions of size one count too.
C10_ALWAYS_INLINE uint64_t stride_order(const c10::TensorImpl& tensor) {
  constexpr uint64_t kChannelsLast = 0xc1a5c1a5c1a5c1a5;
  if (tensor.is_strides_like_channels_last() && tensor.is_contiguous(MemoryFormat::ChannelsLast)) {
    return kChannelsLast;
  }
  const at::IntArrayRef sizes = tensor.sizes();
  const int64_t* strides = tensor.strides().data();
  uint64_t usual = 1, unusual = 0;
  for (size_t dim = sizes.size(); dim-- > 0; usual *= sizes[dim]) unusual |= strides[dim] ^ usual;
  return unusual ? unusual_stride_order(tensor) : 0;
}

struct Outline {
  // Dtypes, ranks, which sizes are 0 or 1, the order of strides, and the flags and modes.
  uint64_t kind = 0;
  // The rest: sizes, strides, and the arguments that are amounts.
  uint64_t sizes = 0;
  bool plain = true;

  C10_ALWAYS_INLINE void word(int64_t value) { mix(kind, value); }
  C10_ALWAYS_INLINE void amount(int64_t value) { mix(sizes, value); }

  C10_ALWAYS_INLINE void shape(const c10::TensorImpl& tensor, at::IntArrayRef lengths) {
    uint64_t short_ones = 0;
    for (const int64_t length : lengths) {
      short_ones = 3 * short_ones + std::max<int64_t>(2 - length, 0);
      amount(length);
    }
    if (short_ones == 0 && tensor.is_contiguous()) [[likely]]
      return;
    word(short_ones ^ stride_order(tensor));
    for (const int64_t stride : tensor.strides()) amount(stride);
  }
};

}  // namespace sr_kernels
