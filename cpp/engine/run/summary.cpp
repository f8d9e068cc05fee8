#include "engine/run/summary.h"

#include <cmath>

namespace optest {
namespace {

constexpr size_t kNamesShown = 12;

std::string general_reason(const std::string& reason) {
  return reason.substr(0, reason.find(": "));
}

// One line for each entry, the commonest first.
std::string tally_lines(const Tally& tally) {
  std::multimap<int64_t, std::string, std::greater<>> sorted;
  for (const auto& [name, count] : tally) {
    if (count > 0) sorted.emplace(count, name);
  }
  std::string lines;
  for (const auto& [count, name] : sorted) {
    const std::string number = with_commas(count);
    lines += std::string(std::max<int>(8 - number.size(), 0), ' ') + number + "  " + name + '\n';
  }
  return lines;
}

std::string section_text(const Section& section) {
  const std::string lines = tally_lines(section.counts);
  std::vector<std::string> zeros;
  for (const auto& [name, count] : section.counts) {
    if (count == 0) zeros.push_back(name);
  }
  const std::string text = lines.empty() ? "" : section.title + ":\n" + lines;
  if (zeros.empty()) return text;
  const std::string title = section.title_of_zeros + " (" + with_commas(zeros.size()) + "): ";
  if (zeros.size() > kNamesShown) zeros.resize(kNamesShown), zeros.push_back("...");
  return text + title + joined(zeros, ", ") + '\n';
}

std::string status_line(const Results& results, const std::string& noun,
                        std::vector<Origin> origins) {
  std::map<Status, int64_t> counts;
  int64_t total = 0;
  for (const auto& [name, outcome] : results.ops) {
    if (std::ranges::count(origins, outcome.op->origin) == 0) continue;
    ++counts[outcome.result.status];
    ++total;
  }
  if (total == 0) return "";
  return counted(total, noun) + ": " + with_commas(counts[Status::passed]) + " passed, " +
         counted(counts[Status::known_failure], "known failure") + ", " +
         with_commas(counts[Status::skipped]) + " skipped, " + with_commas(counts[Status::failed]) +
         " failed\n";
}

std::string trace_lines(const TraceCount& trace) {
  Tally reasons;
  int64_t skipped = 0;
  for (const auto& rows : trace.skipped) {
    reasons[general_reason(rows.reason)] += rows.rows;
    skipped += rows.rows;
  }
  return "Traced calls: " + with_commas(trace.rows) + " read, " + with_commas(trace.run) +
         " run, " + with_commas(skipped) + " skipped\n" + tally_lines(reasons);
}

// For each sweep, all of its refusals with the commonest message.
Section refusals_of(const std::string& op, const std::vector<Refusal>& commonest_first) {
  Section section{"Inputs that " + op + " refused, by sweep", ""};
  std::map<std::string, std::vector<Refusal>> by_sweep;
  for (const Refusal& refusal : commonest_first) by_sweep[refusal.sweep].push_back(refusal);
  for (const auto& [sweep, its] : by_sweep) {
    const auto more =
        its.size() > 1 ? " (and " + counted(its.size() - 1, "other message") + ")" : "";
    for (const auto& refusal : its)
      section.counts[sweep + ": " + its[0].message + more] += refusal.cases;
  }
  return section;
}

bool has_fixed_sizes(const Op& op) {
  return std::ranges::all_of(op.cases, [](const StatedCase& its) { return its.symbols.empty(); });
}

// Of the traced ops, those that the device has no kernel of its own for.
Section kernels_to_write(const Results& results) {
  Section section{"Kernels to write, and how often the models call each", ""};
  for (const auto& [name, outcome] : results.ops) {
    const OpResult& result = outcome.result;
    const bool lacks = std::ranges::any_of(
        result.rows_skipped, [](auto& rows) { return rows.reason.starts_with(kNoKernelOn); });
    if (outcome.op->calls == 0 || !(lacks || result.device_fallback)) continue;
    const char* state = !lacks ? " (fallback)" : result.cases > 0 ? " (some dtypes)" : " (missing)";
    section.counts[name + state] = outcome.op->calls;
  }
  return section;
}

std::vector<Section> drift_sections(const Results& results) {
  const auto& settings = results.options.settings;
  Section cases{settings.against ? "Cases of the snapshot of " + settings.against->about() : "",
                ""},
      harmless{"", "Changed within the tolerances"}, absent{"", "Not in the snapshot"},
      gone{"", "Only in the snapshot"};
  for (const auto& [name, outcome] : results.ops) {
    const OpResult& result = outcome.result;
    if (settings.stores_cases && result.cases > 0 && result.stored && result.stored->empty())
      absent.counts[name];
    if (!settings.against) continue;
    const Drift drift = result.drift.value_or(Drift());
    cases.counts["compared"] += drift.cases;
    cases.counts["with the same bits"] += drift.cases - drift.changed;
    cases.counts["changed"] += drift.changed;
    if (drift.changed > 0 && result.checks.at(Check::drift) == Status::passed)
      harmless.counts[name];
    if (settings.against->cases.contains(name) && drift.cases == 0) gone.counts[name];
    if (!settings.against->cases.contains(name) && result.cases > 0) absent.counts[name];
  }
  if (settings.against && results.options.ops.empty() && results.options.shard.index == 0) {
    std::set<std::string> planned;
    for (const Op& op : results.plan.ops) planned.insert(op.name);
    for (const auto& [name, bytes] : settings.against->cases) {
      if (!name.starts_with('.') && !planned.contains(name)) gone.counts[name];
    }
  }
  std::erase_if(cases.counts, [](const auto& entry) { return entry.second == 0; });
  return {cases, harmless, absent, gone};
}

// The largest group first, since mending it turns the most ops green.
std::string causes_text(const Results& results) {
  constexpr size_t kCausesShown = 10, kExamples = 3;
  std::map<std::string, Words> ops_of;
  for (const auto& [name, outcome] : results.ops) {
    for (const Failure& failure : outcome.result.failures) {
      if (!failure.known) ops_of[failure.cause].add(name);
    }
  }
  Tally tally;
  for (auto& [cause, ops] : ops_of) {
    const size_t count = ops.size();
    if (count > kExamples) ops.resize(kExamples), ops.push_back("...");
    tally[cause + " in " + joined(ops, ", ")] = count;
  }
  Words lines = split(tally_lines(tally), '\n', "");
  if (lines.size() > kCausesShown) {
    const std::string more = counted(lines.size() - kCausesShown, "more cause");
    lines.resize(kCausesShown), lines.push_back("          and " + more);
  }
  return "Failed ops, by cause:\n" + joined(lines, "\n") + '\n';
}

std::string python_hint(const Settings& settings) {
  if (!settings.python.empty()) return "";
  Words names;
  for (const Check check : checks_with_probes()) {
    if (!settings.can_run(check)) names.push_back(name_of(check));
  }
  return "; " + joined(names, ", ") + " need `codegen test`";
}

}  // namespace

std::vector<std::string> checks_off(const Results& results) {
  std::vector<std::string> names;
  for (const Check check : checks_with_probes()) {
    const auto runs = [&](const auto& entry) {
      return results.options.settings.runs(check, *entry.second.op);
    };
    if (check != Check::drift && !results.options.settings.runs(check, Op()) &&
        std::ranges::none_of(results.ops, runs))
      names.push_back(name_of(check));
  }
  return names;
}

std::vector<Section> sections_of(const Results& results) {
  Section kernels{"Static Runtime kernels seen", ""}, skips{"Ops skipped", ""},
      loaded{"Loaded kernels that ran, and on how many cases",
             "Loaded kernels that no case reached"},
      unreferenced{"", "No reference, so a wrong formula would pass"},
      unsized{"", "No size symbol, so a fault at another size would pass"},
      through_fallback{"", "Through the device's fallback"},
      noted{"Not failed, since there is no reference", ""}, lacking{"Not judged, for want of", ""},
      refusing{"", "Refused far or vast inputs"},
      cut_short{"", "Sweeps cut short, as a large input was too slow"},
      stale{"", "Known failures that did not fail"};
  std::vector<Section> sections;
  for (const auto& kernel : results.count_loaded()) loaded.counts[kernel.name()] += kernel.cases;
  for (const auto& [name, outcome] : results.ops) {
    const OpResult& result = outcome.result;
    if (result.kernel) ++kernels.counts[name_of(*result.kernel)];
    if (result.status == Status::skipped) ++skips.counts[general_reason(result.reason)];
    if (result.cases > 0 && outcome.op->lacks_reference()) unreferenced.counts[name];
    if (result.cases > 0 && outcome.op->is_custom() && has_fixed_sizes(*outcome.op))
      unsized.counts[name];
    if (result.device_fallback && outcome.op->calls == 0) through_fallback.counts[name];
    for (const auto& source : result.stale) stale.counts[name + " at " + source];
    for (const auto& sweep : result.too_slow) cut_short.counts[sweep + " of " + name];
    for (const auto& what : result.lacks)
      ++lacking.counts[outcome.op->is_custom() ? what + " (" + name + ")" : what];
    for (const auto& note : result.notes) ++noted.counts[name + " " + note];
    if (outcome.op->is_custom()) sections.push_back(refusals_of(name, result.refusals));
    if (!outcome.op->is_custom() && !result.refusals.empty()) refusing.counts[name];
  }
  sections.insert(sections.begin(), {kernels, skips, loaded});
  sections.insert(sections.end(), {unreferenced, noted, lacking, unsized, refusing, cut_short,
                                   through_fallback, kernels_to_write(results), stale});
  std::ranges::move(drift_sections(results), std::back_inserter(sections));
  std::erase_if(sections, [](const Section& section) { return section.counts.empty(); });
  return sections;
}

std::string summary_text(const Results& results, double seconds) {
  const Options& options = results.options;
  int64_t cases = 0;
  Section failed{"", "FAILED"};
  for (const auto& [name, outcome] : results.ops) {
    cases += outcome.result.cases;
    if (outcome.result.status == Status::failed) failed.counts[name];
  }
  std::string text = "torch " + torch_release() + " on " + options.settings.device + ", seed " +
                     std::to_string(options.settings.seed) + ", " +
                     name_of(options.settings.kernels) + " kernels";
  if (options.shard.total > 1) {
    text += ", shard index " + std::to_string(options.shard.index) + " of " +
            counted(options.shard.total, "shard");
  }
  text += '\n';
  text += status_line(results, "op group", {Origin::group, Origin::view_group});
  text += status_line(results, "other function", {Origin::function});
  text += status_line(results, "custom op", {Origin::custom});
  text +=
      counted(cases, "case") + " compared in " + decimal(std::round(seconds * 10) / 10) + " s\n";
  if (const auto off = checks_off(results); !off.empty()) {
    text += "Checks that are off: " + joined(off, ", ") + " (see --checks" +
            python_hint(options.settings) + ")\n";
  }
  if (const auto trace = results.count_trace()) text += trace_lines(*trace);
  for (const Section& section : sections_of(results)) text += section_text(section);
  if (failed.counts.size() > 1) text += causes_text(results);
  return text + section_text(failed);
}

}  // namespace optest
