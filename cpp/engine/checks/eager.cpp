// The op gives what the reference gives. Where both are stock libtorch on the CPU, that shows that
// a result does not depend on chance, threads or what memory held before.
#include "engine/checks/probe.h"

namespace optest {
namespace {

// A kernel may choose its result's strides, unless the call does: by a memory format, or as a
// factory or a view that takes a size.
bool dictates_strides(const Sample& sample) {
  const auto& schema = sample.subject.op.schema();
  const auto format = schema.argumentIndexWithName("memory_format");
  const IValue given = format ? sample.inputs.arguments[*format] : IValue();
  return !sample.subject.spec.is_custom() &&
         (schema.argumentIndexWithName("size") ||
          (given.isInt() && given.toMemoryFormat() != at::MemoryFormat::Preserve));
}

Finding check_eager(Sample& sample) {
  const Values& results = sample.actual().results;
  if (auto mismatch = sample.compare(results, Path::same)) return mismatch;
  return dictates_strides(sample) ? compare_strides(results, sample.expected()) : Difference();
}

void write_eager(Sample& sample, Script& script) {
  const std::string results = "run(" + script.placed() + ")";
  script.expect(results);
  // A malformed sparse result equals its twin, and shows only when it is used.
  const auto is_sparse = [](const at::Tensor& result) { return result.layout() != at::kStrided; };
  if (std::ranges::any_of(tensors_in(sample.expected()), is_sparse)) {
    script.add("each(torch.Tensor.to_dense, " + results + ")");
  }
}

// With no reference, a rejection is the op's own, and so is for the checker to weigh as a refusal.
Probe own_rejection_probe() {
  return {.check = Check::eager,
          .name = "result",
          .on_rejected = true,
          .kernel =
              [](Sample& sample) {
                const Subject& subject = sample.subject;
                return eager_kernel_if(subject.spec.lacks_reference(), sample);
              },
          .run =
              [](Sample& sample) {
                sample.actual();
                return Finding::none();
              },
          .script = [](Sample&, Script& script) { script.add("run(" + script.placed() + ")"); }};
}

}  // namespace

Probes eager_probes() {
  Probes probes = {{.check = Check::eager,
                    .name = "result",
                    .aims = {Aim::ordinary, Aim::thresholds, Aim::matrices},
                    .kernel = eager_kernel,
                    .run = check_eager,
                    .script = write_eager},
                   own_rejection_probe()};
  std::ranges::move(device_probes(), std::back_inserter(probes));
  probes.insert(probes.end(), {batch_probe(), vast_probe()});
  return probes;
}

}  // namespace optest
