#include "engine/libtorch/guarded_allocator.h"

#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

#include "engine/libtorch/cuda_memory.h"
#include "engine/libtorch/mappings.h"

namespace optest {
namespace {

constexpr size_t kFrontGuard = 192;
constexpr size_t kBackGuard = 2048;
constexpr size_t kLeastMappedBlock = 32 << 20;
constexpr size_t kChecked = SIZE_MAX;

// Each has a period of two bytes, and but for the first reads as NaN in every width. Blocks take
// them in turn, so that a kernel which copies one block's guard into another's is seen.
constexpr size_t kPatterns = 16;
const unsigned char* guard_pattern(size_t index) {
  static const auto patterns = [] {
    std::array<std::array<unsigned char, kBackGuard>, kPatterns> all{};
    for (size_t i = 1; i < kPatterns; ++i) {
      for (size_t at = 0; at < kBackGuard; ++at) all[i][at] = at % 2 ? 0xff : 0xef + i;
    }
    return all;
  }();
  return patterns[index].data();
}

// In memory it is followed by a guard, the data and another guard.
struct alignas(64) Block {
  size_t size;
  const unsigned char* pattern;
  size_t position;  // among the unchecked blocks

  unsigned char* front() { return reinterpret_cast<unsigned char*>(this + 1); }
  unsigned char* data() { return front() + kFrontGuard; }
  static Block* of(void* data) {
    return reinterpret_cast<Block*>(static_cast<unsigned char*>(data) - kFrontGuard) - 1;
  }

  void write_guards() {
    std::memcpy(front(), pattern, kFrontGuard);
    std::memcpy(data() + size, pattern, kBackGuard);
  }
  bool is_intact() {
    return std::memcmp(front(), pattern, kFrontGuard) == 0 &&
           std::memcmp(data() + size, pattern, kBackGuard) == 0;
  }
};

// Aligned allocations are malloc's slowest, so small blocks are kept for reuse, by their size.
constexpr size_t kSizeStep = 512;
constexpr size_t kKeptSizes = 32;

struct Blocks {
  std::array<std::vector<void*>, kKeptSizes> unused;
  std::mutex mutex;
  std::vector<Block*> unchecked;
  std::unordered_map<void*, std::shared_ptr<char>> fenced;
  bool fences = false;
  size_t made = 0;
  size_t live_bytes = 0;
  bool overrun = false;
};
Blocks& blocks = *new Blocks;  // never destroyed: libraries free their tensors at exit
std::atomic<bool> zeroed = false;
std::atomic<size_t> largest_block = kLargestBlock;
std::atomic<size_t> most_live_bytes = SIZE_MAX;

void release_block(void* data) {
  if (!data) return;
  Block* block = Block::of(data);
  const std::lock_guard lock(blocks.mutex);
  blocks.live_bytes -= block->size;
  blocks.overrun |= !block->is_intact();
  if (block->position != kChecked) {
    blocks.unchecked.at(block->position) = blocks.unchecked.back();
    blocks.unchecked.back()->position = block->position;
    blocks.unchecked.pop_back();
  }
  if (!blocks.fenced.empty() && blocks.fenced.erase(block)) return;
  const size_t steps = block->size / kSizeStep;
  steps < kKeptSizes ? blocks.unused[steps].push_back(block) : c10::free_cpu(block);
}

void* memory_for(size_t size) {
  if (blocks.fences) {
    const auto memory =
        fenced_memory(sizeof(Block) + kFrontGuard + size + kBackGuard, /*at_start=*/true);
    return blocks.fenced.emplace(memory.get(), memory).first->first;
  }
  const size_t steps = size / kSizeStep;
  if (steps >= kKeptSizes || blocks.unused[steps].empty()) {
    void* memory =
        c10::alloc_cpu(sizeof(Block) + kFrontGuard + (steps + 1) * kSizeStep + kBackGuard);
    // Faults on small pages would be most of the cost of such a case.
    const auto page = reinterpret_cast<uintptr_t>(memory) / 4096 * 4096;
    if (size >= kLeastMappedBlock) madvise(reinterpret_cast<void*>(page), size, MADV_HUGEPAGE);
    return memory;
  }
  void* memory = blocks.unused[steps].back();
  blocks.unused[steps].pop_back();
  return memory;
}

struct GuardedAllocator final : c10::Allocator {
  c10::DataPtr allocate(size_t size) override {
    if (size == 0) return {nullptr, nullptr, release_block, c10::Device(c10::kCPU)};
    // A size computed from a bad argument must not take the machine's memory when it is filled.
    const std::lock_guard lock(blocks.mutex);
    TORCH_CHECK(size <= largest_block && blocks.live_bytes + size <= most_live_bytes, kBlockRefused,
                size, " bytes");
    auto* block = static_cast<Block*>(memory_for(size));
    blocks.live_bytes += size;
    std::memset(block->data(), zeroed ? 0 : kUnwrittenByte, size);
    *block = {size, guard_pattern(zeroed ? 0 : 1 + blocks.made++ % (kPatterns - 1)),
              blocks.unchecked.size()};
    block->write_guards();
    blocks.unchecked.push_back(block);
    return {block->data(), block->data(), release_block, c10::Device(c10::kCPU)};
  }

  c10::DeleterFnPtr raw_deleter() const override { return release_block; }

  void copy_data(void* to, const void* from, size_t count) const override {
    default_copy_data(to, from, count);
  }
};

}  // namespace

void install_guarded_allocator() {
  // Memory that went back to the system would cost a fault for each page of the next large case.
  mallopt(M_MMAP_THRESHOLD, kLeastMappedBlock);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  c10::SetCPUAllocator(new GuardedAllocator, /*priority=*/1);
}

void limit_blocks_to(size_t bytes) { largest_block = bytes; }

void limit_all_blocks_to(size_t bytes) { most_live_bytes = bytes; }

void fence_blocks(bool wanted) { blocks.fences = wanted; }

bool take_overrun() {
  const bool on_device = take_cuda_overrun();
  const std::lock_guard lock(blocks.mutex);
  for (Block* block : blocks.unchecked) {
    block->position = kChecked;
    if (block->is_intact()) continue;
    blocks.overrun = true;
    block->write_guards();  // so that a later call is not blamed when the block is freed
  }
  blocks.unchecked.clear();
  blocks.made = 0;  // so that a call meets the same guards whatever ran before it
  return std::exchange(blocks.overrun, false) || on_device;
}

ZeroedMemory::ZeroedMemory(bool wanted) : before_(zeroed.exchange(wanted)) {}
ZeroedMemory::~ZeroedMemory() { zeroed = before_; }
bool ZeroedMemory::in_force() { return zeroed; }

}  // namespace optest
