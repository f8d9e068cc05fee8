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

// One line on a terminal that is rewritten as ops finish. It shows nothing anywhere else.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted);
  void show(size_t finished, size_t total, size_t failed);
  void clear();

 private:
  bool enabled_;
  std::string shown_;
};

}  // namespace optest::runner
