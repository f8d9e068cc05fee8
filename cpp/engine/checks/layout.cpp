// A strided input gives what its contiguous copy gives, and a written one keeps its gaps.
#include "engine/checks/gaps.h"

namespace optest {
namespace {

// Inputs that a stated case itself makes strided are what the op asks for, such as LAPACK's.
bool has_varied_layout(const Sample& sample) {
  return (sample.variation.layout != Layout::contiguous ||
          sample.variation.stated_case->traced()) &&
         sample.inputs.is_strided();
}

Finding check_layout(Sample& sample) {
  const auto plain = sample.reference_on(contiguous_copies(sample.inputs.arguments));
  return plain ? sample.compare(sample.actual().results, *plain, Path::other) : Finding::none();
}

void write_layout(Sample&, Script& script) {
  script.before_loading(
      "contiguous = each(lambda x: x.clone(memory_format=torch.contiguous_format), args())");
  script.before_loading("expected = reference(contiguous)");
  script.expect("run(" + script.placed() + ")", "args", "expected");
}

std::optional<at::MemoryFormat> asked_format(const Sample& sample) {
  const auto position = sample.subject.op.schema().argumentIndexWithName("memory_format");
  const IValue given = position ? sample.inputs.arguments[*position] : IValue();
  const bool is_asked = given.isInt() && given.toMemoryFormat() != at::MemoryFormat::Preserve &&
                        sample.expected().at(0).isTensor() &&
                        is_dense(sample.expected()[0].toTensor());
  return is_asked ? std::optional(given.toMemoryFormat()) : std::nullopt;
}

// The check `eager` holds another kernel to stock's strides.
Probe memory_format_probe() {
  return {
      .check = Check::layout,
      .name = "memory_format",
      .kernel =
          [](Sample& sample) {
            return eager_kernel_if(!sample.subject.spec.is_custom() &&
                                       sample.reference.is_subject() && asked_format(sample),
                                   sample);
          },
      .run = [](Sample& sample) -> Finding {
        const at::Tensor& result = sample.expected()[0].toTensor();
        if (result.is_contiguous(*asked_format(sample))) return Difference();
        return Mismatch{Symptom::strides, c10::str("the result has strides ", result.strides(),
                                                   ", which are not the format's")};
      },
      .script =
          [](Sample& sample, Script& script) {
            const bool is_plain = asked_format(sample) == at::MemoryFormat::Contiguous;
            script.add(c10::str("assert args_expected[0].is_contiguous(memory_format=torch.",
                                is_plain                                     ? "contiguous_format"
                                : sample.expected()[0].toTensor().dim() == 5 ? "channels_last_3d"
                                                                             : "channels_last",
                                ")"));
          }};
}

// The in_place check looks after an op that has such a sibling.
const Operator* lone_writer(Sample& sample) {
  return sample.subject.in_place_sibling ? nullptr : &sample.subject.op;
}

}  // namespace

Probes layout_probes() {
  return {{.check = Check::layout,
           .name = "contiguous_copy",
           .situation = "unlike for contiguous inputs, ",
           .after = kEagerProbe,
           // A random op may draw in the order of its memory.
           .kernel =
               [](Sample& sample) {
                 return eager_kernel_if(has_varied_layout(sample) && !sample.subject.spec.random,
                                        sample);
               },
           .run = check_layout,
           .script = write_layout},
          gaps_probe(Check::layout, "layout/contiguous_copy", lone_writer),
          memory_format_probe(),
          far_probe()};
}

}  // namespace optest
