// Runs ops in workers, ahead of the tests that wait for them, and replaces workers that die.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>

#include "engine/run/outcome.h"

namespace optest {

class Process;

// Where a worker cannot prepare, the members throw SetupError or DeviceAbsent.
class Pool {
 public:
  // `on_progress` gets the number of finished ops, several times a second.
  Pool(const Plan& plan, const Options& options, std::function<void(size_t)> on_progress);
  ~Pool();

  // Starts on the ops in order, dropping any earlier work, and waits until one worker is ready.
  void start(const Ops& ops);

  const Outcome& wait_for(const Op& op);

  // Those that no test has waited for yet are among them.
  const std::map<const Op*, Outcome>& finished() const { return finished_; }
  // What the libraries registered. It is known once a worker has been ready.
  const std::vector<LoadedKernel>& loaded() const { return loaded_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    const Op* op;
    std::map<uint64_t, Steps::Fatal> fatal = {};
    double seconds = 0;
    bool scouts = false;
  };

  // A worker has a job from the moment that it is started, and begins it when it is ready.
  struct Worker {
    Job job;
    std::unique_ptr<Process> process;
    std::optional<Clock::time_point> began = {};
    bool was_misused = false;  // by an earlier op
  };

  Job next_job();
  void restart(Worker& worker);
  void advance();
  void attend(Worker& worker, double passed);
  void begin(Worker& worker);
  void lose(Worker& worker, Steps::Fatal fatal);
  void finish(Worker& worker, OpResult result);

  const Plan& plan_;
  const Options& options_;
  std::function<void(size_t)> on_progress_;
  std::deque<const Op*> queue_;
  std::vector<Worker> workers_;
  std::map<const Op*, Outcome> finished_;
  std::vector<LoadedKernel> loaded_;
  double seconds_to_explore_ = 0;  // for each op
  bool prepared_ = false;
  Clock::time_point last_look_;
};

}  // namespace optest
