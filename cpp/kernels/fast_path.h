// A fast path stands before a node's kernel in libsr_all_kernels.so. It takes the usual calls on
// small dense tensors, and leaves all others to that kernel, invalid ones included.
#pragma once

#include <array>
#include <functional>

#include "kernels/kernel.h"

namespace torch::jit {
struct Node;
}

namespace sr_kernels {

using torch::jit::Node;

// It says whether it has set the node's results. If not, it has changed no input.
using FastPath = std::function<bool(ProcessedNode&)>;

struct FastKernel {
  const char* name;
  FastPath (*make)(const Node&, const FastKernel&);
  bool is_managed = false;  // where the op has no generated kernel to decide that

  // The rest is for elementwise ops.
  struct Operand {
    int input = -1;
    optional<float> otherwise = {};  // where there is no such input, or it is None
  };
  const char* loop = nullptr;
  std::array<Operand, 4> operands = {};
  bool is_in_place = false;
  int condition = -1;  // the input that must be this text or number
  const char* text = nullptr;
  optional<double> number = {};
};

using MakeFastPath = FastPath(const Node&, const FastKernel&);

// Constructing one installs them, as Install does.
struct InstallFastPaths {
  explicit InstallFastPaths(std::span<const FastKernel> kernels);
};

// Whether this is the library that replaces Static Runtime's hand-written kernels too.
bool replaces_hand_written();

}  // namespace sr_kernels
