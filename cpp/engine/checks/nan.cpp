// A result that moves with an argument is no number when all of that argument is NaN.
#include "engine/checks/probe.h"
#include "engine/comparison/elements.h"

namespace optest {
namespace {

// Too little to cross a step, as a rule, so what moves by it depends on the argument smoothly.
constexpr double kSlightly = 1 + 1.0 / 4096;

struct LostNan {
  size_t result;
  int64_t element;
};

std::optional<LostNan> find_lost_nan(Sample& sample) {
  const Values actual = flatten(sample.actual().results), own = flatten(sample.expected());
  const auto has_numbers = [](const IValue& result) {
    return result.isTensor() && holds_numbers(result) && is_dense_floating(result.toTensor()) &&
           !result.toTensor().isnan().all().item<bool>();
  };
  if (std::ranges::none_of(actual, has_numbers)) return std::nullopt;
  Variation variation = sample.variation;
  variation.twist = Twist::none;
  Values arguments = make_inputs(sample.subject.op, variation, sample.subject.fixed_seed).arguments;
  const auto before = sample.reference_on(arguments);
  arguments[variation.twisted] = map_tensors(
      arguments[variation.twisted], [](const at::Tensor& tensor) { return tensor.mul(kSlightly); });
  const auto after = sample.reference_on(arguments);
  if (!before || !after) return std::nullopt;
  const Values plain = flatten(before->results), moved = flatten(after->results);
  const auto is_unlike = [&](const Values& other) {
    return Comparison{}.structure(other, actual).has_value();
  };
  if (is_unlike(plain) || is_unlike(moved) || is_unlike(own)) return std::nullopt;
  const bool has_own = sample.reference.differs_from_subject();
  for (size_t i = 0; i < actual.size(); ++i) {
    if (!has_numbers(actual[i])) continue;
    const Elements got(values_of(actual[i])), one(values_of(plain[i])), other(values_of(moved[i])),
        its(values_of(own[i]));
    for (int64_t k = 0, count = got.wide.numel(); k < count; ++k) {
      const bool moves = std::isfinite(one.data[k]) && one.data[k] != other.data[k];
      if (moves && is_finite(got[k]) && !(has_own && is_finite(its[k]))) return LostNan{i, k};
    }
  }
  return std::nullopt;
}

Finding check_nan(Sample& sample) {
  const auto lost = find_lost_nan(sample);
  if (!lost) return Difference();
  const Values actual = flatten(sample.actual().results);
  const auto values = values_of(actual[lost->result]);
  Mismatch mismatch = wrong_element(values, values.mul(NAN), lost->element);
  mismatch.message = c10::str(
      result_name(lost->result, actual.size()), mismatch.message, ": it depends on `",
      sample.subject.op.arguments()[sample.variation.twisted].name(), "`, which is all NaN");
  return mismatch;
}

void write_nan(Sample& sample, Script& script) {
  script.add("results = flat(run(" + script.placed() + "))");
  if (script.symptom() != Symptom::values) return;
  const auto [result, element] = find_lost_nan(sample).value();
  const Values actual = flatten(sample.actual().results);
  const size_t position = tensors_in(c10::ArrayRef(actual).slice(0, result)).size();
  script.add(c10::str("assert not results[", position, "].flatten()[", element,
                      "].isfinite(), \"the NaN is lost\""));
}

}  // namespace

Probe nan_probe() {
  return {.check = Check::precision,
          .name = "nan",
          .aims = {Aim::nans},
          .kernel = eager_kernel,
          .run = check_nan,
          .script = write_nan};
}

}  // namespace optest
