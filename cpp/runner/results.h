// The file that --results names. docs/results.md describes its format.
#pragma once

#include <string>

#include "runner/options.h"
#include "runner/outcome.h"

namespace optest::runner {

// Both throw SetupError where the file cannot be written.
void check_results_path(const std::string& path);
void write_results(const Options& options, const Outcomes& outcomes);

}  // namespace optest::runner
