// A result that the dtype can hold is not lost on the way, at an extreme or in a long sum.
#include "engine/checks/probe.h"
#include "engine/comparison/truth.h"
#include "engine/comparison/widening.h"
#include "engine/language/constants.h"

namespace optest {
namespace {

bool is_finite_or_exact(const at::Tensor& tensor) {
  return is_dense(tensor) &&
         (!is_working_dtype(tensor.scalar_type()) || tensor.isfinite().all().item<bool>());
}

std::optional<Widened> ask_in_int64(const Sample& sample) {
  Widened wide{c10::kLong, {}, {}};
  Values arguments = sample.inputs.arguments;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto tensors = tensors_in(arguments[i]);
    if (tensors.empty() || tensors[0].scalar_type() != sample.variation.dtype) continue;
    arguments[i] =
        map_tensors(arguments[i], [](const at::Tensor& tensor) { return tensor.to(c10::kLong); });
    wide.positions.push_back(i);
  }
  const auto call = sample.reference_on(arguments);
  return call ? std::optional((wide.call = *call, wide)) : std::nullopt;
}

// Where there is no wider dtype, it is the reference's own answer.
std::optional<Widened> widest_answer(const Sample& sample) {
  const auto dtype = sample.variation.dtype;
  if (!is_inexact(dtype)) return ask_in_int64(sample);
  if (!is_double_precision(dtype)) return ask_in_wider_dtype(sample, sample.inputs.arguments);
  return Widened{dtype, {}, {sample.inputs.arguments, sample.expected()}};
}

// As a reference does that starts with x.float(), and then overflows as a kernel would.
bool computes_in_float32(const Values& results) {
  return std::ranges::all_of(tensors_in(results), [](const at::Tensor& result) {
    return !is_dense_floating(result) ||
           result.to(c10::kFloat).eq(result).logical_or(result.isnan()).all().item<bool>();
  });
}

// As where an argument names the dtype to compute in.
bool is_no_wider(const Values& results, const Values& actual) {
  return precision_of(results) != c10::kDouble && precision_of(results) == precision_of(actual);
}

// What defines a result is worked out in a dtype in which it cannot overflow itself.
Values defining_wide(const Sample& sample, const Values& arguments, const Values& results) {
  if (!sample.criteria.defining) return flatten(results);
  return sample.defining(arguments, map_tensors(results, [](const at::Tensor& result) {
                           return is_narrower(result, c10::kDouble) ? widened(result) : result;
                         }));
}

Finding check_range(Sample& sample) {
  const Op& spec = sample.subject.spec;
  const Values& actual = sample.results();
  // An input that is computed from the extreme one may have overflowed.
  if (sample.variation.aim == Aim::range && !spec.broadcasts &&
      !std::ranges::all_of(tensors_in(sample.inputs.arguments), is_finite_or_exact))
    return Finding::none();
  const auto wide = widest_answer(sample);
  if (!wide) return Finding::none();
  const Values& arguments = wide->call.arguments;
  const auto evaluate = [&](const Values& moved) {
    return sample.defining(moved, sample.reference_on(moved).value().results);
  };
  Shortfall shortfall;
  try {
    const Truth truth{
        .arguments = arguments,
        .evaluate = evaluate,
        .results = sample.defining(arguments, wide->call.results),
        .only_overflows = wide->positions.empty() ||
                          (!spec.is_custom() && is_no_wider(wide->call.results, actual)) ||
                          (spec.is_custom() && computes_in_float32(wide->call.results))};
    const bool has_own = sample.reference.differs_from_subject();
    const Values own = has_own ? defining_wide(sample, arguments, sample.expected()) : Values();
    shortfall = compare_with_truth(sample, defining_wide(sample, arguments, actual), truth, own);
  } catch (const c10::Error&) {
    return Finding::none();  // what defines the results cannot take them
  }
  if (!shortfall.mismatch) return Difference();
  shortfall.mismatch->message =
      "against " + name_of(wide->dtype) + ", " + shortfall.mismatch->message;
  if (!spec.lacks_reference()) return shortfall.mismatch;
  Finding finding = Difference();
  finding.note = c10::str("loses its result in ", name_of(sample.variation.dtype),
                          sample.variation.aim == Aim::long_sums
                              ? " over a long sum"
                              : " at " + name_of(sample.variation.fill) + " values");
  return finding;
}

void write_range(Sample& sample, Script& script) {
  script.expect_as_widened(widest_answer(sample).value());
}

std::optional<Kernel> range_kernel(Sample& sample) {
  const bool is_widest = is_double_precision(sample.variation.dtype);
  return eager_kernel_if(sample.variation.fill != Fill::infinite &&
                             (!is_widest || sample.reference.differs_from_subject()),
                         sample);
}

}  // namespace

Probes range_probes() {
  const auto probe = [](const char* name, Aim aim) {
    return Probe{.check = Check::precision,
                 .name = name,
                 .aims = {aim},
                 .kernel = range_kernel,
                 .run = check_range,
                 .script = write_range};
  };
  return {probe("range", Aim::range), probe("long_sum", Aim::long_sums)};
}

}  // namespace optest
