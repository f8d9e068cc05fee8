// What torch.compile and torch.export put in an op's place gives the op's results.
#include <c10/core/InferenceMode.h>

#include "engine/checks/probe.h"
#include "engine/libtorch/twins.h"

namespace optest {
namespace {

// A decomposition has no path of its own for long inputs. Where elements meet, whether an infinity
// becomes NaN is a matter of spelling.
bool suits_decompositions(const Sample& sample) {
  const Variation& variation = sample.variation;
  const bool is_long =
      variation.size == Size::huge || variation.size == Size::tail ||
      (variation.size == Size::large && variation.fill == Fill::plain && variation.draw != 1);
  return !is_long && !is_only_for_kernels(sample) &&
         (variation.fill != Fill::nonfinite || sample.subject.spec.broadcasts) &&
         std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense);
}

bool are_finite(const Values& values) {
  return std::ranges::all_of(tensors_in(values), [](const at::Tensor& tensor) {
    return !is_working_dtype(tensor.scalar_type()) ||
           plain_values(tensor).isfinite().all().item<bool>();
  });
}

Finding check_decomposition(Sample& sample, const char* table) {
  const Subject& subject = sample.subject;
  Values results;
  try {
    const c10::InferenceMode as_when_tracing(false);
    results = subject.call(*twin_of(subject.op, table), sample.placed());
  } catch (const std::exception& error) {
    if (lack_in(error)) return Finding::none();
    throw;
  }
  // A result that was not asked for may be anything.
  for (size_t i = 0; i < results.size(); ++i) {
    const IValue& real = sample.expected().at(i);
    if (real.isTensor() && !real.toTensor().defined()) results[i] = real;
  }
  // It draws its numbers in another way.
  if (subject.spec.random)
    return Comparison{}.structure(flatten(results), flatten(sample.expected()));
  const Difference mismatch = sample.compare(results, Path::other);
  if (!mismatch || mismatch->symptom != Symptom::values) return mismatch;
  // It may be the more accurate of the two.
  if (are_finite(results) && !are_finite(sample.expected()) && are_finite(sample.inputs.arguments))
    return Finding::none();
  const auto wide = ask_in_wider_dtype(sample, sample.inputs.arguments);
  return wide && !sample.compare(results, wide->call, Path::wider) ? Difference() : mismatch;
}

Probe decomposition_probe(const char* table, const char* situation, const char* module,
                          const char* variable) {
  return {.check = Check::decomposition,
          .name = table,
          .situation = situation,
          .after = kEagerProbe,
          .kernel = [=](Sample& sample) -> std::optional<Kernel> {
            const bool applies = suits_decompositions(sample) && twin_of(sample.subject.op, table);
            return eager_kernel_if(applies, sample);
          },
          .run = [=](Sample& sample) { return check_decomposition(sample, table); },
          .script =
              [=](Sample& sample, Script& script) {
                const Operator& op = sample.subject.op;
                std::string results = script.results_of(op);
                const std::string name = python_op(op);
                results.replace(results.find(name), name.size(), "decomposition");
                script.add(c10::str("import ", module, "\ndecomposition = ", module, ".", variable,
                                    "[", name, "]"));
                script.add("a = " + script.placed());
                script.expect(results);
              }};
}

}  // namespace

Probes decomposition_probes() {
  return {decomposition_probe("core", "decomposed, ", "torch._decomp", "decomposition_table"),
          decomposition_probe("inductor", "decomposed for Inductor, ",
                              "torch._inductor.decomposition", "decompositions")};
}

}  // namespace optest
