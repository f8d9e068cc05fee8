// Awkward matrices, batches whose items differ, and batches of more than 2^31 elements.
#include "engine/cases/twists.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr int64_t kLargeOrder = 512;

// With no batch, and with the size that sets the matrix's order at kLargeOrder. That is past its
// `max`, which only saves time.
std::optional<Variation> at_large_order(const Sweep& sweep, Variation variation) {
  const auto columns = [&] {
    return make_inputs(sweep.op, variation, 0).arguments[variation.twisted].toTensor().size(-1);
  };
  variation.size = Size::huge;
  for (const auto& symbol : variation.stated_case->symbols) {
    if (symbol.is_shape) variation.lengths[symbol.name] = symbol.large;
  }
  const int64_t stated = columns();
  for (const auto& symbol : variation.stated_case->symbols) {
    if (symbol.is_shape) continue;
    variation.lengths[symbol.name] = symbol.large;
    if (columns() != stated) return variation.lengths[symbol.name] = {kLargeOrder}, variation;
    variation.lengths.erase(symbol.name);
  }
  return std::nullopt;
}

}  // namespace

void sweep_matrices(Sweep& sweep) {
  if (!sweep.runs(Check::eager) && !sweep.runs(Check::precision)) return;
  for (const size_t position : sweep.floating_arguments()) {
    if (!sweep.spec.matrices.has(sweep.op.arguments()[position].name())) continue;
    for (Variation variation : sweep.in_each_choice(Aim::matrices)) {
      variation.twisted = position;
      if (variation.picks.empty() && sweep.wants("huge") && sweep.wants("sizes")) {
        if (auto large = at_large_order(sweep, variation)) {
          large->twist = Twist::orthogonal;
          sweep.visit(*large);
        }
      }
      variation.twist = Twist::singular;
      for (const int column : {0, -1}) {
        variation.level = column;
        sweep.visit_small_and_large(variation);
      }
    }
  }
}

void sweep_batches(Sweep& sweep) {
  const auto floating = sweep.floating_arguments();
  if (!sweep.runs(Check::eager) || sweep.spec.broadcasts || sweep.spec.random || floating.empty() ||
      !sweep.wants("values") || !sweep.inputs.arguments[floating[0]].isTensor() ||
      (sweep.spec.is_custom() && !sweep.inputs.free.has(sweep.op.arguments()[floating[0]].name())))
    return;
  for (Variation variation : sweep.in_each_choice(Aim::batches)) {
    variation.twist = Twist::odd_item;
    variation.twisted = floating[0];
    for (variation.level = 0; variation.level < kOddItems; ++variation.level) {
      Variation like = variation;
      like.fill = Fill::big;
      if (variation.level != large_item || !sweep.is_exempt(like)) sweep.visit(variation);
    }
  }
}

void sweep_vast(Sweep& sweep) {
  if (!sweep.settings.vast || !sweep.runs(Check::eager) || !sweep.wants("sizes") ||
      !sweep.wants("huge") || sweep.spec.random)
    return;
  for (const auto dtype : {c10::kBFloat16, c10::kHalf, c10::kChar, sweep.stated.dtype}) {
    Variation variation = sweep.with_dtype(dtype);
    variation.aim = Aim::vast;
    variation.size = Size::vast;
    if (sweep.accepts(dtype) && sweep.visit(variation)) return;
  }
}

}  // namespace optest
