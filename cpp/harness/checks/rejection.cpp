// An input that the reference rejects is rejected by our kernels too, and by loaded ones.
#include "harness/checks/session.h"

namespace optest {
namespace {

constexpr GraphForm kRejectingForm{.intermediate = true};

Verdict must_raise(const Trial& trial, c10::function_ref<Values()> call) {
  try {
    trial.target.as_subject(call);
  } catch (const std::exception&) {
    return Difference();
  }
  return Mismatch{"accepts", "accepts what the reference rejects with: " + *trial.rejection};
}

std::optional<Kernel> rejecting_static_kernel(Trial& trial) {
  if (!trial.stated || trial.stated->failed || !can_be_planned(*trial.stated)) return std::nullopt;
  const auto kernel = kernel_in_graph(trial, kRejectingForm);
  // A user's kernel may well support more dtypes than stock libtorch.
  const bool applies =
      kernel && (is_ours(*kernel) || (kernel == Kernel::loaded && !trial.unimplemented));
  return applies ? kernel : std::nullopt;
}

// On a first run, and on a runtime that has settled on valid inputs, which must work afterwards.
Verdict judge_static_rejection(Trial& trial) {
  const auto runtime = graph_for(trial, kRejectingForm).new_runtime();
  const auto run = [&](const Trial& of) { return runtime(of.placed()); };
  const auto run_stated = [&] {
    return trial.target.as_subject([&] { return run(*trial.stated); });
  };
  if (auto first = must_raise(trial, [&] { return run(trial); }); first.mismatch) return first;
  for (int i = 0; i < 4; ++i) run_stated();
  if (auto later = must_raise(trial, [&] { return run(trial); }); later.mismatch) return later;
  return trial.stated->compare(run_stated(), Path::same);
}

void write_static_rejection(Trial& trial, Script& script) {
  script.given("other", *trial.stated);
  script.add("static = lambda a: " + write_module(trial, kRejectingForm, script));
  script.expect_to_raise("static(args())");
  script.add("for _ in range(4):\n    static(other())");
  script.expect_to_raise("static(args())");
  script.expect("static(other())", "other");
}

}  // namespace

Probes rejection_probes() {
  return {
      {.check = "rejection",
       .name = "static_runtime",
       .on_rejected = true,
       .kernel = rejecting_static_kernel,
       .run = judge_static_rejection,
       .script = write_static_rejection},
      {.check = "rejection",
       .name = "eager",
       .on_rejected = true,
       // A custom op was never promised to check what its reference checks.
       .kernel =
           [](Trial& trial) {
             const Target& target = trial.target;
             return eager_kernel_if(trial.variation.is_invalid() && !target.is_custom() &&
                                        target.kernel_of(target.op) == Kernel::loaded,
                                    trial);
           },
       .run =
           [](Trial& trial) {
             return must_raise(trial, [&] { return trial.target.op.call(trial.placed()); });
           },
       .script = [](Trial&,
                    Script& script) { script.expect_to_raise("run(" + script.placed() + ")"); }}};
}

}  // namespace optest
