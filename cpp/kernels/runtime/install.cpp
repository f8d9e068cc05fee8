// Enters the kernels in Static Runtime's two registries, which are keyed by op name alone.
#include <torch/csrc/jit/runtime/static/ops.h>

#include <map>
#include <memory>
#include <string>
#include <variant>

#include "kernels/file_holding.h"
#include "kernels/runtime/closures.h"

namespace sr_kernels {
namespace {

using torch::jit::SROperatorFunctor;
using Kernel = std::variant<const StructuredKernel*, const OutKernel*, const NativeKernel*>;
using Overloads = std::map<std::string, Kernel>;

auto& registry(bool native) {
  return *(native ? torch::jit::SRNativeOperatorRegistry() : torch::jit::SROperatorRegistry());
}

// Serves one name in one registry, and hands the overloads that are not ours to its predecessor.
class Functor final : public SROperatorFunctor {
 public:
  Functor(std::shared_ptr<const Overloads> overloads, bool native,
          std::shared_ptr<SROperatorFunctor> previous)
      : overloads_(std::move(overloads)), native_(native), previous_(std::move(previous)) {}

  SROperator Generate(torch::jit::Node* node) override {
    const Kernel* kernel = find(*node);
    if (!kernel) return previous_ ? previous_->Generate(node) : nullptr;
    if (std::holds_alternative<const NativeKernel*>(*kernel) != native_) return nullptr;
    return std::visit([node](const auto* row) { return make_closure(*row, *node); }, *kernel);
  }

 private:
  const Kernel* find(const torch::jit::Node& node) const {
    // TorchScript has ops of its own under ATen's names, such as add.int.
    const torch::jit::Operator* op = node.maybeOperator();
    if (!op || !op->isC10Op() || op->schema().returns().size() != node.outputs().size()) {
      return nullptr;
    }
    const auto found = overloads_->find(op->schema().overload_name());
    return found == overloads_->end() ? nullptr : &found->second;
  }

  std::shared_ptr<const Overloads> overloads_;
  bool native_;
  std::shared_ptr<SROperatorFunctor> previous_;
};

bool is_stock(const SROperatorFunctor& functor) {
  return file_holding(&typeid(functor)).find("libtorch_cpu.") != string_view::npos;
}

// The overloads of ours under one name. If another library has claimed it, they are never used.
std::shared_ptr<Overloads> take_name(const std::string& name) {
  auto overloads = std::make_shared<Overloads>();
  const std::shared_ptr<SROperatorFunctor> previous[] = {registry(false).Create(name),
                                                         registry(true).Create(name)};
  for (const auto& functor : previous) {
    if (functor && !is_stock(*functor)) return overloads;
  }
  for (const bool native : {false, true}) {
    const auto create = [overloads, native, stock = previous[native]] {
      return std::make_unique<Functor>(overloads, native, stock);
    };
    registry(native).Register(name, create, c10::REGISTRY_PREFERRED);
  }
  return overloads;
}

Overloads& overloads_of(const std::string& name) {
  static std::map<std::string, std::shared_ptr<Overloads>> names;
  std::shared_ptr<Overloads>& overloads = names[name];
  if (!overloads) overloads = take_name(name);
  return *overloads;
}

template <typename Row>
void install(std::span<const Row> rows) {
  for (const Row& row : rows) {
    const std::string full = row.name;
    const size_t dot = full.find('.');
    const std::string overload = dot == std::string::npos ? "" : full.substr(dot + 1);
    overloads_of("aten::" + full.substr(0, dot))[overload] = &row;
  }
}

}  // namespace

Install::Install(std::span<const StructuredKernel> kernels) { install(kernels); }
Install::Install(std::span<const OutKernel> kernels) { install(kernels); }
Install::Install(std::span<const NativeKernel> kernels) { install(kernels); }

}  // namespace sr_kernels
