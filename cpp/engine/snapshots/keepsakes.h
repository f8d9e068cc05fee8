// Chooses the share of an op's cases that a snapshot stores.
#pragma once

#include <set>

#include "engine/cases/sample.h"

namespace optest {

class Keepsakes {
 public:
  // For a sample on which the op has just been called.
  void offer(Sample& sample);
  // For one that the reference has rejected.
  void offer_refused(Sample& sample);
  std::string encoded() const;

 private:
  void keep(const Sample& sample, const Values* results);

  std::map<std::pair<int, uint64_t>, std::string> candidates_;  // the most wanted first
  std::set<c10::ScalarType> dtypes_;                            // that have a candidate
};

}  // namespace optest
