// A custom op passes the tests of torch.library.opcheck.
#include "engine/checks/asking_twins.h"
#include "engine/derivatives/probes.h"

namespace optest {
namespace {

Probe opcheck_probe(Check check, const char* name, const char* test, const char* after,
                    bool (*suits)(const Sample&)) {
  return {
      .check = check,
      .name = name,
      .after = after,
      .kernel =
          [=](Sample& sample) {
            const Subject& subject = sample.subject;
            return twin_kernel_if(
                subject.settings.is_inside_python && subject.spec.is_custom() && suits(sample),
                sample, test);
          },
      .run =
          [=](Sample& sample) {
            return ask_twin(sample, test, [](const Values&) { return Difference(); });
          },
      .script =
          [=](Sample& sample, Script& script) {
            script.add(c10::str("op, a = ", python_op(sample.subject.op), ", ", script.placed()));
            script.add(c10::str(
                "opcheck(op, a, ", python_string(test),
                check == Check::gradient || has_own_formula(sample) ? ", True)" : ", False)"));
          }};
}

bool is_stated(const Sample& sample) { return !sample.stated && is_near_stated(sample); }

// Tracing takes a tenth of a second.
bool suits_tracing(const Sample& sample) {
  const Variation& variation = sample.variation;
  return is_near_stated(sample) && variation.twist == Twist::none &&
         variation.size == Size::small && variation.layout != Layout::channels_last;
}

}  // namespace

// A kernel that is made of ATen's ops has no formula to misplace, although opcheck objects to it.
Probe registration_probe() {
  Probe probe = opcheck_probe(Check::gradient, "registration", "test_autograd_registration",
                              kReverseProbe, is_stated);
  probe.run = [run = probe.run](Sample& sample) {
    return has_own_formula(sample) || sample.subject.insists_on(Check::gradient) ? run(sample)
                                                                                 : Finding::none();
  };
  return probe;
}

Probes opcheck_probes() {
  return {opcheck_probe(Check::fake, "schema", "test_schema", "aliasing/schema", is_stated),
          opcheck_probe(Check::fake, "traced", "test_aot_dispatch_dynamic", "fake/symbolic",
                        suits_tracing)};
}

}  // namespace optest
