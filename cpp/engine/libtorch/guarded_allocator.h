// Memory in which faults are visible and repeatable. It is filled with a pattern that reads as NaN
// or -1, and has guard zones that absorb and record short overruns.
#pragma once

#include <cstddef>

namespace optest {

constexpr unsigned char kUnwrittenByte = 0xff;
constexpr const char* kBlockRefused = "refused to allocate ";
constexpr size_t kLargestBlock = size_t{16} << 30;

// For the CPU. runtime/cuda_memory.h has the same for CUDA.
void install_guarded_allocator();

// A larger one is refused with an error. It is kLargestBlock at first.
void limit_blocks_to(size_t bytes);
// So is one that would take all that are alive past this. There is no such limit at first.
void limit_all_blocks_to(size_t bytes);

// A write far from a fenced block crashes at once, and so spoils no later call.
void fence_blocks(bool wanted);

// Whether memory beside a block was written, of the blocks made or freed since the last call.
bool take_overrun();

// While one that is `wanted` lives, new memory and its guards hold zeros. A kernel that is its own
// reference so gives two answers, if it leaves an element unwritten or reads past an input.
class ZeroedMemory {
 public:
  explicit ZeroedMemory(bool wanted);
  ~ZeroedMemory();
  ZeroedMemory(const ZeroedMemory&) = delete;

  static bool in_force();

 private:
  bool before_;
};

}  // namespace optest
