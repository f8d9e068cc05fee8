#include "engine/run/pool.h"

#include <algorithm>

#include "engine/run/process.h"

namespace optest {
namespace {

constexpr int kPollMilliseconds = 100;
// More time than this between two looks means that the run was suspended, not that a kernel hung.
constexpr double kLongestLook = 0.5;
// Loading libraries and finding a GPU can take far longer than a tight --timeout allows a step.
constexpr double kPrepareSeconds = 120;
constexpr double kPatienceIfVast = 10;
// The workers that one op may cost. Each hang also costs a whole time limit.
constexpr size_t kMostDeaths = 40;
constexpr int kMostHangs = 3;

double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

// The result of an op that no worker got to the end of.
OpResult unfinished(const std::string& circumstance, const Steps::Fatal& fatal) {
  OpResult result;
  result.fail({Check::isolation,
               circumstance + ": " + fatal.cause,
               "",
               {{Trait::symptom, {name_of(fatal.symptom())}}}});
  return result;
}

// A new worker costs more than most ops' misuses, so one in which stock libtorch passed them stays.
bool may_have_damaged_memory(const OpResult& result, const Settings& settings) {
  const auto misuse = result.checks.find(Check::misuse);
  if (misuse != result.checks.end() &&
      (misuse->second > Status::passed || !settings.libraries.empty()))
    return true;
  return std::ranges::any_of(result.failures, [](const Failure& failure) {
    const auto symptom = failure.traits.find(Trait::symptom);
    return !failure.known && symptom != failure.traits.end() &&
           symptom->second.has(name_of(Symptom::overwrites));
  });
}

}  // namespace

Pool::Pool(const Plan& plan, const Options& options, std::function<void(size_t)> on_progress)
    : plan_(plan), options_(options), on_progress_(std::move(on_progress)) {}
Pool::~Pool() = default;

void Pool::start(const Ops& ops) {
  workers_.clear();
  finished_.clear();
  queue_.assign(ops.begin(), ops.end());
  const auto explored = std::ranges::count_if(ops, [](const Op* op) { return !op->skip; });
  seconds_to_explore_ =
      options_.explore * std::min(1.0, 1.0 * options_.jobs / std::max(explored, 1L));
  last_look_ = Clock::now();
  while (!ops.empty() && !prepared_) advance();
}

const Outcome& Pool::wait_for(const Op& op) {
  while (!finished_.contains(&op) && !(queue_.empty() && workers_.empty())) advance();
  return finished_.at(&op);
}

// Each crash would repeat all of an op's checks. So where a misuse is known to crash, workers first
// scout for the fatal steps with that check alone.
Pool::Job Pool::next_job() {
  const Op* op = queue_.front();
  queue_.pop_front();
  const auto is_misuse = [](const KnownFailure& entry) {
    return entry.when.contains(Trait::check) && entry.when.at(Trait::check).has(kScoutedCheck);
  };
  return {.op = op,
          .scouts = options_.settings.runs(Check::misuse, *op) &&
                    options_.settings.runs(Check::eager, *op) &&
                    std::ranges::any_of(op->known_failures, is_misuse)};
}

void Pool::restart(Worker& worker) {
  worker.job.seconds += seconds_since(*std::exchange(worker.began, std::nullopt));
  worker.was_misused = false;
  worker.process.reset();
  worker.process = std::make_unique<Process>(plan_, options_);
}

void Pool::advance() {
  while (!queue_.empty() && std::ssize(workers_) < options_.jobs)
    workers_.push_back({next_job(), std::make_unique<Process>(plan_, options_)});
  std::vector<pollfd> descriptors;
  for (const Worker& worker : workers_) worker.process->watch(descriptors);
  poll(descriptors.data(), descriptors.size(), kPollMilliseconds);

  const double passed = std::min(seconds_since(last_look_), kLongestLook);
  last_look_ = Clock::now();
  for (Worker& worker : workers_) attend(worker, passed);
  std::erase_if(workers_, [](const Worker& worker) { return !worker.process; });
  on_progress_(finished_.size());
}

void Pool::attend(Worker& worker, double passed) {
  auto reply = worker.process->receive();
  if (!reply) {
    const double limit = worker.began
                             ? options_.timeout * (options_.settings.vast ? kPatienceIfVast : 1)
                             : std::max(options_.timeout, kPrepareSeconds);
    if (worker.process->seconds_in_step(passed) > limit) {
      lose(worker, {"no answer within the time limit of " + decimal(limit) + " s", true});
    }
    return;
  }
  switch (reply->kind) {
    case Reply::Kind::ready:
      prepared_ = true;
      loaded_ = std::move(reply->loaded);
      return begin(worker);
    case Reply::Kind::finished:
      if (std::exchange(worker.job.scouts, false)) return restart(worker);
      return finish(worker, std::move(reply->result));
    case Reply::Kind::abandoned:
      return lose(worker, {reply->cause});
    case Reply::Kind::setup_error:
      throw SetupError(reply->cause);
    case Reply::Kind::device_absent:
      throw DeviceAbsent(reply->cause);
  }
}

void Pool::begin(Worker& worker) {
  worker.began = Clock::now();
  const Job& job = worker.job;
  Task task{.fatal = job.fatal, .seconds_to_explore = seconds_to_explore_, .scouts = job.scouts};
  if (job.op != &plan_.foundations) task.op = job.op - plan_.ops.data();
  worker.process->assign(task);
}

// See Note [Surviving a crash].
void Pool::lose(Worker& worker, Steps::Fatal fatal) {
  const auto step = worker.process->end();
  fatal.cause += worker.process->last_output();
  worker.process.reset();
  if (!worker.began) {
    throw SetupError("a worker failed while it loaded the libraries and the device: " +
                     fatal.cause);
  }
  // The cause may be what another op's misuse did unseen, so it counts only if it happens again.
  if (worker.was_misused) return restart(worker);
  if (!step) return finish(worker, unfinished("the worker ended outside any step", fatal));

  auto& so_far = worker.job.fatal;
  so_far[*step] = fatal;
  const auto hangs = std::count_if(so_far.begin(), so_far.end(),
                                   [](const auto& entry) { return entry.second.hang; });
  if (so_far.size() > kMostDeaths || hangs > kMostHangs) {
    const std::string count = counted(so_far.size(), "worker");
    return finish(worker, unfinished("the op was given up after it ended " + count, fatal));
  }
  restart(worker);
}

void Pool::finish(Worker& worker, OpResult result) {
  if (queue_.empty() || may_have_damaged_memory(result, options_.settings)) worker.process.reset();
  worker.was_misused |= result.checks.contains(Check::misuse);
  const Job& job = worker.job;
  finished_[job.op] = {job.op, std::move(result), job.seconds + seconds_since(*worker.began)};
  if (!worker.process) return;
  worker.job = next_job();
  begin(worker);
}

}  // namespace optest
