// Note [The truth at an extreme]
// Far from ordinary values two kernels rightly disagree, so a result is held against the truth
// alone: what a wider dtype or exact arithmetic gives. It fails where the dtype can hold that and
// the op is well conditioned, unless the reference is as wrong there.
#pragma once

#include "engine/cases/sample.h"

namespace optest {

struct Truth {
  Values arguments;  // the sample's, widened
  // Gives flat results, and may throw.
  std::function<Values(const Values&)> evaluate;
  Values results;
  // From exact arithmetic: for each element, what its error is measured against if that is more
  // than the value. It is negative where there is no finite value.
  at::Tensor scales = {};
  bool only_overflows = false;  // the results are no more accurate than those that they judge
};

struct Shortfall {
  Difference mismatch;
  double ulps = 0;  // the worst that conditioning does not explain, if there are `scales`
};

// `own` has the reference's flat results in the sample's dtype, if it is not the op itself.
Shortfall compare_with_truth(const Sample& sample, const Values& actual, const Truth& truth,
                             const Values& own);

}  // namespace optest
