// An op's result as JSON, which is how a worker sends it and how a results file holds it.
#pragma once

#include "engine/plan/json.h"
#include "engine/testing/test_op.h"

namespace optest {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, check, message, script, traits, known, known_source,
                                   cause, scope, by_chance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Drift, cases, changed, ulps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoadedKernel, library, op, key, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Refusal, sweep, message, cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unrun, reason, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpResult, status, reason, cases, kernel, device_fallback, checks,
                                   failures, stale, stale_reasons, gave_up, unrun, loaded, refusals,
                                   notes, lacks, too_slow, ulps, rows_run, rows_skipped, drift)

}  // namespace optest
