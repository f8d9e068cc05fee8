// Works out how much of a difference between results rounding accounts for.
#pragma once

#include "engine/cases/sample.h"

namespace optest {

// What the sample's inputs alone say about how to compare these flat results.
Comparison comparison_for(const Sample& sample, Path path, const Values& results);

// For flat results that `how` has found to differ. It calls the reference again, until they agree
// or nothing is left to try. Note [Rounding is no fault]
Difference beyond_rounding(const Sample& sample, Comparison how, const Values& actual,
                           const Values& expected, const Values& expected_for);
// The same where `expected` is not the reference's, but what `evaluate` gives for `expected_for`.
Difference beyond_rounding(const Sample& sample, Comparison how, const Values& actual,
                           const Values& expected, const Values& expected_for,
                           c10::function_ref<Values(const Values&)> evaluate);

}  // namespace optest
