#include "engine/libtorch/cuda_memory.h"

#include <c10/core/Allocator.h>

#include <mutex>

#include "engine/libtorch/cuda.h"
#include "engine/libtorch/guarded_allocator.h"

namespace optest {
namespace {

// Every call to a GPU costs microseconds, and a probe makes dozens of tensors. So blocks are cut in
// order from a slab that was filled once, and one copy fetches all their guards.
constexpr size_t kSlabBytes = 1 << 20;
constexpr size_t kGuardBytes = 512;  // also libtorch's alignment
constexpr size_t kMostBytesBetweenGuards = 64 << 10;
constexpr size_t kMostUncheckedBytes = 256 << 20;

// It comes from libtorch's own allocator, and goes back when the last of its blocks is freed.
struct Slab {
  c10::DataPtr memory;
  size_t size;
  unsigned char fill;
  size_t used = kGuardBytes;

  char* at(size_t offset) const { return static_cast<char*>(memory.get()) + offset; }
};

struct Guard {
  std::shared_ptr<Slab> slab;
  size_t begin;
  size_t end;
};

class CudaMemory {
 public:
  void* allocate(size_t size) {
    if (size == 0) return nullptr;
    TORCH_CHECK(size <= kLargestBlock, kBlockRefused, size, " bytes");
    const std::lock_guard lock(mutex_);
    if (unchecked_bytes_ > kMostUncheckedBytes) check_guards();
    const size_t length = (size + kGuardBytes - 1) / kGuardBytes * kGuardBytes + kGuardBytes;
    const auto slab = slab_with_room(length);
    const size_t start = std::exchange(slab->used, slab->used + length);
    unchecked_.push_back({slab, start - kGuardBytes, start});
    unchecked_.push_back({slab, start + size, slab->used});
    unchecked_bytes_ += length;
    slab->used += kGuardBytes;  // guards are not shared, so an old overrun is not seen again
    live_[slab->at(start)] = slab;
    return slab->at(start);
  }

  void release(void* data) {
    const std::lock_guard lock(mutex_);
    live_.erase(data);
  }

  bool take_overrun() {
    const std::lock_guard lock(mutex_);
    check_guards();
    return std::exchange(overrun_, false);
  }

 private:
  std::shared_ptr<Slab> slab_with_room(size_t length) {
    const unsigned char fill = ZeroedMemory::in_force() ? 0 : kUnwrittenByte;
    auto& current = current_[fill];
    if (current && current->used + length <= current->size) return current;
    const size_t size = std::max(kSlabBytes, kGuardBytes + length);
    const auto slab = std::make_shared<Slab>(Slab{libtorchs_->allocate(size), size, fill});
    // Kernels on any stream may still be using this memory, and may be the next to.
    wait_();
    set_(slab->at(0), fill, size);
    wait_();
    if (size == kSlabBytes) current = slab;
    return slab;
  }

  // A failed copy is passed over: the device's error is reported by the call that caused it.
  void check_guards() {
    if (!unchecked_.empty()) wait_();
    for (auto first = unchecked_.begin(), last = first; first != unchecked_.end(); first = last) {
      last = std::adjacent_find(first, unchecked_.end(), [](const Guard& a, const Guard& b) {
        return a.slab != b.slab || b.begin - a.end > kMostBytesBetweenGuards;
      });
      if (last != unchecked_.end()) ++last;
      copy_.resize(last[-1].end - first->begin);
      if (fetch_(copy_.data(), first->slab->at(first->begin), copy_.size()) != 0) break;
      for (const Guard& guard : std::span(first, last)) {
        const auto* bytes = copy_.data() + (guard.begin - first->begin);
        overrun_ |= bytes[0] != guard.slab->fill ||
                    std::memcmp(bytes, bytes + 1, guard.end - guard.begin - 1) != 0;
      }
    }
    unchecked_.clear();
    unchecked_bytes_ = 0;
  }

  c10::Allocator* const libtorchs_ = c10::GetAllocator(c10::kCUDA);
  int (*const wait_)() = cuda_driver_function<>("cuCtxSynchronize");
  int (*const set_)(void*, unsigned char,
                    size_t) = cuda_driver_function<void*, unsigned char, size_t>("cuMemsetD8_v2");
  int (*const fetch_)(void*, void*,
                      size_t) = cuda_driver_function<void*, void*, size_t>("cuMemcpyDtoH_v2");

  std::mutex mutex_;
  std::map<unsigned char, std::shared_ptr<Slab>> current_;  // by fill
  std::unordered_map<void*, std::shared_ptr<Slab>> live_;
  std::vector<Guard> unchecked_;
  size_t unchecked_bytes_ = 0;
  std::vector<unsigned char> copy_;
  bool overrun_ = false;
};

CudaMemory* cuda_memory = nullptr;

}  // namespace

void install_guarded_cuda_allocator() {
  using namespace torch::cuda::CUDAPluggableAllocator;
  auto* in_use = &c10::cuda::CUDACachingAllocator::allocator;
  TORCH_CHECK(&createCustomAllocator && in_use,
              "this libtorch's CUDA allocator cannot be replaced");
  cuda_memory = new CudaMemory;
  const auto guarded = createCustomAllocator(
      [](size_t size, int, CUstream_st*) { return cuda_memory->allocate(size); },
      [](void* data, size_t, int, CUstream_st*) { cuda_memory->release(data); });
  // The change is refused while libtorch's own allocator, which the slabs need, is the one in use.
  in_use->store(guarded.get());
  changeCurrentAllocator(guarded);
}

bool take_cuda_overrun() { return cuda_memory && cuda_memory->take_overrun(); }

}  // namespace optest
