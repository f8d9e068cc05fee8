// Puts a fast path before a closure, and gives an op that has no kernel one to stand behind it.
#include "kernels/runtime/closures.h"

namespace sr_kernels {

SROperator make_managed_closure(const torch::jit::Node& node) {
  return [facts = NodeFacts(node, Returns::managed)](ProcessedNode* running) {
    facts.dispatch(*running);
  };
}

SROperator with_fast_path(FastPath path, SROperator otherwise, bool is_dispatched) {
  return [=](ProcessedNode* running) {
    if ((is_dispatched && thread_intercepts_ops()) || !path(*running)) otherwise(running);
  };
}

}  // namespace sr_kernels
