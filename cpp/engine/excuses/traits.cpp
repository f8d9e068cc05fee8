#include "engine/excuses/traits.h"

#include "engine/excuses/traced_traits.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

Words dtypes_of(const Sample& sample) {
  if (!sample.inputs.typed.empty()) return traits_of(sample.variation)[Trait::dtype];
  auto tensors = tensors_in(sample.inputs.arguments);
  if (tensors.empty()) tensors = tensors_in(sample.expected());
  return {tensors.empty() ? "none" : name_of(tensors.front().scalar_type())};
}

// An ATen op's formulas, fake kernel and decomposition are the same whichever kernel runs.
bool judges_pytorchs_rules(const std::string& check) {
  return check == name_of(Check::gradient) || check == name_of(Check::fake) ||
         check == name_of(Check::decomposition);
}

}  // namespace

Traits traits_of(const Sample& sample) {
  if (sample.stored) return sample.stored->traits;
  Traits traits = traits_of(sample.variation);
  traits[Trait::dtype] = dtypes_of(sample);
  if (sample.variation.stated_case->traced()) add_traced_traits(traits, sample);
  return traits;
}

Traits with_probe(Traits traits, const Probe& probe, Kernel kernel) {
  traits[Trait::check] = {name_of(probe.check)};
  traits[Trait::probe] = {probe.name};
  traits[Trait::kernel] = {name_of(kernel)};
  // The reference runs on the CPU, and so does a back end that has no kernel of its own.
  const bool on_cpu = test_device().is_privateuseone() && kernel != Kernel::loaded;
  if (on_cpu || traits[Trait::probe].has("reference") || probe.check == Check::meta ||
      judges_pytorchs_rules(name_of(probe.check))) {
    traits[Trait::device].add("cpu");
  }
  return traits;
}

bool covers(const Traits& traits, const Traits& conditions, bool built_in) {
  const Words& kernel = traits.at(Trait::kernel);
  const bool is_pytorchs = kernel.has(name_of(Kernel::stock)) ||
                           kernel.has(name_of(Kernel::fallback)) ||
                           judges_pytorchs_rules(traits.at(Trait::check).at(0));
  // A user's kernel may trust its callers as far as stock libtorch's does.
  const auto is = [&](Trait trait, const std::string& word) {
    return traits.contains(trait) && traits.at(trait).has(word);
  };
  const bool is_trust = is(Trait::check, name_of(Check::overlap)) ||
                        is(Trait::check, name_of(Check::misuse)) ||
                        is(Trait::layout, name_of(LayoutTrait::far));
  return (is_pytorchs || is_trust || !built_in) && satisfies(traits, conditions);
}

bool absorb_same_fault(Traits& shrunk, const Traits& failure, const Traits& stated) {
  const auto is_needed = [&](Trait trait) {
    return !stated.contains(trait) || stated.at(trait) != shrunk.at(trait);
  };
  for (const auto& [trait, needed] : shrunk) {
    if (trait == Trait::dtype || !is_needed(trait)) continue;
    if (!std::ranges::all_of(needed, std::bind_front(&Words::has, &failure.at(trait))))
      return false;
  }
  if (!is_needed(Trait::dtype)) return true;
  if (shrunk.contains(Trait::mixed) && failure.at(Trait::mixed) != shrunk.at(Trait::mixed))
    return false;
  const Words& dtypes = failure.at(Trait::dtype);
  // One that shows at the stated dtype has a cause that the earlier one does not share.
  if (stated.contains(Trait::dtype) && dtypes == stated.at(Trait::dtype)) return false;
  for (const auto& dtype : dtypes) shrunk[Trait::dtype].add(dtype);
  std::ranges::sort(shrunk[Trait::dtype]);
  return true;
}

}  // namespace optest
