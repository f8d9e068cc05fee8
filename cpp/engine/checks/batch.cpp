// An op that treats the items of an ordinary batch one by one does so when one of them is odd.
#include "engine/checks/batching.h"

namespace optest {
namespace {

Finding check_batch(Sample& sample) {
  const auto batch = batch_of(sample);
  if (!batch) return Finding::none();
  const Values& results = sample.actual().results;
  for (const int64_t index : items_to_try(batch->length)) {
    if (index == 0) continue;  // the odd one
    Difference mismatch;
    try {
      mismatch = compare_item(sample, *batch, sample.inputs.arguments, results, index);
    } catch (const std::exception&) {
      return Finding::none();
    }
    if (!mismatch) continue;
    if (sample.reference.differs_from_subject() && !sample.compare(results, Path::other))
      return Finding::none();
    mismatch->message =
        c10::str("unlike for item ", index, " alone, in that item ", mismatch->message);
    return mismatch;
  }
  return Difference();
}

void write_batch(Sample& sample, Script& script) {
  script.add("together = flat(run(" + script.placed() + "))");
  if (script.symptom() == Symptom::crash || script.symptom() == Symptom::hang) return;
  const Batch batch = batch_of(sample).value();
  script.add(c10::str("for k in range(1, ", batch.length, "):"));
  script.add("    alone = flat(run(" +
             python_items(script.placed(), batch.arguments, "x[k : k + 1].clone()") + "))");
  script.add(c10::str("    for i in ", c10::IntArrayRef(batch.results), ":"));
  script.add("        " + script.checking("together[i][k : k + 1]", "alone[i]"));
}

}  // namespace

Probe batch_probe() {
  return {.check = Check::eager,
          .name = "batch",
          .aims = {Aim::batches, Aim::matrices},
          .kernel = batch_kernel,
          .run = check_batch,
          .script = write_batch};
}

}  // namespace optest
