// What the test of one op found.
#pragma once

#include <memory>
#include <set>

#include "engine/plan/plan.h"

namespace optest {

struct Failure {
  Check check = Check::eager;
  std::string message;  // what is wrong, the first wrong element, and the inputs
  std::string script;
  Traits traits;                   // what a known-failures entry can match
  OptionalText known = {};         // the reason of the entry that excuses it, if any
  OptionalText known_source = {};  // that entry's "file:line"
  std::string cause = {};  // the same for the failures of any op that are likely to be one fault
  Traits scope = {};       // the conditions of an entry that is as narrow as the fault
  bool by_chance = false;  // other random values may not show it
};

// How an op's results differ from those of a snapshot.
struct Drift {
  int64_t cases = 0;
  int64_t changed = 0;  // in any bit
  int64_t ulps = 0;     // the largest difference
};

// A kernel that a --load library registered.
struct LoadedKernel {
  std::string library;
  std::string op;   // "gelu", "add.out", or "myops::scale" outside ATen
  std::string key;  // its dispatch key, or "static_runtime"
  int64_t cases = 0;

  std::string name() const { return op + " at " + key; }
};

// Inputs that a custom op turned down with the same error. See Note [Preconditions are not faults].
struct Refusal {
  std::string sweep;
  std::string message;
  int64_t cases = 0;
};

// A known-failures entry that kept some of an op's inputs or probes from running.
struct Unrun {
  std::string reason;
  std::string source;  // "file:line"
};

// Starts the reason to skip what the device lacks.
constexpr const char* kNoKernelOn = "no kernel on ";

struct OpResult {
  Status status = Status::skipped;
  // Of a skip, or of a known failure that shows no failure: a general reason, then optionally ": "
  // and particulars.
  std::string reason;
  int64_t cases = 0;
  std::optional<Kernel> kernel;
  bool device_fallback = false;  // the device has no kernel of its own for the op
  std::map<Check, Status> checks;
  std::vector<Failure> failures;
  std::vector<std::string> stale;          // "file:line" of the known failures that did not fail
  std::vector<std::string> stale_reasons;  // the same entries' reasons
  bool gave_up = false;                    // it failed so often that some cases were left out
  std::vector<Unrun> unrun;
  std::vector<LoadedKernel> loaded;  // the op's own, and any other that its cases ran
  std::vector<Refusal> refusals;
  std::vector<std::string> notes;  // weaknesses that nothing shows to be faults
  std::set<std::string>
      lacks;  // formulas and kernels that it does not have, and so were not judged
  std::set<std::string> too_slow;      // the sweeps that were cut short. Note [Slow or stuck]
  std::map<std::string, double> ulps;  // by dtype, the worst error that `exact` saw
  int64_t rows_run = 0;                // of traced calls
  std::vector<SkippedRows> rows_skipped;
  std::optional<Drift> drift;
  std::shared_ptr<const std::string> stored;  // its part of a snapshot

  void note(Check check, Status its) {
    checks[check] = std::max(checks[check], its);
    status = std::max(status, its);
  }
  void fail(Failure failure) {
    note(failure.check, Status::failed);
    failure.cause = name_of(failure.check);
    failures.push_back(std::move(failure));
  }
};

}  // namespace optest
