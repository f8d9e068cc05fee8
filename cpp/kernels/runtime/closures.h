// The closure that Static Runtime calls for a node, for each kind of kernel.
#pragma once

#include "kernels/runtime/site.h"
#include "kernels/structured.h"

namespace sr_kernels {

using torch::jit::SROperator;

SROperator make_closure(const StructuredKernel& kernel, const torch::jit::Node& node);
SROperator make_closure(const OutKernel& kernel, const torch::jit::Node& node);
SROperator make_closure(const NativeKernel& kernel, const torch::jit::Node& node);

}  // namespace sr_kernels
