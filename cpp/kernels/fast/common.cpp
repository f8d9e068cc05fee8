#include "kernels/fast/common.h"

#include <ATen/Version.h>
#include <c10/util/strides.h>

#include <cmath>
#include <cstring>

namespace sr_kernels {

bool replaces_hand_written() { return true; }

namespace fast {
namespace {

struct Blocks {
  std::vector<std::vector<float>> all;
  size_t in_use = 0;
};
thread_local Blocks blocks;

template <size_t bytes>
void copy_dimensions(char* to, const int64_t* to_strides, const char* from,
                     const int64_t* from_strides, IntArrayRef sizes) {
  const int64_t count = sizes[0], to_step = *to_strides * bytes, from_step = *from_strides * bytes;
  if (sizes.size() > 1) {
    for (int64_t at = 0; at < count; ++at)
      copy_dimensions<bytes>(to + at * to_step, to_strides + 1, from + at * from_step,
                             from_strides + 1, sizes.slice(1));
  } else if (to_step == bytes && from_step == bytes) {
    std::memcpy(to, from, count * bytes);
  } else {
    for (int64_t at = 0; at < count; ++at)
      std::memcpy(to + at * to_step, from + at * from_step, bytes);
  }
}

}  // namespace

const Loops& loops() {
#ifdef __x86_64__
  static const Loops& chosen = at::get_cpu_capability() == "AVX512" ? avx512_loops()
                               : at::get_cpu_capability() == "AVX2" ? avx2_loops()
                                                                    : portable_loops();
  return chosen;
#else
  return portable_loops();
#endif
}

void copy_strided(void* to, const int64_t* strides, Impl* from) {
  copy_strided(to, strides, from, from->sizes(), from->strides().data());
}

void copy_strided(void* to, const int64_t* strides, Impl* from, IntArrayRef sizes,
                  const int64_t* from_strides) {
  const size_t size = from->itemsize();
  const auto copy = size == 4   ? copy_dimensions<4>
                    : size == 8 ? copy_dimensions<8>
                    : size == 2 ? copy_dimensions<2>
                    : size == 1 ? copy_dimensions<1>
                                : copy_dimensions<16>;
  copy(static_cast<char*>(to), strides, elements<char>(from), from_strides, sizes);
}

Tensor view_of(Impl* self, IntArrayRef sizes, IntArrayRef strides, int64_t offset) {
  auto view = c10::make_intrusive<c10::TensorImpl>(
      c10::TensorImpl::VIEW, c10::Storage(self->unsafe_storage()), self->key_set(), self->dtype());
  view->set_sizes_and_strides(sizes, strides, offset);
  if (self->version_counter().enabled()) view->set_version_counter(self->version_counter());
  return Tensor(std::move(view));
}

bool copy_contiguous(ProcessedNode& node, Impl* self, IntArrayRef sizes) {
  if (self->numel() > kMostElements) return false;
  copy_strided(result_in(node.Output(0), sizes, self->dtype()),
               c10::contiguous_strides(self->sizes()).data(), self);
  return true;
}

bool has_nonfinite(const float* values, int64_t count) {
  float total;
  loops().sum(1, count, 1, values, &total);
  return !std::isfinite(total);
}

Scratch::Scratch(int64_t floats) {
  constexpr size_t kCacheLine = 64;
  Blocks& own = blocks;
  if (own.in_use == own.all.size()) own.all.emplace_back();
  std::vector<float>& block = own.all[own.in_use];
  if (block.size() < floats + kCacheLine) block.resize(floats + kCacheLine);
  ++own.in_use;
  data_ = block.data() + -reinterpret_cast<uintptr_t>(block.data()) % kCacheLine / sizeof(float);
}

Scratch::~Scratch() { --blocks.in_use; }

}  // namespace fast
}  // namespace sr_kernels
