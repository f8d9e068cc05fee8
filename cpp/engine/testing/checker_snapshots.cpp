// How the checker runs a snapshot's cases.
#include "engine/comparison/bits.h"
#include "engine/snapshots/encoding.h"
#include "engine/testing/checker.h"

namespace optest {

bool Checker::compare_with_snapshot() {
  static const Probe probe = drift_probes().front();
  Drift& drift = result_.drift.emplace();
  for (const StoredCase& stored : decode_cases(subject_, *subject_.settings.against)) {
    if (has_seen_enough()) break;
    Sample sample(tested_, stored);
    has_values_ = subject_.sample_is_dense = true;
    std::set<std::string> failed;
    reach_.take(/*compared=*/false);
    const Finding finding = put(probe, sample, failed, /*shrinks=*/false);
    if (!finding.compared) continue;
    ++drift.cases, ++result_.cases;
    reach_.end_case(/*had_values=*/true);
    const bool has_results = sample.has_actual() && !stored.was_refused;
    if (!finding.mismatch && (!has_results || same_bits(sample.actual().results, stored.results)))
      continue;
    ++drift.changed;
    if (has_results)
      drift.ulps = std::max(drift.ulps, ulps_between(sample.actual().results, stored.results));
  }
  return drift.cases > 0;
}

}  // namespace optest
