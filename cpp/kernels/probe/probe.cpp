// Shows Static Runtime to Python, for the kernels' tests and benchmarks: which kernel each node
// has, several runtimes of one module, and timing with no Python in the loop.
#include <ATen/ScalarOps.h>
#include <torch/csrc/jit/ir/constants.h>
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/runtime/custom_operator.h>
#include <torch/csrc/jit/runtime/static/ops.h>
#include <torch/library.h>

#include <ctime>
#include <filesystem>
#include <future>

#include "kernels/file_holding.h"

C10_DECLARE_bool(caffe2_cpu_allocator_do_junk_fill);

namespace {

using c10::IValue;
using Stack = std::vector<IValue>;
namespace jit = torch::jit;

// Python gives a number for a wrapped number, an int for a float, and a tuple for an empty list.
IValue as_type(const IValue& value, const c10::TypePtr& type) {
  if (const auto optional = type->cast<c10::OptionalType>(); optional && !value.isNone()) {
    return as_type(value, optional->getElementType());
  }
  if (const auto list = type->cast<c10::ListType>()) {
    c10::impl::GenericList items(list->getElementType());
    const auto given =
        value.isTuple() ? value.toTupleRef().elements().asArrayRef() : value.toListRef();
    for (const IValue& item : given) items.push_back(as_type(item, items.elementType()));
    return items;
  }
  if (type->kind() == c10::TypeKind::TensorType && value.isScalar()) {
    return at::native::wrapped_scalar_tensor(value.toScalar());
  }
  const bool widens = type->kind() == c10::TypeKind::FloatType && value.isInt();
  return widens ? IValue(static_cast<double>(value.toInt())) : value;
}

// The values in the tuple `constants` take the place of the graph's last inputs.
std::shared_ptr<jit::Graph> parse(const std::string& text, const IValue& constants) {
  auto graph = std::make_shared<jit::Graph>();
  jit::parseIR(text, graph.get());
  const jit::WithInsertPoint top(*graph->nodes().begin());
  const auto& values = constants.toTupleRef().elements();
  const size_t first = graph->inputs().size() - values.size();
  for (const IValue& value : values) {
    jit::Value* input = graph->inputs()[first];
    input->replaceAllUsesWith(graph->insertConstant(as_type(value, input->type())));
    graph->eraseInput(first);
  }
  return graph;
}

std::string library_of(const jit::SROperator& closure) {
  return std::filesystem::path(sr_kernels::file_holding(&closure.target_type())).stem();
}

double thread_seconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// Arguments come as a tuple, and several runs' arguments as a tuple of tuples.
class Module : public torch::CustomClassHolder {
 public:
  Module(const std::string& text, const IValue& constants, bool manage_outputs)
      : module_(parse(text, constants), {.manage_output_tensors = manage_outputs}) {}

  // For each node: its op, "out", "native" or "fallback", and the library that has its kernel now.
  std::vector<std::tuple<std::string, std::string, std::string>> kernels() const {
    std::vector<std::tuple<std::string, std::string, std::string>> kernels;
    for (const jit::StaticNodeInfo& info : module_.block_info(module_.root_block()).nodes()) {
      const jit::ProcessedNode node(info, nullptr);
      const std::string name = info.node()->kind().toQualString();
      if (node.has_out_variant()) {
        const auto functor = jit::SROperatorRegistry()->Create(name);
        kernels.emplace_back(name, "out", library_of(functor->Generate(info.node())));
      } else if (node.has_native()) {
        const auto functor = jit::SRNativeOperatorRegistry()->Create(name);
        kernels.emplace_back(name, "native", library_of(functor->Generate(info.node())));
      } else {
        kernels.emplace_back(name, "fallback", "");
      }
    }
    return kernels;
  }

  IValue run(const IValue& arguments) { return (*runtime_)(stack(arguments)); }

  void renew_runtime() { runtime_ = std::make_unique<jit::StaticRuntime>(module_); }

  void release_outputs() { runtime_->deallocateOutputTensors(); }

  // The CPU time of `rounds` rounds through the runs.
  double seconds(const IValue& runs, int64_t rounds) {
    const std::vector<Stack> inputs = stacks(runs);
    const double start = thread_seconds();
    for (int64_t round = 0; round < rounds; ++round) {
      for (const Stack& input : inputs) (*runtime_)(input);
    }
    return thread_seconds() - start;
  }

  // Gives each thread its own runs and runtime, and returns the result of every run.
  IValue run_on_threads(const IValue& threads) const {
    std::vector<std::future<IValue>> running;
    for (const IValue& runs : threads.toTupleRef().elements()) {
      running.push_back(std::async(std::launch::async, [this, inputs = stacks(runs)] {
        jit::StaticRuntime runtime(module_);
        Stack results;
        for (const Stack& input : inputs) results.push_back(runtime(input));
        return IValue(c10::ivalue::Tuple::create(std::move(results)));
      }));
    }
    Stack results;
    for (std::future<IValue>& thread : running) results.push_back(thread.get());
    return c10::ivalue::Tuple::create(std::move(results));
  }

 private:
  Stack stack(const IValue& arguments) const {
    Stack values;
    for (const IValue& value : arguments.toTupleRef().elements()) {
      values.push_back(as_type(value, module_.graph().inputs().at(values.size())->type()));
    }
    return values;
  }

  std::vector<Stack> stacks(const IValue& runs) const {
    std::vector<Stack> values;
    for (const IValue& arguments : runs.toTupleRef().elements()) values.push_back(stack(arguments));
    return values;
  }

  jit::StaticModule module_;
  std::unique_ptr<jit::StaticRuntime> runtime_ = std::make_unique<jit::StaticRuntime>(module_);
};

// A node that uses any number of values at no cost. A list would take them from the planner.
const jit::RegisterOperators use_operator({jit::Operator(
    "sr_probe::use(...) -> int", [](Stack&) { TORCH_CHECK(false, "for Static Runtime only"); },
    c10::AliasAnalysisKind::PURE_FUNCTION)});

using jit::Node, jit::SROperator, jit::SROperatorFunctor, jit::SROpFunctor;
using jit::RegistererSRNativeOperatorRegistry;
using jit::SRNativeOperatorRegistry;
REGISTER_NATIVE_OPERATOR_FUNCTOR(sr_probe::use, use, [](Node*) -> SROperator {
  return [](jit::ProcessedNode* node) { node->Output(0) = 0; };
});

}  // namespace

TORCH_LIBRARY(sr_probe, library) {
  library.def("poison_new_memory",
              [](bool enabled) { FLAGS_caffe2_cpu_allocator_do_junk_fill = enabled; });
  library.class_<Module>("Module")
      .def(torch::init<std::string, IValue, bool>())
      .def("kernels", &Module::kernels)
      .def("run", &Module::run)
      .def("renew_runtime", &Module::renew_runtime)
      .def("release_outputs", &Module::release_outputs)
      .def("seconds", &Module::seconds)
      .def("run_on_threads", &Module::run_on_threads);
}
