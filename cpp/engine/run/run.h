// Runs a plan. This is all that a front end needs: it chooses the ops and their order, and waits
// for each. The members throw SetupError for bad usage or input.
#pragma once

#include "engine/run/pool.h"
#include "engine/run/progress.h"
#include "engine/run/results_file.h"
#include "engine/run/snapshot_file.h"

namespace optest {

class Run {
 public:
  // Adds the files that it will write to the options' inputs, so that no other output takes them.
  Run(const Plan& plan, Options& options);

  // Workers go through these ops in order, ahead of wait_for(). A run may have several rounds.
  void start_round(const Ops& ops);
  // Known once a round has started. If they are broken, every op is skipped.
  const Outcome* broken_foundations() const { return broken_ ? &*broken_ : nullptr; }
  const Outcome& wait_for(const Op& op);
  // An op that nobody has waited for counts as skipped.
  void end_round();

  // Prints the summary and writes the results. `selected` are the ops of all shards together.
  // Throws if none of them failed, but what was asked for never ran.
  void finish(const Ops& selected);

  const Results& results() const { return results_; }

 private:
  void check_foundations();
  void take(const Outcome& outcome);
  void on_progress(size_t finished);
  void save_finished();

  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  Results results_;
  ResultsFile file_;
  SnapshotFile snapshot_;
  ProgressLine progress_;
  Pool pool_;
  Ops round_;
  bool foundations_checked_ = false;
  std::optional<Outcome> broken_;
  size_t failed_ = 0;
  size_t saved_ = 0;  // how many of the pool's finished ops are in the incomplete results
};

// Makes Ctrl-C and its like end and collect the workers before they end this process.
void end_workers_on_signals();
void end_all_workers();

}  // namespace optest
