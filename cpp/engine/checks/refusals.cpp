// An op refuses on purpose: not by accident, and not only where there are elements.
#include "engine/checks/probe.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

Finding check_wrong_dim(Sample& sample) {
  const Subject& subject = sample.subject;
  const auto takes = [&](const Values& arguments) {
    return unless_refused([&] { return subject.call(subject.op, arguments); }).has_value();
  };
  Values with_elements = sample.stated->placed();
  with_elements[sample.variation.twisted] = sample.inputs.arguments[sample.variation.twisted];
  if (takes(with_elements)) return Finding::none();
  if (!takes(sample.placed())) return Difference();
  return Mismatch{Symptom::accepts, "it raises only if there are elements"};
}

// As where a kernel calls view() on an input that it has not made contiguous.
bool is_accidental(const Sample& sample) {
  const bool is_failed_view = sample.rejection->starts_with("view size is not compatible") &&
                              sample.subject.spec.origin != Origin::view_group &&
                              sample.inputs.is_strided();
  return sample.stated && sample.reference.is_subject() && !sample.variation.is_invalid() &&
         (is_failed_view || is_internal_assert(*sample.rejection));
}

}  // namespace

Probes refusal_probes() {
  const auto call = [](const Script& script) { return "run(" + script.placed() + ")"; };
  return {{.check = Check::misuse,
           .name = "dim",
           .situation = "with a dimension out of range, ",
           .on_rejected = true,
           .aims = {Aim::misuse},
           .kernel =
               [](Sample& sample) {
                 return eager_kernel_if(sample.variation.twist == Twist::wrong_dim, sample);
               },
           .run = check_wrong_dim,
           .script =
               [=](Sample&, Script& script) {
                 script.symptom() == Symptom::accepts ? script.expect_to_raise(call(script))
                                                      : script.add(call(script));
               }},
          {.check = Check::misuse,
           .name = "accident",
           .on_rejected = true,
           .kernel = [](Sample& sample) { return eager_kernel_if(is_accidental(sample), sample); },
           .run =
               [](Sample& sample) {
                 return Finding(Mismatch{Symptom::raises, "raises: " + *sample.rejection});
               },
           .script = [=](Sample&, Script& script) { script.add(call(script)); }}};
}

}  // namespace optest
