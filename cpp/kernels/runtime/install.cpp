// Enters the kernels in Static Runtime's two registries, which are keyed by op name alone.
#include <torch/csrc/jit/runtime/static/ops.h>

#include <map>
#include <memory>
#include <string>
#include <variant>

#include "kernels/fast_path.h"
#include "kernels/file_holding.h"
#include "kernels/runtime/aliases.h"
#include "kernels/runtime/closures.h"
#include "kernels/runtime/guards.h"
#include "kernels/runtime/server.h"

namespace sr_kernels {
namespace {

using Kernel = std::variant<const StructuredKernel*, const OutKernel*, const NativeKernel*>;
using Overloads = std::map<std::string, Kernel>;

auto& registry(bool native) {
  return *(native ? torch::jit::SRNativeOperatorRegistry() : torch::jit::SROperatorRegistry());
}

// The overload that the dispatcher runs. TorchScript has ops of its own under ATen's names too,
// such as add.int.
const std::string* overload_of(const Node& node) {
  const torch::jit::Operator* op = node.maybeOperator();
  const bool is_dispatched =
      op && op->isC10Op() && op->schema().returns().size() == node.outputs().size();
  return is_dispatched ? &op->schema().overload_name() : nullptr;
}

struct Name final : Server {
  Overloads overloads;
  std::multimap<std::string, const FastKernel*> fast;  // by overload, the last resort first
  Guard* guard = nullptr;

  SROperator own_closure(Node& node, bool native) const override {
    const std::string* overload = overload_of(node);
    const auto [first, last] = fast.equal_range(overload                ? *overload
                                                : node.kind().is_aten() ? "none"
                                                                        : "");
    SROperator closure =
        general_closure(node, overload, first == last ? nullptr : first->second, native);
    for (auto entry = first; closure && entry != last; ++entry) {
      if (FastPath path = entry->second->make(node, *entry->second))
        closure = with_fast_path(std::move(path), std::move(closure), /*is_dispatched=*/overload);
    }
    return closure;
  }

 private:
  SROperator stock_closure(Node& node, bool native) const {
    return stock[native] ? stock[native]->Generate(&node) : nullptr;
  }

  SROperator general_closure(Node& node, const std::string* overload, const FastKernel* fast,
                             bool native) const {
    if (const auto found = overload ? overloads.find(*overload) : overloads.end();
        found != overloads.end()) {
      if (std::holds_alternative<const NativeKernel*>(found->second) != native) return nullptr;
      return std::visit([&](const auto* row) { return make_closure(*row, node); }, found->second);
    }
    if (overload && replaces_hand_written() &&
        (fast || stock_closure(node, false) || stock_closure(node, true))) {
      const bool is_managed = fast && fast->is_managed;
      if (is_managed == native) return nullptr;
      return is_managed ? make_managed_closure(node) : make_boxed_closure(node, {});
    }
    const SROperator closure = stock_closure(node, native);
    return closure && guard ? guard(closure, node) : closure;
  }
};

Treatment treatment_of(Node& node);

// Serves one name in one registry. Static Runtime asks the out registry first.
struct Functor final : Serving {
  Functor(std::shared_ptr<Server> name, bool native) : native(native) { server = std::move(name); }

  SROperator Generate(Node* node) override {
    Treatment treatment = treatment_of(*node);
    if (treatment.kind == Treatment::Kind::as_offered) return server->closure(*node, native);
    if (!native) return nullptr;
    // An out kernel allocates its results when it finds their slots empty, as a native one's are.
    if (treatment.kind == Treatment::Kind::unmanaged) return server->closure(*node, false);
    return make_boxed_closure(*node, std::move(treatment.managed_inputs));
  }

  bool native;
};

Offer offer_for(Node& node) {
  bool ours = false;
  for (const bool native : {false, true}) {
    const auto functor = registry(native).Create(node.kind().toQualString());
    const auto* own = dynamic_cast<const Serving*>(functor.get());
    ours = own != nullptr;
    if (functor && (own ? own->server->closure(node, native) : functor->Generate(&node))) {
      return {native ? Offer::Kind::native : Offer::Kind::out, ours};
    }
  }
  return {Offer::Kind::fallback, ours};
}

// Static Runtime asks node by node, so the answers for the last graph are kept.
Treatment treatment_of(Node& node) {
  thread_local std::weak_ptr<torch::jit::Graph> graph;
  thread_local Treatments treatments;
  if (graph.lock().get() != node.owningGraph()) {
    treatments = treat_aliases(*node.owningGraph(), offer_for);
    graph = node.owningGraph()->weak_from_this();
  }
  const auto found = treatments.find(&node);
  return found == treatments.end() ? Treatment() : found->second;
}

void enter(const std::string& key, std::shared_ptr<Server> name, bool native,
           c10::RegistryPriority priority) {
  const auto create = [name, native] { return std::make_unique<Functor>(name, native); };
  registry(native).Register(key, create, priority);
}

bool is_stock(const SROperatorFunctor& functor) {
  return file_holding(&typeid(functor)).find("libtorch_cpu.") != string_view::npos;
}

// If another library has claimed the name, the overloads that are added to it are never used.
std::shared_ptr<Name> take_name(const std::string& key) {
  auto name = std::make_shared<Name>();
  name->is_preferred = true;
  for (const bool native : {false, true}) {
    auto previous = registry(native).Create(key);
    if (const auto* ours = dynamic_cast<const Serving*>(previous.get())) {
      Server& earlier = *ours->server;
      if (!earlier.is_preferred) continue;
      // See Note [Two libraries].
      std::ranges::copy(earlier.stock, name->stock);
      if (replaces_hand_written()) earlier.successor = name;
      return name;
    }
    if (!previous) continue;
    if (!is_stock(*previous)) return name;
    name->stock[native] = std::move(previous);
  }
  for (const bool native : {false, true}) enter(key, name, native, c10::REGISTRY_PREFERRED);
  return name;
}

Name& name_of(const std::string& key) {
  static std::map<std::string, std::shared_ptr<Name>> names;
  std::shared_ptr<Name>& name = names[key];
  if (!name) name = take_name(key);
  return *name;
}

// Gives every op of the dispatcher, now and later, a functor that any other may replace.
struct EveryOp final : c10::OpRegistrationListener {
  void onOperatorRegistered(const c10::OperatorHandle& op) override {
    const std::string& key = op.operator_name().name;
    if (!registry(true).Has(key)) enter(key, no_kernels, true, c10::REGISTRY_FALLBACK);
  }
  void onOperatorDeregistered(const c10::OperatorHandle&) override {}

  std::shared_ptr<Name> no_kernels = std::make_shared<Name>();
};

// Nodes that have no kernel of ours may need a treatment or a guard.
const c10::RegistrationHandleRAII kListening = [] {
  for (const std::string& key : registry(false).Keys()) name_of(key);
  name_of("prim::ListConstruct").guard = name_of("prim::TupleConstruct").guard = guard_container;
  name_of("prim::VarStack").guard = name_of("aten::stack").guard = guard_stack;
  return c10::Dispatcher::singleton().addRegistrationListener(std::make_unique<EveryOp>());
}();

// Of "add.Tensor" or "prim::VarConcat".
std::pair<Name&, std::string> name_and_overload(const std::string& full) {
  const size_t dot = full.find('.');
  const std::string space = full.find("::") == std::string::npos ? "aten::" : "";
  return {name_of(space + full.substr(0, dot)),
          dot == std::string::npos ? "" : full.substr(dot + 1)};
}

template <typename Row>
void install(std::span<const Row> rows) {
  for (const Row& row : rows) {
    const auto [name, overload] = name_and_overload(row.name);
    name.overloads[overload] = &row;
  }
}

}  // namespace

[[gnu::weak]] bool replaces_hand_written() { return false; }

InstallFastPaths::InstallFastPaths(std::span<const FastKernel> kernels) {
  for (const FastKernel& kernel : kernels) {
    const auto [name, overload] = name_and_overload(kernel.name);
    name.fast.emplace(overload, &kernel);
  }
}

Install::Install(std::span<const StructuredKernel> kernels) { install(kernels); }
Install::Install(std::span<const OutKernel> kernels) { install(kernels); }
Install::Install(std::span<const NativeKernel> kernels) { install(kernels); }

}  // namespace sr_kernels
