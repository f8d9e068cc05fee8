// The engine for a caller that is no C++ program. It prints nothing and handles no signal.
#include "engine/plan/json.h"
#include "engine/run/results_json.h"
#include "engine/run/run.h"
#include "engine/run/selection.h"

// Runs every op of the plan. Gives the results, or an object with an `error`, until the next call.
extern "C" const char* optest_run(const char* plan_text, const char* device, const char* checks,
                                  uint64_t seed, double timeout, void (*start_worker)()) {
  using namespace optest;
  static std::string answer;
  try {
    const Plan plan = read_plan({plan_text});
    Options options;
    options.settings.seed = seed;
    options.settings.device = device;
    options.settings.checks = CheckList(checks);
    options.settings.start_worker = start_worker;
    options.settings.is_inside_python = true;
    options.settings.threads = 1;  // the caller's OpenMP threads did not survive its fork
    options.settings.wants_every_fault = false;
    options.checks_foundations = false;
    options.timeout = timeout;
    Run run(plan, options);
    const Ops ops = select_ops(plan, {});
    run.start_round(ops);
    for (const Op* op : ops) run.wait_for(*op);
    answer = results_json(run.results(), /*incomplete=*/false);
  } catch (const std::exception& error) {
    answer = json_text({{"error", error.what()}});
  }
  return answer.c_str();
}
