// The op gives what it gave when a snapshot was taken.
#include "engine/checks/probe.h"

namespace optest {
namespace {

Finding check_drift(Sample& sample) {
  const StoredCase& stored = *sample.stored;
  if (stored.misfit) return Mismatch{Symptom::raises, *stored.misfit};
  if (!stored.was_refused)
    return sample.compare(sample.actual().results, sample.answer, Path::other);
  // Devices have never agreed on which dtypes they take.
  if (stored.is_from_other_device) return Finding::none();
  try {
    sample.actual();
  } catch (const std::exception&) {
    return Difference();
  }
  return Mismatch{Symptom::accepts, "accepts what it refused then"};
}

void write_drift(Sample& sample, Script& script) {
  const std::string results = "run(" + script.placed() + ")";
  sample.stored->was_refused ? script.expect_to_raise(results) : script.expect(results);
}

}  // namespace

Probes drift_probes() {
  return {{.check = Check::drift,
           .name = "snapshot",
           .situation = "against the snapshot, ",
           .aims = {},  // it is for stored cases alone
           .kernel = eager_kernel,
           .run = check_drift,
           .script = write_drift}};
}

}  // namespace optest
