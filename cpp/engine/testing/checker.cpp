#include "engine/testing/checker.h"

#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/guarded_allocator.h"

namespace optest {
namespace {

// Empty results are the same whatever a kernel computes, unless they are the op's nature.
bool has_values_to_compare(const Sample& sample) {
  const auto has_values = [](const IValue& result) {
    return !result.isTensor() || (result.toTensor().defined() && result.toTensor().numel() > 0);
  };
  return std::ranges::any_of(flatten(sample.expected()), has_values) ||
         (!sample.stated &&
          (sample.subject.spec.trivial || sample.variation.stated_case->traced()));
}

bool is_exempt(const Probe& probe, const Sample& sample) {
  const auto& exempt = sample.subject.spec.exempt;
  const auto found = exempt.find(name_of(probe.check));
  return found != exempt.end() &&
         satisfies(with_probe(traits_of(sample), probe, Kernel::stock), found->second.when);
}

bool calls_a_form_of_the_op(const Probe& probe) {
  const Check check = probe.check;
  return check == Check::eager || check == Check::out || check == Check::in_place ||
         check == Check::gradient;
}

}  // namespace

Checker::Checker(OpUnderTest& tested, Steps& steps, Reach& reach)
    : tested_(tested), steps_(steps), reach_(reach), known_(subject_.spec, subject_.settings) {
  // An entry counts whether or not this seed shows its fault.
  for (const KnownFailure* entry : known_.entries()) {
    if (!entry->built_in || subject_.kernel_of(subject_.op) == Kernel::stock)
      troubles_.note(entry->when);
  }
}

std::optional<Mismatch> Checker::fatal_end_of(uint64_t step) {
  const auto fatal = steps_.enter(step);
  if (!fatal) return std::nullopt;
  return Mismatch{fatal->symptom(), fatal->cause};
}

void Checker::give_up_as_too_slow(const Variation& variation) {
  troubles_.count_too_slow(variation.aim);
  result_.too_slow.insert(name_of(variation.aim));
}

bool Checker::would_repeat(const Variation& variation) const {
  return variation.aim != Aim::ordinary &&
         troubles_.would_repeat(variation.aim, traits_of(variation));
}

// A device-side assert spoils every later call.
void Checker::require_sound_device(const std::string& last_error) {
  try {
    synchronize();
  } catch (const std::exception&) {
    steps_.abandon(last_error);
  }
}

// A custom op's "not implemented for 'Half'" is a refusal, which its entry may not allow.
bool Checker::says_device_lacks_kernel(const std::string& error) const {
  return is_lack_of_kernel(error) &&
         (!subject_.spec.is_custom() || error.starts_with("Could not run"));
}

Finding Checker::run(const Probe& probe, Sample& sample, uint64_t step) {
  if (auto fatal = fatal_end_of(step)) {
    if (!is_too_slow(*fatal)) return fatal;
    give_up_as_too_slow(sample.variation);
    return Finding::none();
  }
  take_overrun();
  subject_.last_error.reset();
  Finding finding = Finding::none();
  try {
    const Limits limits(sample.variation.aim, pace_of_checks_.may_be_slow(sample.variation));
    finding = probe.run(sample);
  } catch (const SetupError&) {
    throw;
  } catch (const std::exception& error) {
    require_sound_device(brief(error));
    const bool is_past_limit = sample.variation.aim != Aim::ordinary &&
                               brief(error).find(kBlockRefused) != std::string::npos;
    if (is_past_limit || says_device_lacks_kernel(brief(error))) return finding;
    finding = Mismatch{Symptom::raises, "raises: " + brief(error)};
  }
  const auto& error = subject_.last_error;
  if (error && subject_.spec.is_custom() &&
      (calls_a_form_of_the_op(probe) || sample.variation.aim != Aim::ordinary) &&
      probe.check != Check::misuse && (probe.check != Check::gradient || finding.mismatch) &&
      (!finding.compared || (finding.mismatch && finding.mismatch->symptom == Symptom::raises))) {
    if (is_internal_assert(*error) && !sample.variation.is_invalid()) {
      return Mismatch{Symptom::raises, "raises: " + *error};
    }
    if (!finding.compared || may_refuse(probe, sample)) finding = Finding::refused(*error);
  }
  if (!take_overrun() || finding.mismatch) return finding;
  return Mismatch{Symptom::overwrites, "memory next to a tensor's storage was overwritten"};
}

bool Checker::is_refused(Sample& sample) {
  const Probe& eager = all_probes().front();
  const Difference mismatch = run(eager, sample, step_of(eager, sample.id)).mismatch;
  sample.forget_actual();
  return mismatch && mismatch->symptom == Symptom::raises;
}

std::optional<std::string> Checker::lacking_on_device(Sample& sample) {
  if (sample.rejection && !sample.reference.device.is_cpu() &&
      says_device_lacks_kernel(*sample.rejection))
    return sample.rejection;
  if (test_device().is_cpu() || sample.rejection) return std::nullopt;
  if (fatal_end_of(step_of(all_probes().front(), sample.id))) return std::nullopt;
  try {
    require_layouts_of(sample.inputs.arguments);
    require_layouts_of(sample.expected());
  } catch (const std::exception& error) {
    return brief(error);
  }
  try {
    const Limits limits(sample.variation.aim, pace_of_checks_.may_be_slow(sample.variation));
    sample.actual();
    if (take_overrun()) sample.forget_actual();  // for the eager probe to see it again
  } catch (const std::exception& error) {
    // The eager probe reports any other.
    if (says_device_lacks_kernel(brief(error))) return brief(error);
  }
  return std::nullopt;
}

// A misuse costs a worker each time. A wrong formula would fail on most inputs, and slowly.
bool Checker::is_spent_by_a_failure(const Probe& probe) const {
  return probe.check == Check::misuse ||
         (probe.check == Check::gradient && subject_.spec.is_custom() &&
          result_.checks.at(probe.check) == Status::failed);
}

Finding Checker::put(const Probe& probe, Sample& sample, std::set<std::string>& failed,
                     bool shrinks) {
  if ((!failed.empty() && probe.after && failed.contains(probe.after)) ||
      troubles_.is_spent(probe)) {
    failed.insert(id_of(probe));
    return Finding::none();
  }
  // Asking which kernel applies can run a loaded library's code, and so is a step of its own.
  const uint64_t step = step_of(probe, sample.id);
  Finding finding = fatal_end_of(step + 1);
  std::optional<Kernel> kernel =
      subject_.settings.libraries.empty() ? Kernel::stock : Kernel::loaded;
  try {
    if (!finding.mismatch) kernel = probe.kernel(sample);
  } catch (const std::exception& error) {
    finding = Mismatch{Symptom::raises, "raises before it runs: " + brief(error)};
  }
  if (!kernel) return Finding::none();
  if (std::string_view(probe.name) == "kernel") result_.kernel = kernel;

  const auto traits = [&] { return with_probe(traits_of(sample), probe, *kernel); };
  if (const auto* entry = known_.mentions(probe.check) ? known_.skip_of(traits()) : nullptr) {
    note_unrun(probe.check, *entry);
    if (kernel == Kernel::loaded) reach_.waive();
    failed.insert(id_of(probe));
    return Finding::none();
  }
  if (!faults_.empty() && would_crash_again(sample, traits())) {
    failed.insert(id_of(probe));
    return Finding::none();
  }
  if (!finding.mismatch) {
    if (!subject_.spec.tolerances.empty())
      tested_.criteria.tolerance = stated_tolerance(subject_.spec, traits());
    finding = run(probe, sample, step);
    reach_.take(finding.compared);
  }
  const bool passes = finding.compared && (probe.on_rejected || has_values_);
  result_.note(probe.check, passes ? Status::passed : Status::skipped);
  if (finding.refusal) refusals_.count(probe, sample, *finding.refusal);
  if (finding.note && std::ranges::count(result_.notes, *finding.note) == 0)
    result_.notes.push_back(*finding.note);
  if (finding.lack) {
    result_.lacks.insert(*finding.lack);
    // What a user's op lacks for its stated case, it lacks for all.
    if (subject_.spec.is_custom() && !sample.stated && !finding.compared)
      troubles_.spend(probe), failed.insert(id_of(probe));
  }
  if (finding.ulps) {
    double& worst = result_.ulps[name_of(sample.variation.dtype)];
    worst = std::max(worst, std::ceil(*finding.ulps));
  }
  if (finding.mismatch) {
    failed.insert(id_of(probe));
    report(probe, sample, traits(), *finding.mismatch, shrinks);
    if (is_spent_by_a_failure(probe)) troubles_.spend(probe);
    if (kernel == Kernel::loaded) reach_.waive();
    reach_.take(/*compared=*/false);
  }
  return finding;
}

// For a probe that --checks leaves out. Those that come after it would show its fault as their own.
bool Checker::hides_known_fault(const Probe& probe, Sample& sample,
                                const std::set<std::string>& failed) {
  if (known_.entries().empty() || !runs_by_default(probe.check, /*is_custom=*/false)) return false;
  if (probe.after && failed.contains(probe.after)) return true;
  const auto follows = [&, id = id_of(probe)](const Probe& other) {
    return other.after && id == other.after;
  };
  if (!known_.mentions(probe.check) || std::ranges::none_of(all_probes(), follows) ||
      is_exempt(probe, sample))
    return false;
  const auto kernel = probe.kernel(sample);
  if (!kernel) return false;
  Traits traits = with_probe(traits_of(sample), probe, *kernel);
  const auto applies = [&](const auto* entry) {
    return covers(traits, entry->when, entry->built_in);
  };
  if (known_.would_skip(traits)) return true;
  if (std::ranges::none_of(known_.entries(), applies)) return false;
  const Difference mismatch = run(probe, sample, step_of(probe, sample.id)).mismatch;
  reach_.take(/*compared=*/false);
  if (!mismatch) return false;
  traits[Trait::symptom] = {name_of(mismatch->symptom)};
  const KnownFailure* excuse = known_.excuse_for(traits, mismatch->message);
  if (excuse && is_fatal(*mismatch)) known_.confirm(*excuse, /*fatal=*/true);
  return excuse != nullptr;
}

Checked Checker::run_checks(Sample& sample) {
  reach_.take(/*compared=*/false);
  pace_of_checks_.begin();
  if (lacking_on_device(sample)) return Checked::not_compared;
  has_values_ = has_values_to_compare(sample);
  subject_.sample_is_dense = !users_kernels().empty() &&
                             std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense) &&
                             std::ranges::all_of(tensors_in(sample.expected()), is_dense);

  std::set<std::string> failed;
  bool compared = false;
  for (const Probe& probe : all_probes()) {
    if (probe.on_rejected != sample.rejection.has_value() ||
        std::ranges::count(probe.aims, sample.variation.aim) == 0)
      continue;
    if (!subject_.settings.runs(probe.check, subject_.spec)) {
      if (hides_known_fault(probe, sample, failed)) failed.insert(id_of(probe));
      continue;
    }
    if (is_exempt(probe, sample)) continue;
    const Finding finding = put(probe, sample, failed);
    if (finding.refusal && id_of(probe) == kEagerProbe) return Checked::refused;
    compared |= finding.compared;
    if (subject_.settings.stores_cases && id_of(probe) == kEagerProbe && sample.has_actual())
      keepsakes_.offer(sample);
  }
  if (subject_.settings.stores_cases && sample.rejection) keepsakes_.offer_refused(sample);
  sample.failed = failed.contains(kRepeatProbe);
  const bool is_valid =
      sample.variation.aim == Aim::misuse ? !sample.variation.is_invalid() : !sample.rejection;
  if (!is_valid || !compared) {
    reach_.drop_case();
    return Checked::not_compared;
  }
  pace_of_checks_.note_finished(sample.variation);
  ++result_.cases;
  reach_.end_case(has_values_);
  if (subject_.spec.is_custom() && !sample.rejection) refusals_.note_accepted(sample);
  return Checked::compared;
}

void Checker::note_unrun(Check check, const KnownFailure& entry) {
  result_.note(check, Status::known_failure);
  if (!entry.built_in && check == Check::eager) reach_.waive();
  // An entry for a crash has its failure, and only spares the later cases.
  if (entry.skip && std::ranges::count(result_.unrun, entry.source, &Unrun::source) == 0) {
    result_.unrun.push_back({entry.reason, entry.source});
  }
}

OpResult Checker::finish() {
  if (!troubles_.are_enough_for_any()) known_.note_stale(result_);
  result_.gave_up = !faults_.empty() && troubles_.are_enough_for_any();
  for (const auto& [at, fault] : faults_) fault.describe(result_.failures[at], !result_.gave_up);
  result_.stored = std::make_shared<std::string>(keepsakes_.encoded());
  if (!subject_.settings.runs(Check::eager, subject_.spec)) {
    reach_.waive();
    if (result_.status == Status::skipped) result_.reason = "none of the selected checks applies";
  }
  result_.device_fallback =
      !test_device().is_cpu() && uses_device_fallback(subject_.op, subject_.out);
  result_.refusals = refusals_.counts();
  if (result_.status == Status::known_failure && result_.failures.empty()) {
    std::vector<std::string> reasons;
    for (const auto& [reason, source] : result_.unrun)
      reasons.push_back(reason + " (" + source + ")");
    result_.reason = "some inputs were left unrun: " + c10::Join("; ", reasons);
  }
  return std::move(result_);
}

}  // namespace optest
