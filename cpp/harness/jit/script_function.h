// A reference that is written in TorchScript.
#pragma once

#include <functional>

#include "harness/runtime/values.h"

namespace optest {

// Calls the last function that the source defines.
std::function<Values(const Values&)> compile_script_function(const std::string& source);

}  // namespace optest
