// The closure that Static Runtime calls for a node, for each kind of kernel.
#pragma once

#include "kernels/fast_path.h"
#include "kernels/runtime/node_facts.h"
#include "kernels/structured.h"

namespace sr_kernels {

using torch::jit::SROperator;

SROperator make_closure(const StructuredKernel& kernel, const torch::jit::Node& node);
SROperator make_closure(const OutKernel& kernel, const torch::jit::Node& node);
SROperator make_closure(const NativeKernel& kernel, const torch::jit::Node& node);
// For any op of the dispatcher. A result that lies in one of `managed_inputs` is copied.
SROperator make_boxed_closure(const torch::jit::Node& node, std::vector<uint32_t> managed_inputs);
// The same, but its results are the planner's.
SROperator make_managed_closure(const torch::jit::Node& node);
// An op of the dispatcher takes no fast path under autocast or a dispatch mode.
SROperator with_fast_path(FastPath path, SROperator otherwise, bool is_dispatched);

}  // namespace sr_kernels
