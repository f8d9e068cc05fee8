#include "engine/run/run.h"

#include "engine/run/failure_text.h"
#include "engine/run/idle.h"
#include "engine/run/results_json.h"
#include "engine/run/summary.h"

namespace optest {

Run::Run(const Plan& plan, Options& options)
    : results_{plan, options},
      file_(options.results, options.inputs),
      snapshot_(options.snapshot, options.inputs),
      progress_(options.brief && !options.show_output),
      pool_(plan, options, [this](size_t finished) { on_progress(finished); }) {}

void Run::start_round(const Ops& ops) try {
  round_ = ops;
  saved_ = 0;
  if (!ops.empty() && !std::exchange(foundations_checked_, true)) check_foundations();
  if (broken_) return;
  pool_.start(ops);
  results_.loaded = pool_.loaded();
  save_finished();
} catch (const SetupError&) {
  progress_.clear();
  throw;
}

void Run::check_foundations() {
  const Options& options = results_.options;
  if (!options.checks_foundations || split(options.settings.device, ':') == Words{"cpu"}) return;
  const Op& foundations = results_.plan.foundations;
  Pool pool(results_.plan, options, [](size_t) {});
  pool.start({&foundations});
  const Outcome& outcome = pool.wait_for(foundations);
  if (outcome.result.status > Status::passed || !outcome.result.stale.empty()) take(outcome);
  if (outcome.result.status == Status::failed) broken_ = outcome;
}

const Outcome& Run::wait_for(const Op& op) {
  if (broken_) {
    Outcome& skipped = results_.ops[op.name] = {&op};
    skipped.result.reason = "the device's foundations are broken";
    return skipped;
  }
  const Outcome& outcome = pool_.wait_for(op);
  take(outcome);
  return outcome;
}

void Run::take(const Outcome& outcome) {
  results_.keep(outcome);
  if (outcome.result.status != Status::failed) return;
  ++failed_;
  if (!results_.options.brief) return;
  progress_.clear();
  for (const std::string& text : describe_failures(results_, outcome)) {
    std::printf("FAILED %s %s\n\n", outcome.op->name.c_str(), text.c_str());
  }
  std::fflush(stdout);
}

void Run::end_round() {
  progress_.clear();
  pool_.start({});
  for (const Op* op : round_) {
    Outcome unreached{op};
    unreached.result.reason = "the run stopped at an earlier failure";
    results_.keep(unreached);
  }
}

void Run::finish(const Ops& selected) {
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
  std::printf("%s%s", results_.options.brief ? "" : "\n",
              summary_text(results_, taken.count()).c_str());
  if (failed_ == 0) results_.idle = why_idle(results_, selected);
  attempt_all({check_standard_output,
               [&] { file_.write([&] { return results_json(results_, false); }); },
               [&] { results_.idle || broken_ ? void() : snapshot_.write(results_); }});
  if (results_.idle) throw SetupError(*results_.idle);
}

void Run::on_progress(size_t finished) {
  progress_.show(finished, round_.size(), failed_);
  if (finished > saved_) save_finished();
}

void Run::save_finished() {
  const bool written = file_.keep_incomplete([&] {
    Results so_far = results_;
    for (const auto& [op, outcome] : pool_.finished()) so_far.keep(outcome);
    return results_json(so_far, /*incomplete=*/true);
  });
  if (written) saved_ = pool_.finished().size();
}

}  // namespace optest
