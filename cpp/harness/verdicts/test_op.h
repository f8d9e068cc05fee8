// Tests one op: its stated cases, whether they mean anything, and then their sweeps.
#pragma once

#include "harness/harness.h"

namespace optest {

OpResult test_op(const Op& op, const Settings& settings, Steps& steps);

}  // namespace optest
