#include "harness/runtime/guarded_allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>

#include <algorithm>
#include <atomic>
#include <cstring>

namespace optest {
namespace {

// A block is its size, padded to keep libtorch's alignment, a guard, the data and another guard.
constexpr size_t kSizeBytes = 64;
constexpr size_t kFrontGuard = 192;
constexpr size_t kBackGuard = 2048;

std::atomic<bool> overrun = false;

bool is_intact(const unsigned char* guard, size_t length) {
  return guard[0] == kUnwrittenByte && std::memcmp(guard, guard + 1, length - 1) == 0;
}

void release_block(void* pointer) {
  if (!pointer) return;
  auto* data = static_cast<unsigned char*>(pointer);
  auto* block = data - kFrontGuard - kSizeBytes;
  size_t size;
  std::memcpy(&size, block, sizeof size);
  if (!is_intact(data - kFrontGuard, kFrontGuard) || !is_intact(data + size, kBackGuard)) {
    overrun = true;
  }
  c10::free_cpu(block);
}

struct GuardedAllocator final : c10::Allocator {
  c10::DataPtr allocate(size_t size) override {
    if (size == 0) return {nullptr, nullptr, release_block, c10::Device(c10::kCPU)};
    // A size computed from a bad argument must not take the machine's memory when it is filled.
    constexpr size_t kLargestBlock = size_t{16} << 30;
    TORCH_CHECK(size <= kLargestBlock, "refused to allocate ", size, " bytes");
    const size_t guarded = kFrontGuard + size + kBackGuard;
    auto* block = static_cast<unsigned char*>(c10::alloc_cpu(kSizeBytes + guarded));
    std::memcpy(block, &size, sizeof size);
    std::memset(block + kSizeBytes, kUnwrittenByte, guarded);
    void* data = block + kSizeBytes + kFrontGuard;
    return {data, data, release_block, c10::Device(c10::kCPU)};
  }

  c10::DeleterFnPtr raw_deleter() const override { return release_block; }

  void copy_data(void* to, const void* from, size_t count) const override {
    default_copy_data(to, from, count);
  }
};

}  // namespace

void install_guarded_allocator() { c10::SetCPUAllocator(new GuardedAllocator, /*priority=*/1); }

bool take_overrun() { return overrun.exchange(false); }

}  // namespace optest
