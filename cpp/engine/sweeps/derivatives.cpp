// Points at which a function is smooth but its derivative's formula tends to divide by zero or
// overflow.
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr int kDrawsOfTies = 2;
// Powers of two. The differences of such values overflow exp() in float32, and in float64.
constexpr int64_t kScalesFarApart[] = {5, 8};
constexpr int64_t kScaleNearZero = -3;

void visit_special_tensors(Sweep& sweep, Variation variation) {
  for (const size_t position : sweep.floating_arguments()) {
    const std::string& name = sweep.op.arguments()[position].name();
    const IValue& argument = sweep.inputs.arguments[position];
    variation.twisted = position;
    variation.twist = Twist::zero;
    const bool is_free = sweep.inputs.free.has(name);
    if (is_free || sweep.spec.matrices.has(name)) sweep.visit(variation);
    if (!argument.isTensor() || argument.toTensor().dim() < 2) continue;
    const bool is_square = argument.toTensor().size(-1) == argument.toTensor().size(-2);
    variation.twist = Twist::identity;
    if (sweep.spec.matrices.has(name) || (is_square && (is_free || !sweep.spec.is_custom())))
      sweep.visit(variation);
    if (!sweep.spec.matrices.has(name)) continue;
    Variation singular = variation;
    singular.twist = Twist::singular;
    sweep.visit(singular);
  }
}

// Also as a short vector, since a product of many small numbers is just zero.
void visit_small_halves(Sweep& sweep, Variation variation) {
  variation.fill = Fill::minute, variation.level = kScaleNearZero, variation.dtype = c10::kHalf;
  sweep.visit(variation);
  for (const auto& symbol : variation.stated_case->symbols) {
    if (!symbol.is_shape || !symbol.allows({3}) || !sweep.wants("sizes")) continue;
    variation.lengths[symbol.name] = {3};
    const int64_t least = sweep.spec.broadcasts ? -5 : -7;
    for (variation.level = -4; variation.level >= least; --variation.level) sweep.visit(variation);
  }
}

// A formula that guesses from shapes whether an argument is a batch or a vector then guesses wrong.
void visit_equal_lengths(Sweep& sweep, Variation variation) {
  variation.set_all_lengths(3);
  if (sweep.wants("sizes") && !sweep.spec.broadcasts && !sweep.spec.is_custom())
    sweep.visit(variation);
}

// ATen's ops have many choices, and those share most of a formula.
bool is_atens_choice(const Sweep& sweep, const Variation& variation) {
  return !variation.picks.empty() && !sweep.has_users_kernel();
}

void visit_scales(Sweep& sweep, Variation variation) {
  for (const std::string& binding : sweep.inputs.free) {
    variation.scaled = binding;
    variation.fill = Fill::extreme;
    for (const int64_t scale : kScalesFarApart) {
      variation.level = scale;
      if (!sweep.spec.lacks_reference()) sweep.visit(variation);
      if (is_atens_choice(sweep, variation)) break;
    }
    if (sweep.accepts(c10::kHalf)) visit_small_halves(sweep, variation);
  }
}

}  // namespace

void sweep_derivatives(Sweep& sweep) {
  if (!sweep.runs(Check::gradient) || !sweep.wants("values") || !is_inexact(sweep.stated.dtype))
    return;
  for (Variation variation : sweep.in_each_choice(Aim::derivatives)) {
    visit_special_tensors(sweep, variation);
    visit_scales(sweep, variation);
    visit_equal_lengths(sweep, variation);
    variation.fill = Fill::ties;
    for (; variation.level < kDrawsOfTies && sweep.inputs.takes_any_value(); ++variation.level)
      sweep.visit(variation);
  }
}

}  // namespace optest
