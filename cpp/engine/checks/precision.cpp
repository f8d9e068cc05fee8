// A result in low precision is close to what the same inputs give in a wider dtype.
#include "engine/checks/probe.h"
#include "engine/comparison/widening.h"
#include "engine/language/constants.h"

namespace optest {
namespace {

bool is_narrow(const at::Tensor& tensor) { return is_narrower(tensor, c10::kDouble); }

bool has_precision_to_lose(const Sample& sample) {
  // Extreme values overflow and underflow on the way, which is the dtype's doing.
  const Fill fill = sample.variation.fill;
  const bool ordinary =
      fill == Fill::plain || (fill == Fill::shifted && (sample.variation.size == Size::huge ||
                                                        sample.variation.aim == Aim::thresholds));
  // Promotion rounds a 0-dim tensor to the dtype of the others, which widening would undo.
  if (!sample.variation.mixed.empty() && sample.variation.twist == Twist::zero_dim) return false;
  const auto tensors = tensors_in(sample.inputs.arguments);
  return ordinary && !sample.subject.spec.random && sample.variation.layout == Layout::contiguous &&
         std::ranges::any_of(tensors, is_narrow) && std::ranges::all_of(tensors, is_dense);
}

// A kernel may return before it looks at the dtype of an empty input.
bool shows_nothing(const Sample& sample) {
  const auto is_empty = [](const at::Tensor& tensor) { return tensor.numel() == 0; };
  const auto results = tensors_in(sample.expected());
  auto narrow = tensors_in(sample.inputs.arguments);
  std::erase_if(narrow, std::not_fn(is_narrow));
  return std::ranges::all_of(narrow, is_empty) ||
         (!results.empty() && std::ranges::all_of(results, is_empty));
}

Finding check_precision(Sample& sample) {
  const auto wide = ask_in_wider_dtype(sample, sample.inputs.arguments);
  if (!wide) return Finding::none();
  Difference mismatch = sample.compare(sample.actual().results, wide->call, Path::wider);
  if (!mismatch) return shows_nothing(sample) ? Finding::none() : mismatch;
  // Rounding can change how many results there are, as with unique().
  if (mismatch->symptom != Symptom::values) return Finding::none();
  // A weakness that the reference shares is not the op's.
  const bool is_shared =
      sample.reference.differs_from_subject() &&
      (sample.subject.spec.is_custom() || sample.variation.aim != Aim::ordinary) &&
      sample.compare(sample.expected(), wide->call, Path::wider);
  if (is_shared) return Finding::none();
  mismatch->message = "against " + name_of(wide->dtype) + ", " + mismatch->message;
  return mismatch;
}

void write_precision(Sample& sample, Script& script) {
  script.expect_as_widened(ask_in_wider_dtype(sample, sample.inputs.arguments).value());
}

}  // namespace

Probes precision_probes() {
  Probes probes = {
      {.check = Check::precision,
       .name = "float64",
       .after = kEagerProbe,
       .aims = {Aim::ordinary, Aim::thresholds, Aim::matrices},
       .kernel =
           [](Sample& sample) { return eager_kernel_if(has_precision_to_lose(sample), sample); },
       .run = check_precision,
       .script = write_precision},
      nan_probe()};
  std::ranges::move(range_probes(), std::back_inserter(probes));
  return probes;
}

}  // namespace optest
