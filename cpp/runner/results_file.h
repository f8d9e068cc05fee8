// Writes the file that --results names.
#pragma once

#include <string>

namespace optest::runner {

// Both throw SetupError where the file cannot be written.
void check_results_path(const std::string& path);
void write_results(const std::string& path, const std::string& text);

}  // namespace optest::runner
