// The op leaves its inputs as they were, gaps included, unless its schema says that it writes them.
#include "harness/checks/probe.h"

namespace optest {

Probes inputs_probes() {
  return {
      {.check = "inputs",
       .name = "unchanged",
       .after = kEagerProbe,
       .kernel =
           [](Trial& trial) {
             return eager_kernel_if(!tensors_in(trial.inputs.arguments).empty(), trial);
           },
       .run =
           [](Trial& trial) { return trial.unchanged(trial.subject().arguments, trial.target.op); },
       .script =
           [](Trial& trial, Script& script) {
             script.add("a = " + script.placed() + "\nrun(a)");
             script.expect_unchanged(trial.target.op);
           }}};
}

}  // namespace optest
