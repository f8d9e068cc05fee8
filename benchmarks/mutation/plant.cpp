// A library for --load that plants the faults named in the environment variable MUTANTS, one a
// line:
//   SITE OVERLOAD FAULT [ARGUMENT]
// SITE is static_runtime, or the dispatch key CPU, Meta or PrivateUse1.
#include <c10/util/ScopeExit.h>
#include <torch/csrc/jit/runtime/static/ops.h>
#include <torch/library.h>

#include <sstream>

#include "contract_faults.h"
#include "input_faults.h"
#include "state_faults.h"

namespace mutation {
namespace {

struct Mutant {
  c10::OperatorHandle op;
  std::string fault;
  std::string parameter;
};

// Ops that a planted op calls are left sound, so that each mutant is judged on its own fault.
thread_local bool inside_mutant = false;

Values call_with_fault(const Mutant& mutant, Call call) {
  static const Faults faults = [] {
    Faults all = {{"none", &Call::run}};
    for (auto kind :
         {value_faults(), dtype_faults(), layout_faults(), size_faults(), argument_faults(),
          memory_faults(), store_faults(), meta_faults(), state_faults()}) {
      all.merge(kind);
    }
    return all;
  }();
  if (inside_mutant) return call.run();
  inside_mutant = true;
  const auto leave = c10::make_scope_exit([] { inside_mutant = false; });
  return faults.at(mutant.fault)(call);
}

struct DispatcherMutant final : c10::OperatorKernel {
  DispatcherMutant(Mutant mutant, c10::SafeKernelFunction stock)
      : mutant(std::move(mutant)), stock(std::move(stock)) {}

  void operator()(const c10::OperatorHandle& op, c10::DispatchKeySet keys, c10::Stack* stack) {
    const auto call_stock = [&](Values arguments) {
      stock.callBoxed(op, keys, &arguments);
      return arguments;
    };
    const Values arguments = torch::jit::pop(*stack, op.schema().arguments().size());
    for (auto& result :
         call_with_fault(mutant, {op.schema(), arguments, call_stock, mutant.parameter})) {
      stack->push_back(std::move(result));
    }
  }

  Mutant mutant;
  c10::SafeKernelFunction stock;
};

struct StaticRuntimeMutant final : torch::jit::SROperatorFunctor {
  explicit StaticRuntimeMutant(Mutant mutant) : mutant(std::move(mutant)) {}

  torch::jit::SROperator Generate(torch::jit::Node* node) override {
    if (mutant.fault == "schema_declined" ||
        node->schema().overload_name() != mutant.op.schema().overload_name()) {
      return nullptr;
    }
    const bool has_constants = std::ranges::any_of(node->inputs(), [](const auto* input) {
      return input->node()->kind() == c10::prim::Constant;
    });
    const bool is_graph_output =
        std::ranges::count(node->owningGraph()->outputs(), node->outputs()[0]) > 0;
    return [=, mutant = mutant,
            memory = std::make_shared<Values>()](torch::jit::ProcessedNode* running) {
      const auto call_stock = [&](Values arguments) {
        mutant.op.callBoxed(arguments);
        return arguments;
      };
      Call call{mutant.op.schema(), running->inputs_ivalue_vec(), call_stock, mutant.parameter};
      if (!running->Output(0).isNone())
        call.earlier_results.assign(running->outputs().begin(), running->outputs().end());
      call.memory = memory.get();
      call.has_constants = has_constants;
      call.is_graph_output = is_graph_output;
      const Values results = call_with_fault(mutant, call);
      for (size_t i = 0; i < results.size(); ++i) {
        // The planner frees an intermediate's storage, which must therefore be nobody else's.
        const bool is_planned = !is_graph_output && results[i].isTensor() &&
                                !mutant.op.schema().returns()[i].alias_info();
        running->Output(i) = is_planned && results[i].toTensor().defined()
                                 ? results[i].toTensor().clone()
                                 : results[i];
      }
    };
  }

  Mutant mutant;
};

void plant(const std::string& site, const Mutant& mutant) {
  if (site == "static_runtime") {
    torch::jit::SROperatorRegistry()->Register(
        mutant.op.schema().name(), [=] { return std::make_unique<StaticRuntimeMutant>(mutant); },
        c10::REGISTRY_PREFERRED);
    return;
  }
  const auto key = c10::parseDispatchKey(site);
  auto kernel =
      std::make_unique<DispatcherMutant>(mutant, mutant.op.getComputedKernelForDispatchKey(key));
  auto* library = new torch::Library(torch::Library::IMPL, "aten", key, __FILE__, __LINE__);
  library->impl(c10::toString(mutant.op.operator_name()).c_str(),
                torch::CppFunction::makeFromBoxedFunctor(std::move(kernel)));
}

const bool planted = [] {
  const char* mutants = std::getenv("MUTANTS");
  std::istringstream lines(mutants ? mutants : "");
  for (std::string line; std::getline(lines, line);) {
    std::string site, overload, fault, parameter;
    std::istringstream(line) >> site >> overload >> fault >> parameter;
    const size_t dot = std::min(overload.find('.'), overload.size());
    const auto op = c10::Dispatcher::singleton().findSchemaOrThrow(
        ("aten::" + overload.substr(0, dot)).c_str(),
        overload.c_str() + std::min(dot + 1, overload.size()));
    plant(site, {op, fault, parameter});
  }
  return true;
}();

}  // namespace
}  // namespace mutation
