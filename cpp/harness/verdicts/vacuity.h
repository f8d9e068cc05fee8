// Tells stated cases that would pass with almost any kernel.
#pragma once

#include "harness/judge/trial.h"

namespace optest {

// What is wrong with the op's stated trials taken together, if anything.
std::optional<std::string> find_vacuity(const std::vector<const Trial*>& stated);

}  // namespace optest
