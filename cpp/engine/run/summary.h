// What a run comes to. Its sections go into the results, and so `codegen report` shows the same.
#pragma once

#include "engine/run/outcome.h"

namespace optest {

using Tally = std::map<std::string, int64_t>;

// Those of several shards add up.
struct Section {
  std::string title;
  std::string title_of_zeros;  // under which the names that count nothing are listed
  Tally counts = {};
};

std::vector<std::string> checks_off(const Results& results);

std::vector<Section> sections_of(const Results& results);
std::string summary_text(const Results& results, double seconds);

}  // namespace optest
