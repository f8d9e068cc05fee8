// What has gone wrong with one op so far, and so which further cases would only cost time.
#pragma once

#include <set>

#include "engine/checks/probe.h"

namespace optest {

class Troubles {
 public:
  explicit Troubles(bool wants_every_fault) : wants_every_fault_(wants_every_fault) {}

  // For a failure that nothing excuses. It is distinct unless an earlier one is the same fault.
  void count(Aim aim, const Mismatch& mismatch);
  void count_distinct(Aim aim) { ++counts_[aim].faults; }
  void count_too_slow(Aim aim) { ++counts_[aim].too_slow; }
  // After a hang, or many faults among the variations of one aim.
  bool are_enough(Aim aim) const;
  bool are_enough_for_any() const;

  // For the traits of a failure, and the conditions of a known one.
  void note(const Traits& traits) { noted_.push_back(traits); }
  // Whether a fault on ordinary inputs would only show again on one that has these traits.
  bool would_repeat(Aim aim, const Traits& traits) const;

  // Such a probe has nothing more to tell: it lacks what to judge, or each failure costs a worker.
  void spend(const Probe& probe) { spent_.insert(&probe); }
  bool is_spent(const Probe& probe) const { return spent_.contains(&probe); }

 private:
  struct Counts {
    int faults = 0;
    int mismatches = 0;
    int crashes = 0;
    int too_slow = 0;
  };

  const bool wants_every_fault_;
  std::map<Aim, Counts> counts_;
  std::vector<Traits> noted_;
  std::set<const Probe*> spent_;
  bool hung_ = false;
};

inline bool is_fatal(const Mismatch& mismatch) {
  return mismatch.symptom == Symptom::crash || mismatch.symptom == Symptom::hang;
}

}  // namespace optest
