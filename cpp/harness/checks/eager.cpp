// The op gives what the reference gives. Where both are stock libtorch on the CPU, that shows that
// a result does not depend on chance, threads or what memory held before.
#include "harness/checks/probe.h"

namespace optest {
namespace {

Verdict judge_eager(Trial& trial) {
  const Values& results = trial.subject().results;
  const Difference mismatch = trial.compare(results, Path::same);
  if (!mismatch || !trial.inputs.is_strided() || !trial.target.differs_from_reference())
    return mismatch;
  // It may be the reference that is wrong about this layout.
  const auto plain = trial.reference_on(contiguous_copies(trial.inputs.arguments));
  return plain && !trial.compare(results, *plain, Path::other) ? Difference() : mismatch;
}

void write_eager(Trial& trial, Script& script) {
  const std::string results = "run(" + script.placed() + ")";
  script.expect(results);
  // A malformed sparse result equals its twin, and shows only when it is used.
  const auto is_sparse = [](const at::Tensor& result) { return result.layout() != at::kStrided; };
  if (std::ranges::any_of(tensors_in(trial.expected()), is_sparse)) {
    script.add("each(torch.Tensor.to_dense, " + results + ")");
  }
}

}  // namespace

Probes eager_probes() {
  return {{.check = "eager",
           .name = "result",
           .kernel = [](Trial& trial) { return eager_kernel_if(true, trial); },
           .run = judge_eager,
           .script = write_eager}};
}

}  // namespace optest
