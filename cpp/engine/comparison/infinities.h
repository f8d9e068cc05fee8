// What a user's op may make of inputs that are not finite.
#pragma once

#include "engine/cases/sample.h"

namespace optest {

// The actual flat results, with the expected ones wherever the op is free. That is where the
// reference makes a NaN of an infinity. Unless the op is elementwise, it is also wherever an
// infinity changes the reference's result, and wherever the op's is not finite: how far these
// spread depends on the algorithm. What remains is that a NaN is not lost.
Values with_free_elements_as_expected(const Sample& sample, const Values& arguments, Values actual,
                                      const Values& expected);

}  // namespace optest
