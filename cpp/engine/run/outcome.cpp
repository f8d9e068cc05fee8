#include "engine/run/outcome.h"

#include <tuple>

#include "engine/run/selection.h"

namespace optest {
namespace {

bool holds_trace(const Plan& plan) {
  const auto is_traced = [](const Op& op) { return !op.cases.empty() && op.cases[0].traced(); };
  return !plan.skipped_rows.empty() || std::ranges::any_of(plan.ops, is_traced);
}

void add_rows(const Outcome& outcome, TraceCount& count) {
  const OpResult& result = outcome.result;
  count.run += result.rows_run;
  count.skipped.insert(count.skipped.end(), result.rows_skipped.begin(), result.rows_skipped.end());
  // The engine says nothing of the rows of an op that it skipped whole, or never finished.
  const bool accounted = result.rows_run > 0 || !result.rows_skipped.empty();
  const std::string reason = result.status == Status::skipped ? result.reason : "the op failed";
  for (const StatedCase& traced : outcome.op->cases) {
    count.rows += traced.rows;
    // A later call of a statement counts no row, so rows_run cannot show that it ran.
    const bool left_out = !accounted && (traced.rows > 0 || result.status == Status::skipped);
    if (traced.source && left_out) count.skipped.push_back({*traced.source, reason, traced.rows});
  }
}

}  // namespace

void Results::keep(const Outcome& outcome) {
  Outcome& kept = ops[outcome.op->name];
  if (!kept.op || outcome.result.status > kept.result.status) kept = outcome;
}

std::string Results::rerun_command(const Op& op) const {
  if (&op != &plan.foundations) return options.rerun_command(pattern_for(plan, op));
  // They are checked before any op.
  if (!options.ops.empty()) return options.rerun_command(options.ops.front());
  const auto any =
      std::ranges::find_if(plan.ops, [](auto& its) { return !its.skip && !its.needs; });
  return options.rerun_command(any == plan.ops.end() ? "*" : pattern_for(plan, *any));
}

std::vector<LoadedKernel> Results::count_loaded() const {
  auto kernels = loaded;
  std::map<std::tuple<std::string, std::string, std::string>, int64_t> cases;
  for (const auto& [name, outcome] : ops) {
    for (const auto& ran : outcome.result.loaded)
      cases[{ran.library, ran.op, ran.key}] += ran.cases;
  }
  for (auto& kernel : kernels) kernel.cases = cases[{kernel.library, kernel.op, kernel.key}];
  return kernels;
}

std::optional<TraceCount> Results::count_trace() const {
  if (!holds_trace(plan)) return std::nullopt;
  TraceCount count;
  for (const auto& [name, outcome] : ops) add_rows(outcome, count);
  if (options.shard.index > 0) return count;
  for (const SkippedRows& skipped : plan.skipped_rows) {
    count.rows += skipped.rows;
    count.skipped.push_back(skipped);
  }
  return count;
}

}  // namespace optest
