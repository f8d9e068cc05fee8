// How the checker turns a mismatch into a failure: excused or not, shrunk, and with its script.
#include "engine/cases/shrink.h"
#include "engine/common/hash.h"
#include "engine/libtorch/errors.h"
#include "engine/testing/checker.h"

namespace optest {

namespace {

// A traced call varies no stated case.
Traits stated_traits_of(const Sample& sample) {
  if (sample.variation.stated_case->traced()) return {};
  if (sample.stored) return traits_of(Variation{sample.variation.stated_case, c10::kFloat});
  return traits_of(sample.stated ? *sample.stated : sample);
}

}  // namespace

bool Checker::would_crash_again(const Sample& sample, const Traits& traits) const {
  const Traits stated = stated_traits_of(sample);
  return std::ranges::any_of(
      faults_, [&](const auto& entry) { return entry.second.would_crash_again(traits, stated); });
}

void Checker::report(const Probe& probe, Sample& sample, Traits traits, Mismatch mismatch,
                     bool shrinks) {
  traits[Trait::symptom] = {name_of(mismatch.symptom)};
  const KnownFailure* excuse = known_.excuse_for(traits, mismatch.message);
  result_.note(probe.check, excuse ? Status::known_failure : Status::failed);
  Sample& stated = sample.stated ? *sample.stated : sample;
  const std::string gist = gist_of(mismatch, subject_.spec.name);
  if (excuse) {
    if (!known_.confirm(*excuse, is_fatal(mismatch))) return;
  } else {
    troubles_.count(sample.variation.aim, mismatch);
    const Traits of_stated = stated_traits_of(sample);
    for (auto& [at, earlier] : faults_) {
      if (earlier.absorb(traits, of_stated, gist)) return;
    }
  }

  struct Failing {
    std::unique_ptr<Sample> sample;
    Traits traits;
    Mismatch mismatch;
  };
  const auto fails_alike = [&](const Variation& other) -> std::optional<Failing> {
    auto candidate = prepare(other, sample.stated, /*report_crash=*/false);
    if (!candidate || probe.on_rejected != candidate->rejection.has_value()) return std::nullopt;
    const auto kernel = probe.kernel(*candidate);
    if (!kernel) return std::nullopt;
    Traits its = with_probe(traits_of(*candidate), probe, *kernel);
    if (known_.skip_of(its)) return std::nullopt;
    const Difference again = run(probe, *candidate, step_of(probe, other.id())).mismatch;
    its[Trait::symptom] = {name_of(mismatch.symptom)};
    if (!again || again->symptom != mismatch.symptom ||
        known_.excuse_for(its, again->message) != excuse ||
        (!excuse && gist_of(*again, subject_.spec.name) != gist)) {
      return std::nullopt;
    }
    return Failing{std::move(candidate), its, *again};
  };
  const Traits at_first = traits;
  std::unique_ptr<Sample> smallest;
  const auto still_fails = [&](const Variation& simpler) {
    auto failing = fails_alike(simpler);
    if (!failing) return false;
    smallest = std::move(failing->sample);
    traits = failing->traits;
    mismatch = failing->mismatch;
    return true;
  };
  // Each crash of a smaller case would cost another worker.
  if (shrinks && !is_fatal(mismatch) && sample.variation.aim != Aim::misuse &&
      sample.variation.aim != Aim::vast)
    shrink(sample.variation, stated.variation, mismatch.element, still_fails);
  if (!excuse) troubles_.count_distinct(sample.variation.aim);
  if (!excuse && sample.variation.aim == Aim::ordinary) {
    Traits needed = traits;
    // A kernel that misreads a layout does so in every dtype.
    if (!needed[Trait::layout].has(name_of(LayoutTrait::contiguous)) &&
        subject_.kernel_of(subject_.op) == Kernel::loaded &&
        needed[Trait::dtype] == traits_of(stated)[Trait::dtype])
      needed.erase(Trait::dtype);
    troubles_.note(needed);
  }

  Sample& shown = smallest ? *smallest : sample;
  if (!excuse) {
    Fault fault(traits, stated_traits_of(sample), gist);
    fault.absorb(at_first, stated_traits_of(sample), gist);
    // Only ordinary inputs follow --seed.
    if (shrinks && subject_.settings.wants_every_fault && mismatch.symptom == Symptom::values &&
        shown.variation.aim == Aim::ordinary && shown.inputs.seeded &&
        !shown.variation.stated_case->traced()) {
      fault.try_other_draws([&](std::optional<Trait> trait, int draws, bool until) {
        Variation other =
            trait ? without(*trait, shown.variation, stated.variation) : shown.variation;
        while (draws-- > 0) {
          other.draw = stable_hash("again", other.draw);
          if (fails_alike(other).has_value() == until) return until;
        }
        return !until;
      });
    }
    faults_.emplace(result_.failures.size(), std::move(fault));
  }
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
