#include "engine/comparison/rounding.h"

#include <cmath>

#include "engine/comparison/spread.h"
#include "engine/comparison/widening.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

constexpr int kOtherDraws = 4;
constexpr double kNoiseOfDoubles = 1e-12;
constexpr double kLargestNarrowSumError = 0.125;

int64_t most_elements_in(const std::vector<at::Tensor>& tensors) {
  int64_t most = 1;
  for (const auto& tensor : tensors) most = std::max(most, tensor.numel());
  return most;
}

// How many elements of an input there are for each element of a result.
int64_t reduction_of(const std::vector<at::Tensor>& inputs, const Values& results) {
  return most_elements_in(inputs) / most_elements_in(tensors_in(results));
}

// A schema does not say what an op sums, so this is the most that its shapes suggest.
int64_t terms_of(const Sample& sample, const Values& results) {
  const auto inputs = tensors_in(sample.inputs.arguments);
  int64_t terms = std::max<int64_t>(1, reduction_of(inputs, results));
  if (sample.subject.spec.broadcasts) return terms;
  for (const auto& tensor : inputs) {
    if (is_dense(tensor) && tensor.dim() > 0)
      terms = std::max(terms, std::ranges::max(tensor.sizes()));
  }
  return terms;
}

double sum_error_of(const Sample& sample, c10::ScalarType precision, const Values& results) {
  const double epsilon = epsilon_of(precision);
  // Rounding errors mostly cancel, but those of equal terms add up.
  const double error = std::min(epsilon, epsilon_of(c10::kFloat)) * terms_of(sample, results) / 4;
  const Subject& subject = sample.subject;
  if (test_device().is_cpu() || subject.spec.is_custom() ||
      subject.kernel_of(subject.op) != Kernel::stock)
    return error;
  // PyTorch's atomic additions accumulate in the result's dtype. That is a fault once a sum stalls.
  const double reduced = reduction_of(tensors_in(sample.inputs.arguments), results);
  return std::max(error, std::min(epsilon * std::sqrt(reduced), kLargestNarrowSumError));
}

bool is_floating_tensor(const IValue& value) {
  return value.isTensor() && is_dense_floating(value.toTensor());
}

// Arithmetic on such numbers is exact, so that a tie is one for every kernel.
bool are_halves(const IValue& value) {
  if (!value.isDouble() && !is_floating_tensor(value)) return true;
  return !widened(value).mul(2).frac().any().item<bool>();
}

void note_quantisation(const Sample& sample, const Values& results, Comparison& how) {
  const auto is_stored = [](const at::Tensor& result) {
    return is_eight_bit_number(result.scalar_type());
  };
  if (std::ranges::none_of(tensors_in(results), is_stored)) return;
  const Values read = flatten(sample.inputs.arguments);
  if (std::ranges::none_of(read, is_floating_tensor)) return;
  how.quantises =
      !std::ranges::all_of(read, are_halves) || !std::ranges::all_of(results, are_halves);
  how.nan_is_undefined |= std::ranges::any_of(read, [&](const IValue& value) {
    return is_floating_tensor(value) && !widened(value).isfinite().all().item<bool>();
  });
}

// Where most elements have cancelled, as in 1 - tanh(x), the few that have not show the terms'
// size.
double magnitude_of_terms(const at::Tensor& wide) {
  if (wide.numel() == 0) return 0;
  const double largest = wide.abs().nan_to_num(0, 0).max().item<double>();
  return std::max(mean_magnitude(wide), largest / 4);
}

// That of each result, over other random inputs of the same kind.
std::vector<double> typical_magnitudes(const Sample& sample, size_t count) {
  std::vector<double> typical(count);
  for (int draw = 1; draw <= kOtherDraws && sample.inputs.seeded; ++draw) {
    Variation variation = sample.variation;
    variation.draw += draw * 0x9e3779b97f4a7c15;
    try {
      const Sample other(sample.tested, variation);
      const Values& arguments = other.inputs.arguments;
      const Values results =
          other.defining(arguments, other.reference_on(arguments).value().results);
      for (size_t i = 0; i < count && results.size() == count; ++i) {
        if (holds_numbers(results[i]))
          typical[i] += magnitude_of_terms(widened(results[i])) / kOtherDraws;
      }
    } catch (const std::exception&) {
      // The others will do.
    }
  }
  return typical;
}

double magnitude_of_inputs(const Sample& sample) {
  double largest = 0;
  for (const auto& tensor : tensors_in(sample.inputs.arguments)) {
    if (is_dense(tensor) && !c10::isBitsType(tensor.scalar_type()))
      largest = std::max(largest, mean_magnitude(widened(tensor)));
  }
  return largest;
}

void add_wider_results(const Sample& sample, const Values& arguments, const Values& expected,
                       std::vector<Leeway>& leeway) {
  try {
    const Call call = ask_in_wider_dtype(sample, arguments).value().call;
    const Values results = sample.defining(call.arguments, call.results);
    if (Comparison{.path = Path::wider}.structure(results, expected)) return;
    for (size_t i = 0; i < results.size(); ++i) leeway[i].wider = results[i];
  } catch (const std::exception&) {
    // There is no wider dtype, or what defines the results cannot take it.
  }
}

// A result that happens to be small keeps the rounding errors of the larger terms that it came
// from. This is the most that they can be: other draws of exp() may be far larger than any term of
// this.
void assume_largest_scales(const Comparison& how, std::vector<Leeway>& leeway) {
  for (Leeway& its : leeway) {
    const double spread = its.spread.defined() ? mean_magnitude(its.spread) : 0;
    its.scale = std::max(1.0, spread / epsilon_of(how.input_precision));
  }
}

void narrow_scales(const Sample& sample, const Values& expected, std::vector<Leeway>& leeway) {
  const auto typical = typical_magnitudes(sample, expected.size());
  const double of_inputs = std::min(magnitude_of_inputs(sample), 1.0);
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!holds_numbers(expected[i])) continue;
    Leeway& its = leeway[i];
    its.scale = std::min(its.scale, typical[i]);
    // Where the terms cancel exactly, as in the variance of a constant, no draw shows their size.
    const auto best = widened(holds_numbers(its.wider) ? its.wider : expected[i]);
    if (mean_magnitude(best) <= kNoiseOfDoubles * of_inputs)
      its.scale = std::max(its.scale, of_inputs);
    // Where the reference's own result is mostly rounding error, that shows their size.
    if (!holds_numbers(its.wider) || !sample.subject.spec.is_custom()) continue;
    const double noise = mean_magnitude(widened(expected[i]).sub(best));
    if (noise > mean_magnitude(best) / 2) {
      const double terms =
          std::max(noise, typical[i]) / epsilon_of(precision_of(sample.inputs.arguments));
      its.scale = std::max(its.scale, std::min(terms, 1.0));
    }
  }
}

bool is_expanded(const at::Tensor& tensor) {
  return is_dense(tensor) && std::ranges::count(tensor.strides(), 0) > 0;
}

}  // namespace

Comparison comparison_for(const Sample& sample, Path path, const Values& results) {
  const Subject& subject = sample.subject;
  Comparison how{.path = path,
                 .elementwise = subject.spec.broadcasts,
                 // Only ATen has rules of promotion.
                 .any_dtype = subject.spec.is_custom() && subject.spec.reference &&
                              !sample.variation.mixed.empty(),
                 .users_reference = subject.spec.is_custom() && subject.spec.reference,
                 .input_precision = precision_of(sample.inputs.arguments),
                 .entry = sample.criteria.tolerance};
  if (path == Path::same) return how;
  how.sum_error = sum_error_of(sample, how.input_precision, results);
  const Fill fill = sample.variation.fill;
  if (subject.spec.is_custom()) {
    how.nan_is_undefined = fill == Fill::zeros || fill == Fill::masked ||
                           sample.variation.size == Size::empty;  // 0 / 0, or inf - inf
    how.nan_is_infinity = fill == Fill::nonfinite || fill == Fill::masked;
  }
  note_quantisation(sample, results, how);
  return how;
}

Difference beyond_rounding(const Sample& sample, Comparison how, const Values& actual,
                           const Values& expected, const Values& expected_for) {
  return beyond_rounding(sample, how, actual, expected, expected_for, [&](const Values& moved) {
    return sample.defining(moved, sample.reference_on(moved).value().results);
  });
}

Difference beyond_rounding(const Sample& sample, Comparison how, const Values& actual,
                           const Values& expected, const Values& expected_for,
                           c10::function_ref<Values(const Values&)> evaluate) {
  std::vector<Leeway> leeway(expected.size());
  how.leeway = &leeway;
  // How far a result moves is measured from today's, or else any change would explain itself.
  const auto today = sample.stored ? sample.reference_on(expected_for) : std::nullopt;
  const Values unmoved = today ? sample.defining(expected_for, today->results) : expected;
  if (sample.stored && (!today || how.structure(unmoved, expected)))
    return how.values(actual, expected);
  Spread spread(how, expected_for, unmoved, evaluate, leeway);
  spread.sample();
  spread.sample_boundaries();
  Difference mismatch = how.values(actual, expected);
  if (!mismatch || how.path == Path::same) return mismatch;

  // A result that has become more accurate has still changed.
  if (how.path == Path::other && (sample.stored ? sample.stored->is_from_other_device
                                                : sample.reference.differs_from_subject())) {
    add_wider_results(sample, expected_for, expected, leeway);
    if (!how.values(actual, expected)) return std::nullopt;
  }
  spread.sample_sums(terms_of(sample, expected));
  if (std::ranges::any_of(tensors_in(sample.inputs.arguments), is_expanded))
    spread.sample_constants();
  // Other draws cost the most, so they wait until they can make a difference.
  assume_largest_scales(how, leeway);
  if ((mismatch = how.values(actual, expected))) return mismatch;
  narrow_scales(sample, expected, leeway);
  return how.values(actual, expected);
}

}  // namespace optest
