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

}  // namespace

Probes eager_probes() {
  return {
      {.check = "eager",
       .name = "result",
       .kernel = [](Trial& trial) { return eager_kernel_if(true, trial); },
       .run = judge_eager,
       .script = [](Trial&, Script& script) { script.expect("run(" + script.placed() + ")"); }}};
}

}  // namespace optest
