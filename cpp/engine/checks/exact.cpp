// An elementwise op gives what its formula gives in exact arithmetic.
#include "engine/checks/probe.h"
#include "engine/comparison/truth.h"
#include "engine/references/oracle.h"

namespace optest {
namespace {

Values all_widened(const Values& arguments) {
  return map_tensors(arguments, [](const at::Tensor& tensor) {
    return is_working_dtype(tensor.scalar_type()) ? widened(tensor) : tensor;
  });
}

// Where the result is as good as exact, or is lost because the dtype cannot hold it.
at::Tensor is_settled(const at::Tensor& result, const at::Tensor& values,
                      const at::Tensor& scales) {
  const auto dtype = result.scalar_type();
  const auto sizes = values.abs();
  const auto rounding = sizes.maximum(scales).mul(2 * epsilon_of(dtype)).add(step_at(0, dtype));
  const auto overflows = sizes.gt(2 * largest_of(dtype))
                             .logical_or(values.isinf())
                             .logical_and(result.isfinite().logical_not());
  return widened(result).sub(values).abs().le(rounding).logical_or(overflows).logical_or(
      values.isnan());
}

Finding check_exact(Sample& sample) {
  const Values actual = {sample.actual().results.at(0)};
  const at::Tensor like = actual[0].toTensor();
  const Values arguments = all_widened(sample.inputs.arguments);
  const auto [values, scales] = exact_values(sample.subject, arguments, like);
  // Conditioning costs several times as much.
  const auto is_open = is_settled(like, values, scales).logical_not();
  const auto evaluate = [&](const Values& moved) {
    const Values asked = map_tensors(moved, [&](const at::Tensor& tensor) {
      return tensor.expand(like.sizes()).masked_select(is_open);
    });
    return Values{values.masked_scatter(
        is_open, exact_values(sample.subject, asked, like.masked_select(is_open)).values)};
  };
  const Values own =
      sample.reference.differs_from_subject() ? Values{sample.expected()[0]} : Values();
  const Shortfall shortfall =
      compare_with_truth(sample, actual, {arguments, evaluate, {values}, scales}, own);
  Finding finding = shortfall.mismatch;
  finding.ulps = shortfall.ulps;
  return finding;
}

void write_exact(Sample& sample, Script& script) {
  script.add("result = run(" + script.placed() + ")[0]");
  if (!script.element()) return;
  const auto like = sample.actual().results.at(0).toTensor();
  const auto exact = exact_values(sample.subject, all_widened(sample.inputs.arguments), like);
  const auto value = exact.values.flatten()[*script.element()];
  const std::string element = c10::str("result.flatten()[", *script.element(), "]");
  if (value.isfinite().item<bool>()) script.add("assert " + element + ".isfinite(), result");
  script.add(value.isnan().item<bool>()
                 ? "assert not " + element +
                       ".isfinite(), \"the function has no finite value there\""
                 : script.checking(element, Recipes().spell(value.clone()), /*dtypes=*/false));
}

}  // namespace

Probes exact_probes() {
  return {{.check = Check::exact,
           .name = "formula",
           .situation = "against exact arithmetic, ",
           .aims = {Aim::range},
           .kernel =
               [](Sample& sample) {
                 const Variation& variation = sample.variation;
                 const bool applies = sample.subject.spec.exact && is_inexact(variation.dtype) &&
                                      variation.twist == Twist::none && variation.scaled.empty();
                 return eager_kernel_if(applies, sample);
               },
           .run = check_exact,
           .script = write_exact}};
}

}  // namespace optest
