#include "engine/excuses/known_failures.h"

#include "engine/libtorch/device.h"

namespace optest {
namespace {

// What a stray read or write leads to depends on what happened to lie there: a signal in one run,
// and an internal assert in the next.
bool is_for_stray_access(const KnownFailure& entry) {
  const auto names = [&](Trait trait, const std::string& word) {
    return entry.when.contains(trait) && entry.when.at(trait).has(word);
  };
  return names(Trait::check, name_of(Check::misuse)) &&
         (names(Trait::symptom, name_of(Symptom::crash)) ||
          names(Trait::symptom, name_of(Symptom::overwrites)));
}

bool excuses(const KnownFailure& entry, Traits traits, const std::string& message) {
  const bool is_stray_access = is_for_stray_access(entry);
  if (is_stray_access) traits[Trait::symptom] = entry.when.at(Trait::symptom);
  return covers(traits, entry.when, entry.built_in) &&
         (is_stray_access || !entry.message || message.find(*entry.message) != message.npos);
}

// One that names no check may be for any of the default ones.
bool runs_checks_of(const KnownFailure& entry, const Op& spec, const Settings& settings) {
  const auto named = entry.when.find(Trait::check);
  for (const Check check : checks_with_probes()) {
    const bool is_its = named == entry.when.end() ? runs_by_default(check, /*is_custom=*/false)
                                                  : named->second.has(name_of(check));
    if (is_its && !settings.runs(check, spec)) return false;
  }
  return true;
}

}  // namespace

KnownFailures::KnownFailures(const Op& spec, const Settings& settings) {
  for (const auto& entry : spec.known_failures) {
    if (settings.known_failures) entries_.push_back(&entry);
    if (!runs_checks_of(entry, spec, settings)) unasked_.insert(&entry);
  }
}

bool KnownFailures::mentions(Check check) const {
  const auto applies = [&](const auto* entry) {
    return satisfies({{Trait::check, {name_of(check)}}}, entry->when);
  };
  return std::ranges::any_of(entries_, applies);
}

const KnownFailure* KnownFailures::skip_of_op(Kernel kernel) const {
  const Traits device = {{Trait::device, {test_device_name()}}};
  for (const auto* entry : entries_) {
    if (entry->built_in && kernel == Kernel::loaded) continue;
    if (entry->skip && entry->when.size() == entry->when.count(Trait::device) &&
        satisfies(device, entry->when)) {
      return entry;
    }
  }
  return nullptr;
}

const KnownFailure* KnownFailures::would_skip(const Traits& traits) const {
  for (const auto* entry : entries_) {
    if ((entry->skip || fatal_.contains(entry)) && covers(traits, entry->when, entry->built_in))
      return entry;
  }
  return nullptr;
}

const KnownFailure* KnownFailures::skip_of(const Traits& traits) {
  if (const auto* entry = would_skip(traits)) return entry;
  for (const auto* entry : entries_) {
    // A fallback's copies hide many of the CPU's faults.
    if (entry->built_in && test_device().is_privateuseone()) continue;
    if (covers(traits, entry->when, entry->built_in)) tried_.insert(entry);
  }
  return nullptr;
}

const KnownFailure* KnownFailures::excuse_for(const Traits& traits,
                                              const std::string& message) const {
  for (const auto* entry : entries_) {
    if (excuses(*entry, traits, message)) return entry;
  }
  return nullptr;
}

bool KnownFailures::confirm(const KnownFailure& entry, bool fatal) {
  // Each crash costs a new worker.
  if (fatal) fatal_.insert(&entry);
  return confirmed_.insert(&entry).second;
}

void KnownFailures::note_stale(OpResult& result) const {
  for (const auto* entry : entries_) {
    if (!tried_.contains(entry) || confirmed_.contains(entry) || unasked_.contains(entry)) continue;
    result.stale.push_back(entry->source);
    result.stale_reasons.push_back(entry->reason);
  }
}

Tolerance stated_tolerance(const Op& spec, const Traits& traits) {
  const auto precedence = [](const ToleranceEntry& entry) {
    return std::pair(entry.when.size() - entry.built_in, !entry.built_in);  // those name a device
  };
  const ToleranceEntry* best = nullptr;
  for (const auto& entry : spec.tolerances) {
    if (!covers(traits, entry.when, entry.built_in)) continue;
    if (!best || precedence(entry) >= precedence(*best)) best = &entry;
  }
  return best ? Tolerance{best->rtol, best->atol, /*stated=*/true} : Tolerance();
}

}  // namespace optest
