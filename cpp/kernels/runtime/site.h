// One node of a graph, as its kernel sees it. Every runtime and thread shares it, so it is
// constant.
#pragma once

#include <torch/csrc/jit/runtime/static/impl.h>

#include <vector>

#include "kernels/kernel.h"
#include "kernels/runtime/slots.h"

namespace sr_kernels {

// Note [State per runtime]
// A closure serves every runtime of a module, and a ProcessedNode has no room for a kernel's data.
// But the tensor in a managed slot belongs to one runtime and lives as long as it does, so the
// state hangs on that tensor. A slot that is empty when its node runs may be handed to the caller,
// so it gets none.
struct State : c10::BackendMeta {
  // A view or a detached copy of the tensor must not inherit the state.
  c10::intrusive_ptr<c10::BackendMeta> clone(
      const c10::intrusive_ptr<c10::BackendMeta>&) const override {
    return {};
  }
};

class Site {
 public:
  Site(const torch::jit::Node& node, Returns returns, bool planned);

  // Whether the dispatcher would go straight to the CPU kernel. Where it would not, a kernel calls
  // dispatch(), which is right for sparse, quantized, conjugated and device tensors.
  bool is_plain(const ProcessedNode& node) const;
  void dispatch(ProcessedNode& node) const;

  void call(Functional functional, ProcessedNode& node) const {
    Results results(*this, node);
    functional(Arguments(node), results);
  }

  void store(ProcessedNode& node, uint32_t at, Tensor&& result) const;

  // Null on a runtime's first run, and where every result is a graph output.
  template <typename T>
  T* state(ProcessedNode& node) const {
    for (uint32_t at = 0; at < managed_.size(); ++at) {
      if (c10::TensorImpl* held = reusable(node.Output(at))) {
        if (!held->get_backend_meta()) held->set_backend_meta(c10::make_intrusive<T>());
        return static_cast<T*>(held->get_backend_meta());
      }
    }
    return nullptr;
  }

  // The inputs that may differ from one run to the next.
  const std::vector<uint32_t>& variable_inputs() const { return variable_inputs_; }

 private:
  const torch::jit::Node& node_;
  mutable torch::jit::Operation operation_;  // stateless, but its operator() is not const
  Returns returns_;
  std::vector<uint32_t> tensor_inputs_;  // tensors, optional tensors and lists of them
  std::vector<uint32_t> variable_inputs_;
  std::vector<bool> managed_;  // for each output, whether the memory planner may take its storage
};

}  // namespace sr_kernels
