#include "engine/checks/asking_twins.h"

#include "engine/derivatives/modes.h"
#include "engine/libtorch/twins.h"

namespace optest {
namespace {

bool is_only_resized(const Sample& sample) {
  const Variation& variation = sample.variation;
  return variation.layout == Layout::contiguous && variation.picks.empty() &&
         variation.dtype == sample.stated->variation.dtype;
}

}  // namespace

bool has_new_outline(const Sample& sample) {
  const Variation& variation = sample.variation;
  const bool is_long = variation.size == Size::huge || variation.size == Size::long_ ||
                       (variation.size == Size::multiple && !is_only_resized(sample)) ||
                       (variation.size == Size::large && variation.draw != 1);
  return variation.fill == Fill::plain && !is_long && !is_only_for_kernels(sample) &&
         std::ranges::none_of(sample.inputs.arguments, &IValue::isStorage) &&
         std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense) &&
         std::ranges::all_of(tensors_in(sample.expected()), is_dense);
}

bool is_near_stated(const Sample& sample) {
  const Variation& variation = sample.variation;
  const int changes = variation.picks.size() + (variation.layout != Layout::contiguous) +
                      (variation.size != Size::small) + (variation.twist != Twist::none);
  const bool is_dense_layout = variation.layout == Layout::contiguous ||
                               variation.layout == Layout::transposed ||
                               variation.layout == Layout::channels_last;
  return has_new_outline(sample) && changes <= 1 && !variation.stated_case->traced() &&
         is_dense_layout && variation.size != Size::tail && variation.size != Size::multiple &&
         variation.mixed.empty() && !variation.laid_out &&
         (!sample.stated || variation.dtype == sample.stated->variation.dtype);
}

std::optional<Kernel> twin_kernel_if(bool applies, const Sample& sample, const char* question) {
  return eager_kernel_if(applies && twin_of(sample.subject.op, question), sample);
}

Finding ask_twin(Sample& sample, const char* question,
                 c10::function_ref<Finding(const Values&)> judge) {
  const WithAutograd as_when_tracing;
  try {
    return judge(sample.subject.call(*twin_of(sample.subject.op, question), sample.placed()));
  } catch (const std::exception& error) {
    const auto lack = lack_in(error);
    if (!lack) throw;
    if (!sample.subject.insists_on(Check::fake) || !lack->starts_with("a fake kernel"))
      return Finding::lacking(*lack);
    return Mismatch{Symptom::raises, "it lacks " + *lack};
  }
}

}  // namespace optest
