// Graphs that mean the same give the same: with the result as a graph output, with the arguments as
// constants, and with dead code. Static Runtime's passes and kernels treat each differently.
#include "harness/checks/session.h"

namespace optest {
namespace {

bool takes_tensor_list(const Trial& trial) {
  return std::ranges::any_of(trial.inputs.arguments, &IValue::isTensorList);
}

std::optional<Kernel> kernel_in_equivalent(Trial& trial, GraphForm form) {
  if (trial.variation.size == Size::huge || !can_be_planned(trial)) return std::nullopt;
  const auto usual = kernel_in_graph(trial, {});
  if (!usual) return std::nullopt;
  // Preparing a graph costs more than a hundred runs, and the fallback sees no difference. But a
  // pass may hand a list that is built in the graph to another kernel.
  const bool has_kernel = usual != Kernel::fallback || (form.constants && takes_tensor_list(trial));
  const bool worthwhile =
      form.dead_code ? has_kernel && !trial.stated : has_kernel || !trial.stated;
  return worthwhile ? kernel_in_graph(trial, form) : std::nullopt;
}

Probe graph_probe(const char* name, GraphForm form) {
  return session_probe(
      "graphs", name, [=](Trial& trial) { return kernel_in_equivalent(trial, form); },
      [=](Trial& trial) {
        // Another draw may have other constants, and a folded random call would repeat itself.
        Trial* second = form.constants ? &trial : &trial.twin();
        return Session{form, {&trial, second}};
      });
}

}  // namespace

Probes graph_probes() {
  return {graph_probe("output", {}),
          graph_probe("constants", {.intermediate = true, .constants = true}),
          graph_probe("dead_code", {.intermediate = true, .dead_code = true})};
}

}  // namespace optest
