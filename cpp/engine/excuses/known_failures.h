// One op's known failures, and which of them have been borne out.
#pragma once

#include <set>

#include "engine/excuses/traits.h"

namespace optest {

class KnownFailures {
 public:
  KnownFailures(const Op& spec, const Settings& settings);

  const std::vector<const KnownFailure*>& entries() const { return entries_; }
  // Whether any entry could apply to the check. Most ops have none, which saves working out traits.
  bool mentions(Check check) const;
  // The entry that skips the whole op on this device, if any, for a kernel of this kind.
  const KnownFailure* skip_of_op(Kernel kernel) const;
  // The entry that says not to run the probe: it asks for that, or its crash has been seen once.
  const KnownFailure* skip_of(const Traits& traits);
  // The same, but nothing is to be run or left unrun on the answer.
  const KnownFailure* would_skip(const Traits& traits) const;
  // The traits must include the symptom.
  const KnownFailure* excuse_for(const Traits& traits, const std::string& message) const;
  // Notes that the entry's fault was seen. Returns whether that is the first time.
  bool confirm(const KnownFailure& entry, bool fatal);

  // Lists the entries whose cases ran and did not fail.
  void note_stale(OpResult& result) const;

 private:
  std::vector<const KnownFailure*> entries_;
  std::set<const KnownFailure*> unasked_;  // --checks leaves out one that may show them
  std::set<const KnownFailure*> tried_;
  std::set<const KnownFailure*> confirmed_;
  std::set<const KnownFailure*> fatal_;
};

// That of the entry which applies. The more specific one wins, then the user's, then the later.
Tolerance stated_tolerance(const Op& spec, const Traits& traits);

}  // namespace optest
