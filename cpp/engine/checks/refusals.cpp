// An op refuses what it should: by no accident, whatever the size or dtype, and all that has no
// meaning.
#include "engine/checks/probe.h"
#include "engine/libtorch/errors.h"
#include "engine/references/definition.h"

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

Finding check_meaningless(Sample& sample) {
  const Subject& subject = sample.subject;
  if (!unless_refused([&] { return subject.call(subject.op, sample.placed()); }))
    return Difference();
  // NumPy refuses much that is empty and valid.
  if (std::ranges::any_of(tensors_in(sample.inputs.arguments),
                          [](const at::Tensor& x) { return x.numel() == 0; }))
    return Finding::none();
  const auto objection = objection_to(sample.inputs.arguments, subject);
  if (!objection) return Finding::none();
  return Mismatch{Symptom::accepts,
                  "it gives a result, where its definition objects: " + *objection};
}

void write_accepted(Sample&, Script& script) {
  const std::string call = "run(" + script.placed() + ")";
  script.symptom() == Symptom::accepts ? script.expect_to_raise(call) : script.add(call);
}

// It follows the probe that shows whether the call is safe. The check `rejection` holds a loaded
// kernel to what stock libtorch refuses.
Probe meaningless_probe(const char* name, Twist twist, const char* after) {
  return {.check = Check::misuse,
          .name = name,
          .after = after,
          .on_rejected = true,
          .aims = {Aim::misuse},
          .kernel =
              [=](Sample& sample) {
                const Subject& subject = sample.subject;
                return eager_kernel_if(sample.variation.twist == twist &&
                                           sample.reference.is_subject() &&
                                           subject.settings.runs(Check::definition, subject.spec) &&
                                           has_definition(subject.spec, subject.op),
                                       sample);
              },
          .run = check_meaningless,
          .script = write_accepted};
}

// float32 often has a path of its own, with checks of its own.
bool is_refused_in_float64(const Sample& sample) {
  return sample.variation.dtype == c10::kDouble && sample.variation.twist == Twist::neighbour &&
         sample.reference.is_subject() && !sample.unimplemented &&
         sample.rejection->find("dtype") == std::string::npos;
}

Finding check_in_float32(Sample& sample) {
  const auto narrow = [](const at::Tensor& x) {
    return x.scalar_type() == c10::kDouble ? x.to(c10::kFloat) : x;
  };
  if (!sample.reference_on(map_tensors(sample.inputs.arguments, narrow))) return Difference();
  return Mismatch{Symptom::accepts,
                  "in float32 it takes what it refuses in float64 with: " + *sample.rejection};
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
  return {
      {.check = Check::misuse,
       .name = "dim",
       .situation = "with a dimension out of range, ",
       .on_rejected = true,
       .aims = {Aim::misuse},
       .kernel =
           [](Sample& sample) {
             return eager_kernel_if(sample.variation.twist == Twist::wrong_dim, sample);
           },
       .run = check_wrong_dim,
       .script = write_accepted},
      {.check = Check::misuse,
       .name = "accident",
       .on_rejected = true,
       .kernel = [](Sample& sample) { return eager_kernel_if(is_accidental(sample), sample); },
       .run =
           [](Sample& sample) {
             return Finding(Mismatch{Symptom::raises, "raises: " + *sample.rejection});
           },
       .script = write_accepted},
      {.check = Check::misuse,
       .name = "float32",
       .on_rejected = true,
       .aims = {Aim::neighbours},
       .kernel =
           [](Sample& sample) { return eager_kernel_if(is_refused_in_float64(sample), sample); },
       .run = check_in_float32,
       .script =
           [](Sample&, Script& script) {
             script.expect_to_raise(
                 "run(each(lambda x: x.float() if x.dtype == torch.float64 else x, args()))");
           }},
      meaningless_probe("index_taken", Twist::bad_index, "misuse/index"),
      meaningless_probe("order_taken", Twist::out_of_order, "misuse/order"),
      meaningless_probe("size_taken", Twist::bad_size, "misuse/size")};
}

}  // namespace optest
