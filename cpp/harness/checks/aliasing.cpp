// A view shares its input's memory, and no other result does.
#include "harness/checks/probe.h"
#include "harness/runtime/device.h"

namespace optest {
namespace {

std::vector<bool> expected_aliasing(Trial& trial) {
  const Target& target = trial.target;
  // Composite views, such as reshape, copy when they must; the reference says when that is.
  const bool may_copy = target.op.has_kernel(c10::DispatchKey::CompositeImplicitAutograd) ||
                        !std::ranges::all_of(tensors_in(trial.inputs.arguments), is_dense);
  const bool comparable = !target.spec.reference && target.reference_device == test_device();
  const auto seen = aliasing_of(may_copy && !comparable ? trial.subject() : trial.reference);
  const auto holds_data = [](const at::Tensor& tensor) {
    return is_dense(tensor) && tensor.numel() > 0;
  };
  std::vector<bool> expected;
  for (const auto& returned : target.op.schema().returns()) {
    const size_t i = expected.size();
    const bool is_view = returned.alias_info() != nullptr;
    expected.push_back(is_view && (may_copy ? seen.at(i)
                                            : std::ranges::any_of(
                                                  tensors_in(trial.expected().at(i)), holds_data)));
  }
  return expected;
}

Verdict judge_aliasing(Trial& trial) {
  const auto actual = aliasing_of(trial.subject()), expected = expected_aliasing(trial);
  for (size_t i = 0; i < expected.size(); ++i) {
    if (actual[i] == expected[i]) continue;
    return Mismatch{"aliasing",
                    c10::str("result ", i,
                             actual[i] ? " shares memory with an input, but should be a copy"
                                       : " is a copy, but should be a view of an input")};
  }
  return Difference();
}

}  // namespace

Probes aliasing_probes() {
  return {{.check = "aliasing",
           .name = "schema",
           .after = kEagerProbe,
           .kernel =
               [](Trial& trial) {
                 return eager_kernel_if(trial.target.op.written().empty() &&
                                            !tensors_in(trial.inputs.arguments).empty(),
                                        trial);
               },
           .run = judge_aliasing,
           .script =
               [](Trial& trial, Script& script) {
                 script.add("a = " + script.placed());
                 script.expect_aliasing("run(a)", expected_aliasing(trial));
               }}};
}

}  // namespace optest
