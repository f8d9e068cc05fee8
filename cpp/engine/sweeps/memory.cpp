// Arguments that lie far apart in memory, or on top of each other. Their probes place them.
#include "engine/libtorch/device.h"
#include "engine/sweeps/sweep.h"

namespace optest {

void sweep_far(Sweep& sweep) {
  Variation variation = sweep.stated;
  variation.layout = Layout::gaps;
  if (!test_device().is_cpu() || !sweep.runs(Check::layout) || !sweep.wants("layouts") ||
      sweep.is_exempt(variation) || sweep.spec.random)
    return;
  variation.layout = Layout::contiguous;
  variation.aim = Aim::far;
  // The levels are those of checks/far.cpp.
  for (variation.level = 0; variation.level < 3; ++variation.level) sweep.visit(variation);
  variation.level = 0;
  for (const size_t position : sweep.tensors) {
    variation.laid_out = position;
    if (sweep.tensors.size() > 1) sweep.visit(variation);
  }
}

void sweep_overlaps(Sweep& sweep) {
  if (!sweep.runs(Check::overlap) || sweep.spec.random) return;
  Variation variation = sweep.stated;
  variation.aim = Aim::overlap;
  for (const size_t position : sweep.floating_arguments()) {
    variation.laid_out = position;
    sweep.visit_small_and_large(variation);
    // A kernel that has a path for such a layout may work in place there.
    for (const Layout layout : {Layout::transposed, Layout::negative}) {
      Variation strided = variation;
      strided.layout = layout;
      if (sweep.wants("layouts")) sweep.visit(strided);
    }
  }
}

}  // namespace optest
