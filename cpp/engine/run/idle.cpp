#include "engine/run/idle.h"

#include <set>

#include "engine/run/pool.h"
#include "engine/run/selection.h"

namespace optest {
namespace {

bool was_tested(const OpResult& result) { return result.status != Status::skipped; }

// A failure speaks for itself, in the shard that has it.
bool reached_or_failed(const OpResult& result) {
  return result.status == Status::failed ||
         std::ranges::any_of(result.loaded, [](const auto& kernel) { return kernel.cases > 0; });
}

class WholeSelection {
 public:
  explicit WholeSelection(const Results& own) : known_(own) {}

  bool any_of(Ops ops, bool (*holds)(const OpResult&)) {
    const auto is_known = [&](const Op* op) { return known_.ops.contains(op->name); };
    for (const Op* op : ops) {
      if (is_known(op) && holds(known_.ops.at(op->name).result)) return true;
    }
    std::erase_if(ops, is_known);
    Pool others(known_.plan, known_.options, [](size_t) {});
    others.start(ops);
    if (!ops.empty()) known_.loaded = others.loaded();
    return std::ranges::any_of(ops, [&](const Op* op) {
      return holds((known_.ops[op->name] = others.wait_for(*op)).result);
    });
  }

  // Both are known after any_of().
  const std::vector<LoadedKernel>& loaded() const { return known_.loaded; }
  std::string skip_of(const Op& op) const {
    return op.name + (" was skipped (" + known_.ops.at(op.name).result.reason + ")");
  }

 private:
  Results known_;
};

std::string nothing_compared(const Ops& ops, const WholeSelection& whole) {
  const std::string all =
      ops.size() == 1 ? "" : "all " + counted(ops.size(), "op") + " were skipped, as ";
  return "nothing was compared: " + all + whole.skip_of(*ops.front());
}

// The ops that are likely to settle it come first.
Ops owners_first(Ops ops, const std::vector<LoadedKernel>& loaded) {
  const auto stem = [](const std::string& name) {
    const std::string whole = name.substr(0, name.find('.'));
    return whole.substr(0, whole.find_last_not_of('_') + 1);
  };
  std::set<std::string> stems;
  for (const LoadedKernel& kernel : loaded) stems.insert(stem(kernel.op));
  std::ranges::stable_partition(ops, [&](const Op* op) { return stems.contains(stem(op->name)); });
  return ops;
}

std::string nothing_reached(const std::vector<LoadedKernel>& loaded) {
  const std::string others =
      loaded.size() == 1 ? "" : " and " + counted(loaded.size() - 1, "other kernel");
  return "no loaded kernel ran: the selected ops on this device do not reach " +
         loaded.front().name() + others;
}

}  // namespace

OptionalText why_idle(const Results& results, const Ops& selected) {
  const Options& options = results.options;
  if (results.ops.empty() && options.shard.total == 1) return "nothing was compared: no test ran";
  const auto has_drift = [](const auto& entry) {
    return entry.second.result.drift && entry.second.result.drift->cases > 0;
  };
  if (const auto& snapshot = options.settings.against;
      snapshot && options.shard.total == 1 && std::ranges::none_of(results.ops, has_drift)) {
    return "--against: '" + snapshot->path + "' holds no case that the selected ops can run";
  }
  WholeSelection whole(results);
  if (!whole.any_of(selected, was_tested)) return nothing_compared(selected, whole);

  const std::set<const Op*> is_selected(selected.begin(), selected.end());
  for (const std::string& name : options.ops) {
    if (name.find_first_of("*?[") != name.npos) continue;
    Ops overloads;
    for (const Op* op : select_ops(results.plan, {name})) {
      if (is_selected.contains(op)) overloads.push_back(op);
    }
    // Where that takes a test to find out, it is left to the shards that have the name.
    const bool is_ours =
        std::ranges::any_of(overloads,
                            [&](const Op* op) { return results.ops.contains(op->name); }) ||
        std::ranges::all_of(overloads, [](const Op* op) { return op->skip || op->needs; });
    if (!overloads.empty() && is_ours && !whole.any_of(overloads, was_tested)) {
      return "--ops " + name + ": " + nothing_compared(overloads, whole);
    }
  }

  if (whole.loaded().empty() ||
      whole.any_of(owners_first(selected, whole.loaded()), reached_or_failed)) {
    return std::nullopt;
  }
  return nothing_reached(whole.loaded());
}

}  // namespace optest
