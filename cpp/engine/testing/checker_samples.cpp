// How the checker gets a sample: its inputs and the reference's answer, either of which may crash.
#include "engine/libtorch/errors.h"
#include "engine/libtorch/guarded_allocator.h"
#include "engine/testing/checker.h"

namespace optest {
namespace {

// The reference's own call. Every script starts with it, so this one has nothing to add.
const Probe kReferenceProbe{.check = Check::eager,
                            .name = "reference",
                            .kernel = {},
                            .run = {},
                            .script = [](Sample&, Script&) {}};

}  // namespace

std::unique_ptr<Sample> Checker::prepare(const Variation& variation, Sample* stated,
                                         bool report_crash, std::string* why_not) {
  const auto give_up = [&](const std::string& cause) {
    if (why_not) *why_not = cause;
    return nullptr;
  };
  const uint64_t id = variation.id();
  // A crash here is the fault of another op, which has its own test.
  if (const auto fatal = fatal_end_of(id)) {
    if (is_too_slow(*fatal)) give_up_as_too_slow(variation);
    return give_up("making the inputs: " + fatal->message);
  }
  std::unique_ptr<Sample> sample;
  try {
    const Limits limits(variation.aim);
    sample = std::make_unique<Sample>(tested_, variation);
  } catch (const std::exception& error) {
    return give_up("making the inputs: " + brief(error));
  }
  sample->stated = stated;
  if (variation.aim == Aim::misuse) {
    sample->rejection = "no reference is asked about a misuse";
    return sample;
  }

  const Kernel kernel = subject_.spec.lacks_reference() ? Kernel::loaded : Kernel::stock;
  const auto traits = [&] { return with_probe(traits_of(*sample), kReferenceProbe, kernel); };
  if (const auto* entry =
          known_.mentions(kReferenceProbe.check) ? known_.skip_of(traits()) : nullptr) {
    if (entry->skip) note_unrun(kReferenceProbe.check, *entry);
    if (report_crash && entry->built_in) check_unanswered(*sample);
    return give_up(std::string("known failure: ") + entry->reason);
  }
  // What another's reference cannot take at an extreme says nothing of the op.
  const bool is_others = variation.aim != Aim::ordinary && sample->reference.differs_from_subject();
  Difference mismatch = fatal_end_of(step_of(kReferenceProbe, id));
  if (!mismatch) {
    take_overrun();
    const Limits limits(variation.aim, is_others || pace_of_reference_.may_be_slow(variation));
    pace_of_reference_.begin();
    sample->ask_reference();
    if (sample->rejection) require_sound_device(*sample->rejection);
    if (!sample->rejection) pace_of_reference_.note_finished(variation);
    return sample;
  }
  if (is_too_slow(*mismatch)) {
    give_up_as_too_slow(variation);
  } else if (report_crash && !is_others) {
    report(kReferenceProbe, *sample, traits(), *mismatch);
    check_unanswered(*sample);
  }
  return give_up(mismatch->message);
}

void Checker::check_unanswered(Sample& sample) {
  if (users_kernels().empty() || subject_.spec.is_custom() || sample.variation.aim != Aim::ordinary)
    return;
  sample.rejection = "stock libtorch cannot take it";
  Traits contiguous = with_probe(traits_of(sample), kReferenceProbe, Kernel::stock);
  contiguous[Trait::layout] = {name_of(LayoutTrait::contiguous)};
  if (sample.inputs.is_strided() && !known_.would_skip(contiguous) &&
      !fatal_end_of(step_of(kReferenceProbe, sample.id) + 1)) {
    sample.answer =
        sample.reference_on(contiguous_copies(sample.inputs.arguments)).value_or(Call());
  }
  reach_.take(/*compared=*/false);
  std::set<std::string> failed;
  for (const Probe& probe : unanswered_probes()) put(probe, sample, failed, /*shrinks=*/false);
  reach_.end_case(/*had_values=*/true);
}

}  // namespace optest
