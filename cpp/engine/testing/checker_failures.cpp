// How the checker turns a mismatch into a failure: excused or not, shrunk, and with its script.
#include "engine/cases/shrink.h"
#include "engine/libtorch/errors.h"
#include "engine/testing/checker.h"

namespace optest {

void Checker::report(const Probe& probe, Sample& sample, Traits traits, Mismatch mismatch,
                     bool shrinks) {
  traits[Trait::symptom] = {name_of(mismatch.symptom)};
  const KnownFailure* excuse = known_.excuse_for(traits, mismatch.message);
  result_.note(probe.check, excuse ? Status::known_failure : Status::failed);
  Sample& stated = sample.stated ? *sample.stated : sample;
  if (excuse) {
    if (!known_.confirm(*excuse, is_fatal(mismatch))) return;
  } else {
    troubles_.count(sample.variation.aim, mismatch);
    const Traits of_stated = sample.variation.stated_case->traced() ? Traits() : traits_of(stated);
    for (auto& earlier : result_.failures) {
      if (!earlier.known && absorb_same_fault(earlier.traits, traits, of_stated)) return;
    }
  }

  std::unique_ptr<Sample> smallest;
  const auto still_fails = [&](const Variation& simpler) {
    auto candidate = prepare(simpler, sample.stated, /*report_crash=*/false);
    if (!candidate || probe.on_rejected != candidate->rejection.has_value()) return false;
    const auto kernel = probe.kernel(*candidate);
    if (!kernel) return false;
    Traits its = with_probe(traits_of(*candidate), probe, *kernel);
    if (known_.skip_of(its)) return false;
    const Difference again = run(probe, *candidate, step_of(probe, simpler.id())).mismatch;
    its[Trait::symptom] = {name_of(mismatch.symptom)};
    if (!again || again->symptom != mismatch.symptom ||
        known_.excuse_for(its, again->message) != excuse) {
      return false;
    }
    smallest = std::move(candidate);
    traits = its;
    mismatch = *again;
    return true;
  };
  // Each crash of a smaller case would cost another worker.
  if (shrinks && !is_fatal(mismatch) && sample.variation.aim != Aim::misuse &&
      sample.variation.aim != Aim::vast)
    shrink(sample.variation, stated.variation, mismatch.element, still_fails);
  if (!excuse) troubles_.count_distinct(sample.variation.aim);
  if (!excuse && sample.variation.aim == Aim::ordinary) troubles_.note(traits);

  Sample& shown = smallest ? *smallest : sample;
  Script script(tested_, mismatch);
  if (!fatal_end_of(step_of(probe, shown.id) + 2)) {
    try {
      script.given("args", shown);
      probe.script(shown, script);
    } catch (const std::exception& error) {
      script.add("raise RuntimeError(" + python_string(brief(error)) + ")");
    }
  }
  const OptionalText& source = shown.variation.stated_case->source;
  result_.failures.push_back({probe.check,
                              (source ? c10::str("in ", *source, ": ") : "") + probe.situation +
                                  mismatch.message + describe_inputs(shown),
                              script.text(), traits,
                              excuse ? OptionalText(excuse->reason) : std::nullopt,
                              excuse ? OptionalText(excuse->source) : std::nullopt});
}

void Checker::fail_values(const std::string& message, const Sample* sample) {
  const Mismatch mismatch{Symptom::raises, message};
  Script script(tested_, mismatch);
  if (sample) script.given("args", *sample);
  script.add(sample && sample->rejection ? "reference(args())"
                                         : "raise AssertionError(" + python_string(message) + ")");
  result_.fail(
      {Check::test_values, message + (sample ? describe_inputs(*sample) : ""), script.text(), {}});
}

void Checker::fail_unstated_limits(Sample& stated) {
  for (const auto& [shortest, message] : refusals_.unstated_limits()) {
    if (shortest.stated_case != stated.variation.stated_case) continue;
    const auto sample = prepare(shortest, &stated, /*report_crash=*/false);
    if (!sample) continue;
    const Probe& probe = *std::ranges::find_if(all_probes(), [&](const Probe& candidate) {
      return id_of(candidate) == kEagerProbe &&
             candidate.on_rejected == sample->rejection.has_value();
    });
    report(probe, *sample, with_probe(traits_of(*sample), probe, Kernel::loaded),
           {Symptom::raises, message},
           /*shrinks=*/false);
  }
}

}  // namespace optest
