#include "engine/run/results_json.h"

#include <cmath>

#include "engine/run/result_json.h"
#include "engine/run/summary.h"

namespace optest {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, total)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TraceCount, rows, run, skipped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Section, title, title_of_zeros, counts)

namespace {

Json op_json(const Results& results, const Outcome& outcome) {
  const Op& op = *outcome.op;
  Json json = outcome.result;
  json.erase("rows_run");
  json.erase("rows_skipped");
  if (!outcome.result.drift) json.erase("drift");
  if (op.calls > 0) json["calls"] = op.calls;
  if (outcome.result.reason.empty()) json["reason"] = nullptr;
  json["family"] = op.family;
  json["origin"] = op.origin;
  json["seconds"] = std::round(outcome.seconds * 1000) / 1000;
  json["reference"] = op.lacks_reference() ? "none" : op.reference ? "stated" : "stock";
  json["rerun"] =
      outcome.result.status == Status::failed ? Json(results.rerun_command(op)) : Json();
  return json;
}

}  // namespace

std::string results_json(const Results& results, bool incomplete) {
  const Options& options = results.options;
  Json json = {{"format", 1},
               {"torch", torch_release()},
               {"device", options.settings.device},
               {"seed", options.settings.seed},
               {"kernels", name_of(options.settings.kernels)},
               {"known_failures", options.settings.known_failures},
               {"checks_off", checks_off(results)},
               {"shard", options.shard},
               {"idle", results.idle},
               {"loaded", results.count_loaded()},
               {"summary", sections_of(results)},
               {"ops", Json::object()}};
  for (const auto& [name, outcome] : results.ops) json["ops"][name] = op_json(results, outcome);
  if (options.settings.against) json["against"] = options.settings.against->about();
  if (incomplete) json["incomplete"] = true;
  if (const auto trace = results.count_trace()) json["trace"] = *trace;
  return json_text(json, 1) + '\n';
}

}  // namespace optest
