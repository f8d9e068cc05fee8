#include "engine/libtorch/mappings.h"

#include <ATen/ops/from_blob.h>
#include <c10/util/strides.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/libtorch/copies.h"
#include "engine/libtorch/guarded_allocator.h"

namespace optest {
namespace {

constexpr size_t kFenceBytes = 64 << 20;

size_t in_whole_pages(size_t bytes) {
  static const size_t page = sysconf(_SC_PAGESIZE);
  return (bytes + page - 1) / page * page;
}

std::shared_ptr<char> mapping_of(size_t bytes, int protection) {
  void* start =
      mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  TORCH_CHECK(start != MAP_FAILED, "the system refuses a mapping of ", bytes >> 30, " GiB");
  return {static_cast<char*>(start), [bytes](char* its) { munmap(its, bytes); }};
}

}  // namespace

std::vector<int64_t> far_strides(const at::Tensor& tensor, int64_t dim, int64_t stride) {
  auto sizes = tensor.sizes().vec();
  sizes[dim] = 1;
  auto strides = c10::contiguous_strides(sizes);
  strides[dim] = stride;
  return {strides.begin(), strides.end()};
}

at::Tensor with_far_stride(const at::Tensor& tensor, int64_t dim, int64_t stride) {
  const size_t slice = tensor.nbytes() / tensor.size(dim), step = stride * tensor.element_size();
  const size_t bytes = in_whole_pages((tensor.size(dim) - 1) * step + slice);
  const auto mapping = mapping_of(bytes, PROT_READ | PROT_WRITE);
  madvise(mapping.get(), bytes, MADV_NOHUGEPAGE);
  for (int64_t i = 0; i < tensor.size(dim); ++i) {
    const size_t first = in_whole_pages(i * step + 1) - in_whole_pages(1);
    std::memset(mapping.get() + first, kUnwrittenByte, in_whole_pages(i * step + slice) - first);
  }
  const auto far = at::from_blob(
      mapping.get(), tensor.sizes(), far_strides(tensor, dim, stride), [mapping](void*) {},
      tensor.options());
  copy_elements(far, tensor);
  return far;
}

std::shared_ptr<char> fenced_memory(size_t bytes, bool at_start) {
  const size_t room = in_whole_pages(bytes);
  const auto mapping = mapping_of(room + 2 * kFenceBytes, PROT_NONE);
  mprotect(mapping.get() + kFenceBytes, room, PROT_READ | PROT_WRITE);
  return {mapping, mapping.get() + kFenceBytes + (at_start ? 0 : room - bytes)};
}

at::Tensor fenced(const at::Tensor& tensor, bool at_start) {
  if (!is_dense(tensor) || is_wrapped_number(tensor)) return tensor;
  const size_t bytes = tensor.storage().nbytes();
  if (bytes == 0) return copy_to(tensor, c10::kCPU);
  const auto mapping = fenced_memory(bytes, at_start);
  char* data = mapping.get();
  std::memcpy(data, tensor.storage().data(), bytes);
  const int64_t length = bytes / tensor.element_size();
  return at::from_blob(
             data, {length}, [mapping](void*) {}, tensor.options())
      .as_strided(tensor.sizes(), tensor.strides(), tensor.storage_offset());
}

}  // namespace optest
