// An op gives what its definition gives, which shares no code with libtorch.
#include "engine/references/definition.h"

#include "engine/checks/probe.h"
#include "engine/comparison/elements.h"
#include "engine/comparison/rounding.h"
#include "engine/libtorch/twins.h"

namespace optest {
namespace {

constexpr int64_t kMostElementsDefined = 100'000;
// Tight enough to show a coefficient that is wrong in its last digits.
constexpr double kRtolOfDoubles = 1e-13;
constexpr const char* kWrongSign = ": the zero has the wrong sign";

// What a narrow dtype makes of these is for `precision` to judge.
bool is_extreme(const Variation& variation) {
  const Fill fill = variation.fill;
  return !variation.scaled.empty() || variation.twist == Twist::scalar ||
         (fill != Fill::plain && fill != Fill::ties && fill != Fill::nonfinite);
}

// The check `layout` holds other layouts against this one.
bool suits_a_definition(const Sample& sample) {
  const auto fits = [](const at::Tensor& tensor) {
    return is_dense(tensor) && tensor.numel() <= kMostElementsDefined &&
           (is_working_dtype(tensor.scalar_type()) || !is_inexact(tensor.scalar_type()));
  };
  const Variation& variation = sample.variation;
  // Promotion rounds a 0-dim tensor to the dtype of the others.
  if (!variation.mixed.empty() && variation.twist == Twist::zero_dim) return false;
  return variation.layout == Layout::contiguous &&
         has_definition(sample.subject.spec, sample.subject.op) &&
         std::ranges::all_of(tensors_in(sample.inputs.arguments), fits) &&
         std::ranges::all_of(tensors_in(sample.expected()), fits);
}

Values as_tensors(const Values& results) {
  Values tensors = flatten(results);
  for (IValue& result : tensors) {
    if (holds_numbers(result)) result = values_of(result);
  }
  return tensors;
}

Values in_widest_dtypes(const Values& values) {
  return map_tensors(values, [](const at::Tensor& tensor) {
    const auto dtype = tensor.scalar_type();
    return is_inexact(dtype)     ? widened(tensor)
           : dtype == c10::kBool ? tensor
                                 : tensor.to(c10::kLong);
  });
}

Values comparable(const Sample& sample, const Values& arguments, const Values& results) {
  if (!sample.criteria.defining) return results;
  return sample.defining(in_widest_dtypes(arguments), in_widest_dtypes(results));
}

// The first element of which `is_wrong` holds.
Difference find_element(
    const Values& got, const Values& wanted, const char* remark,
    c10::function_ref<at::Tensor(const at::Tensor&, const at::Tensor&)> is_wrong) {
  for (size_t i = 0; i < got.size(); ++i) {
    if (!got[i].isTensor() || !holds_numbers(got[i])) continue;
    const auto &actual = got[i].toTensor(), &expected = wanted[i].toTensor();
    const at::Tensor wrong = is_wrong(actual, expected);
    if (!wrong.defined() || !wrong.any().item<bool>()) continue;
    Mismatch mismatch =
        wrong_element(actual, expected, wrong.flatten().nonzero()[0].item<int64_t>());
    mismatch.message = result_name(i, got.size()) + mismatch.message + remark;
    mismatch.result = i;
    return mismatch;
  }
  return std::nullopt;
}

at::Tensor is_integer_for_nan(const at::Tensor& actual, const at::Tensor& expected) {
  return !is_inexact(actual.scalar_type()) && expected.is_floating_point() ? expected.isnan()
                                                                           : at::Tensor();
}

at::Tensor is_other_zero(const at::Tensor& actual, const at::Tensor& expected) {
  if (!actual.is_floating_point() || !expected.is_floating_point()) return {};
  return expected.eq(0).logical_and(actual.signbit().ne(expected.signbit()));
}

Finding compare_with(const Defined& defined, const Sample& sample, const Values& results) {
  const Values& arguments = sample.inputs.arguments;
  const Values actual = as_tensors(results), expected = defined.results_beside(actual);
  Comparison how = comparison_for(sample, Path::wider, actual);
  if (auto mismatch = how.structure(actual, expected)) return mismatch;
  if (auto mismatch =
          find_element(actual, expected, ": there is no such integer", is_integer_for_nan))
    return mismatch;
  if (defined.strictness() != Strictness::close && sample.variation.mixed.empty()) {
    if (auto mismatch = Comparison{.entry = {.stated = true}}.values(actual, expected))
      return mismatch;
    // Only stock libtorch on the CPU is held to that.
    if (defined.strictness() == Strictness::with_zero_signs && sample.reference.is_subject())
      return find_element(actual, expected, kWrongSign, is_other_zero);
    return Difference();
  }

  if (epsilon_of(precision_of(actual)) > epsilon_of(how.input_precision))
    how.input_precision = precision_of(actual);
  const bool is_inexact_result = std::ranges::any_of(
      tensors_in(actual),
      [](const at::Tensor& result) { return is_inexact(result.scalar_type()); });
  if (is_extreme(sample.variation) && is_inexact_result &&
      !is_double_precision(how.input_precision))
    return Finding::none();
  if (!is_extreme(sample.variation)) how.rtol_of_doubles = kRtolOfDoubles;
  if (!how.values(actual, expected)) return Difference();
  const Values got = comparable(sample, arguments, actual),
               wanted = comparable(sample, arguments, expected);
  if (sample.criteria.defining && !how.structure_and_values(got, wanted)) return Difference();
  if (auto mismatch = how.structure(got, wanted)) return mismatch;
  return beyond_rounding(sample, how, got, wanted, arguments, [&](const Values& moved) {
    return comparable(sample, moved, Defined(sample.subject, moved).results_beside(actual));
  });
}

Finding check_definition(Sample& sample) {
  std::optional<Defined> defined;
  try {
    defined.emplace(sample.subject, sample.inputs.arguments);
  } catch (const std::exception& error) {
    if (lack_in(error)) return Finding::none();
    throw;
  }
  Finding finding = compare_with(*defined, sample, sample.results());
  // A weakness that the reference shares is not the op's.
  const bool is_shared = finding.mismatch && !sample.reference.is_subject() &&
                         compare_with(*defined, sample, sample.expected()).mismatch;
  return is_shared ? Finding::none() : finding;
}

// It states the one expected number, so that it needs no NumPy.
void write_definition(Sample& sample, Script& script) {
  const std::string results = "run(" + script.placed() + ")";
  if (script.symptom() == Symptom::raises) return script.add(results);
  const Values& arguments = sample.inputs.arguments;
  const Values actual = as_tensors(sample.results());
  const Values expected = Defined(sample.subject, arguments).results_beside(actual);
  if (script.symptom() != Symptom::values) {
    Values shapes;
    for (const auto& tensor : tensors_in(expected)) shapes.push_back(make_int_list(tensor.sizes()));
    script.add("shapes = [list(x.shape) for x in flat(" + results + ")]");
    return script.add("assert shapes == " + Recipes().spell(make_list(shapes)) + ", shapes");
  }
  if (find_element(actual, expected, "", is_integer_for_nan))
    return script.expect_to_raise(results);
  const Mismatch& mismatch = script.mismatch();
  const auto wanted = values_of(comparable(sample, arguments, expected).at(mismatch.result));
  const std::string number = Recipes().spell(wanted.flatten()[mismatch.index].clone());
  const std::string all = sample.criteria.defining          ? "flat(args_defining(" + results + "))"
                          : sample.expected()[0].isScalar() ? "torch.tensor(" + results + ")"
                                                            : "flat(" + results + ")";
  script.add(c10::str("result = ", all, "[", mismatch.result, "].flatten()[", mismatch.index, "]"));
  script.add(script.checking("result", number, /*dtypes=*/false));
  if (mismatch.message.ends_with(kWrongSign))
    script.add("assert result.signbit() == " + number + ".signbit(), result");
}

}  // namespace

Probes definition_probes() {
  return {
      {.check = Check::definition,
       .name = "numpy",
       .situation = "against its definition, ",
       .after = "precision/float64",
       .aims = {Aim::ordinary, Aim::thresholds, Aim::neighbours},
       .kernel = [](Sample& sample) { return eager_kernel_if(suits_a_definition(sample), sample); },
       .run = check_definition,
       .script = write_definition}};
}

}  // namespace optest
