// Some structured ops spend most of impl() on setting up, which no kept meta() saves. On small
// contiguous inputs a loop of a few lines gives the same bits, and a plan runs that instead.
#pragma once

#include <memory>

#include "kernels/structured.h"

namespace sr_kernels {

class Shortcut {
 public:
  virtual ~Shortcut() = default;

  // Computes the op's outputs from its first argument. False if these elements need impl().
  virtual bool run(const Tensor& input, const Structured& op) const = 0;
};

// Each takes an op whose meta() has run, and gives null where its signature allows no shortcut.
std::unique_ptr<Shortcut> plan_reduction(const StructuredKernel& kernel, const Structured& op,
                                         const ProcessedNode& node);
std::unique_ptr<Shortcut> plan_rearrangement(const StructuredKernel& kernel, Structured& op,
                                             const ProcessedNode& node);

}  // namespace sr_kernels
