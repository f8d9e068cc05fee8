// How results differ, with no tolerance.
#pragma once

#include "engine/libtorch/values.h"

namespace optest {

// Strides do not count.
bool same_bits(const Values& first, const Values& second);
// The most steps of their dtype between two finite numbers, in results of one shape and dtype.
int64_t ulps_between(const Values& first, const Values& second);

}  // namespace optest
