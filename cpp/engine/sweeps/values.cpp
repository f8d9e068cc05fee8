// Ties, extremes, NaN and infinities in every unbounded rand().
#include "engine/sweeps/sweep.h"

namespace optest {

void sweep_values(Sweep& sweep) {
  if (!sweep.inputs.takes_any_value()) return;
  const auto visit_filled = [&](Variation variation, Fill fill, bool large_too) {
    variation.fill = fill;
    large_too ? sweep.visit_small_and_large(variation) : sweep.visit(variation);
  };
  for (const auto dtype : sweep.dtypes) {
    const bool main = dtype == sweep.stated.dtype;
    Variation variation = sweep.with_dtype(dtype);
    if (!main) variation.size = Size::large;
    if (dtype == c10::kBool) continue;
    if (is_inexact(dtype)) visit_filled(variation, Fill::nonfinite, main);
    if (main || dtype == c10::kLong || dtype == c10::kDouble)
      visit_filled(variation, Fill::ties, main);
    if (!c10::isComplexType(dtype)) visit_filled(variation, Fill::big, main);
    if (dtype == c10::kFloat || dtype == c10::kDouble) {
      visit_filled(variation, Fill::tiny, false);
      visit_filled(variation, Fill::shifted, false);
    }
  }
  for (const auto& variation : sweep.picked) {
    visit_filled(variation, Fill::ties, false);
    if (is_inexact(sweep.stated.dtype)) visit_filled(variation, Fill::nonfinite, false);
  }
}

}  // namespace optest
