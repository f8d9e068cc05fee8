// What two copies of this code know of each other.
//
// Note [Two libraries]
// A registry takes one preferred entry for a name, and a second one ends the process. So where
// libsr_kernels.so has a name already, libsr_all_kernels.so becomes the successor of its entry.
// These types have the same names in both, which is how dynamic_cast tells them.
#pragma once

#include <torch/csrc/jit/runtime/static/ops.h>

namespace sr_kernels {

using torch::jit::SROperatorFunctor;

// What can run the ops of one name.
struct Server {
  virtual ~Server() = default;
  virtual torch::jit::SROperator own_closure(torch::jit::Node& node, bool native) const = 0;

  torch::jit::SROperator closure(torch::jit::Node& node, bool native) const {
    return (successor ? *successor : *this).own_closure(node, native);
  }

  std::shared_ptr<SROperatorFunctor> stock[2];  // out and native: the functors that had the name
  std::shared_ptr<const Server> successor;
  bool is_preferred = false;  // or else any other entry may replace it
};

// An entry of a registry.
struct Serving : SROperatorFunctor {
  std::shared_ptr<Server> server;
};

}  // namespace sr_kernels
