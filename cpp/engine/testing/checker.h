// Puts samples through the probes, surviving crashes, and keeps the op's result.
#pragma once

#include "engine/excuses/fault.h"
#include "engine/excuses/known_failures.h"
#include "engine/snapshots/keepsakes.h"
#include "engine/testing/limits.h"
#include "engine/testing/reach.h"
#include "engine/testing/refusals.h"
#include "engine/testing/troubles.h"

namespace optest {

enum class Checked { compared, not_compared, refused };

class Checker {
 public:
  Checker(OpUnderTest& tested, Steps& steps, Reach& reach);

  // Makes the inputs and asks the reference. Without a sample, `why_not` has the cause, and a crash
  // of the reference has been reported if `report_crash`.
  std::unique_ptr<Sample> prepare(const Variation& variation, Sample* stated, bool report_crash,
                                  std::string* why_not = nullptr);
  // Runs every probe that applies.
  Checked run_checks(Sample& sample);
  // Runs the op's cases of the snapshot, and says whether any was compared.
  bool compare_with_snapshot();
  // Whether the op raises on a stated sample that the reference accepts. Nothing is reported.
  bool is_refused(Sample& sample);
  // Once the stated sample's sweeps are done.
  void fail_unstated_limits(Sample& stated);
  // For a fault of the test values themselves.
  void fail_values(const std::string& message, const Sample* sample);

  // Why the device cannot run the sample, if it lacks the op or the dtype.
  std::optional<std::string> lacking_on_device(Sample& sample);
  bool has_seen_enough(Aim aim = Aim::ordinary) const { return troubles_.are_enough(aim); }
  bool has_faults() const { return !faults_.empty(); }
  bool would_repeat(const Variation& variation) const;
  const KnownFailures& known() const { return known_; }
  OpResult finish();

 private:
  std::optional<Mismatch> fatal_end_of(uint64_t step);
  void give_up_as_too_slow(const Variation& variation);
  void require_sound_device(const std::string& last_error);
  Finding run(const Probe& probe, Sample& sample, uint64_t step);
  // Runs the probe if it applies, and notes and reports how that went. `failed` has the probes that
  // have failed on the sample.
  Finding put(const Probe& probe, Sample& sample, std::set<std::string>& failed,
              bool shrinks = true);
  bool hides_known_fault(const Probe& probe, Sample& sample, const std::set<std::string>& failed);
  bool is_spent_by_a_failure(const Probe& probe) const;
  void check_unanswered(Sample& sample);
  bool says_device_lacks_kernel(const std::string& error) const;
  void report(const Probe& probe, Sample& sample, Traits traits, Mismatch mismatch,
              bool shrinks = true);
  bool would_crash_again(const Sample& sample, const Traits& traits) const;
  void note_unrun(Check check, const KnownFailure& entry);

  OpUnderTest& tested_;
  Subject& subject_ = tested_.subject;
  Steps& steps_;
  Reach& reach_;
  KnownFailures known_;
  Refusals refusals_;
  OpResult result_;
  bool has_values_ = false;  // in the results of the sample that is being checked
  Troubles troubles_{subject_.settings.wants_every_fault};
  std::map<size_t, Fault> faults_;  // by the position of each one's failure
  Keepsakes keepsakes_;
  Pace pace_of_reference_, pace_of_checks_;
};

}  // namespace optest
