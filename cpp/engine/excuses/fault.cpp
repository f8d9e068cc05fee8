#include "engine/excuses/fault.h"

namespace optest {
namespace {

constexpr Trait kTraitsOfInputs[] = {Trait::dtype, Trait::mixed,     Trait::layout, Trait::values,
                                     Trait::size,  Trait::arguments, Trait::choice};
constexpr int kDrawsToTrust = 6;
constexpr int kDrawsToRuleOut = 24;
constexpr size_t kMostDtypesListed = 8;

void add_all_if_any(Words& words, const Words& kin) {
  if (std::ranges::find_first_of(words, kin) == words.end()) return;
  for (const auto& word : kin) words.add(word);
}

}  // namespace

std::string gist_of(const Mismatch& mismatch, const std::string& op) {
  const std::string line = mismatch.message.substr(0, mismatch.message.find('\n'));
  if (mismatch.symptom == Symptom::crash) return without_particulars(line, op);
  if (mismatch.symptom != Symptom::raises) return "";
  constexpr std::string_view kRaises = "raises: ";
  const size_t start = line.find(kRaises);
  return without_particulars(start == line.npos ? line : line.substr(start + kRaises.size()), op);
}

Fault::Fault(Traits shrunk, const Traits& stated, std::string gist)
    : traits_(std::move(shrunk)),
      gist_(std::move(gist)),
      dtypes_seen_(traits_.at(Trait::dtype)),
      layouts_seen_(traits_.at(Trait::layout)) {
  for (const Trait trait : kTraitsOfInputs) {
    if (traits_.contains(trait) &&
        (!stated.contains(trait) || stated.at(trait) != traits_.at(trait)))
      needed_.insert(trait);
  }
}

void Fault::try_other_draws(Redraw fails) {
  by_chance_ = !fails(std::nullopt, kDrawsToTrust, /*until=*/false);
  by_chance_ |= std::erase_if(
      needed_, [&](Trait trait) { return fails(trait, kDrawsToRuleOut, /*until=*/true); });
  // More elements only make it likelier.
  if (by_chance_) needed_.erase(Trait::size);
}

bool Fault::absorb(const Traits& traits, const Traits& stated, const std::string& gist) {
  if (gist != gist_ || !absorb_same_fault(traits_, traits, stated)) return false;
  const Words& dtypes = traits.at(Trait::dtype);
  if (std::ranges::find_first_of(dtypes, dtypes_seen_) == dtypes.end())
    dtypes_seen_.push_back(dtypes.front());
  for (const auto& layout : traits.at(Trait::layout)) layouts_seen_.add(layout);
  return true;
}

bool Fault::would_crash_again(Traits traits, const Traits& stated) const {
  if (!is(Trait::symptom, name_of(Symptom::crash))) return false;
  traits[Trait::symptom] = traits_.at(Trait::symptom);
  Traits widened = traits_;
  return absorb_same_fault(widened, traits, stated) && widened == traits_;
}

void Fault::describe(Failure& failure, bool saw_all) const {
  failure.traits = traits_;
  failure.cause = cause();
  failure.scope = scope(saw_all && !by_chance_ && !is(Trait::symptom, name_of(Symptom::crash)));
  failure.by_chance = by_chance_;
}

std::string Fault::cause() const {
  const std::string& symptom = traits_.at(Trait::symptom).front();
  if (!gist_.empty()) return symptom + ": " + gist_;
  const bool is_verb = Words{"accepts", "overwrites", "hang", "raises"}.has(symptom);
  std::string text = traits_.at(Trait::check).front() + (is_verb ? ": " : ": wrong ") + symptom;
  const char* joint = " (";
  // A dtype or a layout says more of the cause than the size at which it happened to show.
  const bool is_told = needed_.contains(Trait::dtype) || needed_.contains(Trait::layout);
  for (const Trait trait : needed_) {
    if (trait == Trait::choice || (is_told && trait != Trait::dtype && trait != Trait::layout))
      continue;
    text += std::exchange(joint, ", ") + name_of(trait) + ": " + joined(traits_.at(trait), " ");
  }
  return text.find('(') == text.npos ? text : text + ")";
}

Traits Fault::scope(bool saw_all) const {
  Traits scope = {{Trait::device, {traits_.at(Trait::device).front()}},
                  {Trait::symptom, traits_.at(Trait::symptom)}};
  // A wrong result is wrong in every other check too, and which of them sees it first may vary.
  if (!is(Trait::check, name_of(Check::eager)) || !is(Trait::probe, "result")) {
    scope[Trait::check] = traits_.at(Trait::check);
    if (!by_chance_) scope[Trait::probe] = traits_.at(Trait::probe);
  }
  for (const Trait trait : needed_) scope[trait] = traits_.at(trait);
  // A fault of the stated case may still spare other inputs, as a fast path for float32 does.
  saw_all &= needed_.empty();
  if (saw_all && dtypes_seen_.size() <= kMostDtypesListed)
    scope.emplace(Trait::dtype, dtypes_seen_);
  if (saw_all && !layouts_seen_.has(name_of(LayoutTrait::gaps)))
    scope.emplace(Trait::layout, layouts_seen_);
  if (!scope.contains(Trait::dtype) || !is(Trait::symptom, name_of(Symptom::values))) return scope;
  if (by_chance_) add_all_if_any(scope[Trait::dtype], {"float16", "bfloat16"});
  // Among a few small integers, a wrong result is often right by luck.
  if (!needed_.contains(Trait::dtype))
    add_all_if_any(scope[Trait::dtype], {"bool", "uint8", "int8", "int16", "int32", "int64"});
  return scope;
}

}  // namespace optest
