#include "engine/derivatives/modes.h"

#include <ATen/functorch/DynamicLayer.h>
#include <ATen/functorch/TensorWrapper.h>
#include <ATen/ops/_make_dual.h>
#include <ATen/ops/_unpack_dual.h>
#include <ATen/ops/zeros.h>
#include <torch/csrc/autograd/engine.h>

#include "engine/libtorch/loaded.h"

namespace optest {
namespace {

namespace autograd = torch::autograd;

at::Tensor or_zeros(const at::Tensor& derivative, const at::Tensor& like) {
  return derivative.defined() ? derivative
                              : at::zeros(like.sizes(), like.options().requires_grad(false));
}

// One of torch.func's transforms, which nest by wrapping tensors.
class Layer {
 public:
  Layer(at::functorch::TransformType type, bool is_wanted) {
    if (is_wanted)
      level_ = at::functorch::initAndPushDynamicLayer(type, std::nullopt, std::nullopt, true, true);
  }
  ~Layer() {
    if (level_) at::functorch::popDynamicLayerAndDeleteMetadata();
  }

  at::Tensor wrapped(const at::Tensor& tensor) const {
    return level_ ? at::functorch::makeTensorWrapper(tensor, *level_) : tensor;
  }
  at::Tensor unwrapped(const at::Tensor& tensor) const {
    const auto* wrapper = level_ ? at::functorch::maybeGetTensorWrapper(tensor) : nullptr;
    return wrapper && wrapper->level() == level_ ? wrapper->value() : tensor;
  }

 private:
  std::optional<int64_t> level_;
};

// libtorch has one level of forward mode, which nested layers share.
class ForwardLevel {
 public:
  ForwardLevel() {
    if (depth_++ == 0) autograd::ForwardADLevel::get_next_idx();
  }
  ~ForwardLevel() {
    if (--depth_ == 0) autograd::ForwardADLevel::release_idx(0);
  }

 private:
  static inline int depth_ = 0;
};

}  // namespace

WithAutograd::WithAutograd() {
  c10::AutogradState::get_tls_state().set_multithreading_enabled(false);  // `left` restores it
}

Tensors gradients_of(const Tensors& results, const Tensors& inputs, const Tensors& incoming,
                     bool differentiable) {
  autograd::edge_list roots, wanted;
  Tensors given;
  for (size_t i = 0; i < results.size(); ++i) {
    if (!results[i].requires_grad() || !incoming[i].defined()) continue;
    roots.push_back(autograd::impl::gradient_edge(results[i]));
    given.push_back(incoming[i]);
  }
  if (roots.empty()) return Tensors(inputs.size());
  for (const auto& input : inputs) wanted.push_back(autograd::impl::gradient_edge(input));
  // Python's engine, which is the default inside Python, refuses a caller that holds its lock.
  return autograd::Engine::get_base_engine().execute(roots, given, differentiable, differentiable,
                                                     /*accumulate_grad=*/false, wanted);
}

Mapping pullback(Mapping function, size_t count, bool differentiable, bool nested) {
  return [=](const Tensors& all) {
    const Layer layer(at::functorch::TransformType::Grad, nested);
    Tensors inputs(all.begin(), all.begin() + count);
    for (auto& input : inputs) {
      input = layer.wrapped(input);
      if (!input.requires_grad()) input = (nested ? input : input.alias()).set_requires_grad(true);
    }
    Tensors gradients =
        gradients_of(function(inputs), inputs, {all.begin() + count, all.end()}, differentiable);
    for (size_t i = 0; i < count; ++i) {
      gradients[i] = or_zeros(gradients[i], inputs[i]);
      if (gradients[i].layout() != at::kStrided) gradients[i] = gradients[i].to_dense();
      gradients[i] = layer.unwrapped(gradients[i]);
    }
    return gradients;
  };
}

Mapping pushforward(Mapping function, Tensors directions, bool nested) {
  return [=](Tensors inputs) {
    const ForwardLevel level;
    const Layer layer(at::functorch::TransformType::Jvp, nested);
    for (size_t i = 0; i < inputs.size(); ++i) {
      // An op in place writes to the tangent too.
      inputs[i] = at::_make_dual(inputs[i], directions[i].clone(), 0);
    }
    Tensors tangents;
    for (const auto& result : function(inputs)) {
      tangents.push_back(
          layer.unwrapped(or_zeros(std::get<1>(at::_unpack_dual(result, 0)), result)));
    }
    return tangents;
  };
}

Authors authors_of(const Tensors& results) {
  Authors authors;
  std::vector<const autograd::Node*> open;
  std::unordered_set<const autograd::Node*> seen = {nullptr};
  for (const auto& result : results) open.push_back(result.grad_fn().get());
  while (!open.empty()) {
    const autograd::Node* node = open.back();
    open.pop_back();
    if (!seen.insert(node).second) continue;
    const std::string name = node->name();
    authors.user |= owner_of(&typeid(*node)) != Kernel::stock;
    authors.custom_op |= name.starts_with("GeneratedBackwardFor");
    authors.nobody |= name.ends_with("WarnNotImplemented");
    for (const auto& edge : node->next_edges()) open.push_back(edge.function.get());
  }
  return authors;
}

}  // namespace optest
