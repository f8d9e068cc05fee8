#include "engine/testing/troubles.h"

namespace optest {
namespace {

constexpr int kMostFaults = 12;
constexpr int kMostCrashes = 4;
constexpr int kMostMismatches = 100;  // each costs dozens of calls of the reference
constexpr int kPatience = 4;          // where every fault is wanted
constexpr int kMostTooSlow = 3;

}  // namespace

void Troubles::count(Aim aim, const Mismatch& mismatch) {
  hung_ |= mismatch.symptom == Symptom::hang;
  ++counts_[aim].mismatches;
  counts_[aim].crashes += is_fatal(mismatch) && aim != Aim::misuse;
}

bool Troubles::are_enough(Aim aim) const {
  const auto found = counts_.find(aim);
  if (hung_ || found == counts_.end()) return hung_;
  const Counts& counts = found->second;
  const int patience = wants_every_fault_ ? kPatience : 1;
  return counts.crashes >= kMostCrashes * patience || counts.faults >= kMostFaults * patience ||
         counts.mismatches >= kMostMismatches * patience * patience ||
         counts.too_slow >= (aim == Aim::misuse ? kMostTooSlow : 1);
}

bool Troubles::are_enough_for_any() const {
  return std::ranges::any_of(counts_, [&](const auto& entry) { return are_enough(entry.first); });
}

bool Troubles::would_repeat(Aim aim, const Traits& traits) const {
  if (aim == Aim::ordinary || aim == Aim::misuse) return false;
  Traits like = {{Trait::probe, {"reference", "result", "float64", "contiguous_copy", "unchanged"}},
                 {Trait::check, {"eager", "precision", "layout", "inputs"}},
                 {Trait::layout, {"contiguous"}},
                 {Trait::values, {"plain"}},
                 {Trait::size, {"small", "large"}},
                 {Trait::arguments, {"plain"}},
                 {Trait::mixed, {"false"}},
                 {Trait::device, traits.at(Trait::device)},
                 {Trait::dtype, traits.at(Trait::dtype)},
                 {Trait::choice, traits.at(Trait::choice)}};
  like[Trait::choice].add("none");
  like[Trait::device].add("cpu");  // where the reference runs

  if (traits.at(Trait::layout).has("padded"))
    like[Trait::layout] = {"contiguous", "gaps", "padded"};
  if (aim == Aim::far) {
    like[Trait::layout] = {"contiguous", "gaps", "padded", "transposed"};
    like.erase(Trait::dtype), like.erase(Trait::choice);
  }
  return std::ranges::any_of(noted_, [&](const Traits& its) { return satisfies(its, like); });
}

}  // namespace optest
