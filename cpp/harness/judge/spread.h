// Note [Rounding is no fault]
// No fixed tolerance suits both a well-conditioned op and one that cancels, or steps as floor()
// does. So before a difference counts, the reference is run again on inputs that are moved by their
// own rounding error, and each element may differ by a few times as much as it moved. Multiples of
// a half are exact and stay where they are, so faults at ties and boundaries still count.
#pragma once

#include "harness/judge/compare.h"

namespace optest {

// `evaluate` gives flat results for arguments, and may throw.
std::vector<at::Tensor> measure_spread(const Values& arguments, const Values& expected,
                                       double epsilon,
                                       c10::function_ref<Values(const Values&)> evaluate);

}  // namespace optest
