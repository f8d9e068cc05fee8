// What op_tests tells the person who runs it.
#pragma once

#include <string>
#include <vector>

#include "runner/options.h"
#include "runner/outcome.h"

namespace optest::runner {

// The first few failures that nothing excuses, each ending with the command that reruns it.
std::vector<std::string> describe_failures(const Options& options, const Outcome& outcome);

std::string describe_run(const Options& options, const Outcomes& outcomes, double seconds);

// Why a run in which every op was skipped compared nothing.
std::string describe_idle_run(const Outcomes& outcomes);

}  // namespace optest::runner
