#include "engine/cases/variation.h"

#include <bit>

#include "engine/cases/twists.h"
#include "engine/common/hash.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"

namespace optest {

const std::vector<int64_t>& Variation::lengths_of(const SizeSymbol& symbol) const {
  if (const auto found = lengths.find(symbol.name); found != lengths.end()) return found->second;
  return size == Size::large ? symbol.large : symbol.small;
}

void Variation::set_all_lengths(int64_t length) {
  for (const SizeSymbol& symbol : stated_case->symbols) {
    const std::vector<int64_t> equal(symbol.small.size(), length);
    if (symbol.allows(equal)) lengths[symbol.name] = equal;
  }
}

uint64_t Variation::id() const {
  uint64_t hash = stable_hash(stated_case->text, draw);
  const auto mix = [&](auto number) {
    hash = stable_hash("", hash + static_cast<uint64_t>(number));
  };
  hash = stable_hash(mixed, hash);
  mix(dtype), mix(mixed_dtype), mix(layout), mix(laid_out.value_or(-1));
  if (all_but_that) mix(true);
  if (aim != Aim::ordinary) {
    hash = stable_hash(scaled, hash);
    mix(aim), mix(level), mix(focus.value_or(-1));
  }
  if (special) mix(std::bit_cast<uint64_t>(*special));
  mix(fill), mix(size), mix(twist), mix(twisted);
  for (const auto& [symbol, values] : lengths) {
    hash = stable_hash(symbol, hash);
    for (const int64_t length : values) mix(length);
  }
  for (const auto& [choice, pick] : picks) {
    hash = stable_hash(choice.binding, hash);
    mix(choice.position), mix(pick);
  }
  return hash;
}

Traits traits_of(const Variation& variation) {
  using enum ArgumentsTrait;
  constexpr ArgumentsTrait kOfTwist[] = {
      plain,   broadcast, broadcast, broadcast, broadcast,  twice,     int32_indices, invalid,
      invalid, scalar,    all_nan,   odd_item,  orthogonal, singular,  invalid,       invalid,
      invalid, invalid,   invalid,   zero,      identity,   neighbour, invalid};
  const bool has_nan = variation.twist == Twist::all_nan ||
                       (variation.twist == Twist::odd_item && variation.level == nan_item);
  Words dtypes = {name_of(variation.dtype)}, choices;
  if (!variation.mixed.empty()) dtypes.push_back(name_of(variation.mixed_dtype));
  for (const auto& [choice, pick] : variation.picks) choices.add(choice.binding);
  return {{Trait::device, {test_device_name()}},
          {Trait::dtype, dtypes},
          {Trait::mixed, {variation.mixed.empty() ? "false" : "true"}},
          {Trait::layout,
           {name_of(variation.aim == Aim::far ? LayoutTrait::far : trait_of(variation.layout))}},
          {Trait::values, {name_of(has_nan ? Fill::nonfinite : variation.fill)}},
          {Trait::size, {name_of(variation.size)}},
          {Trait::arguments, {name_of(kOfTwist[static_cast<int>(variation.twist)])}},
          {Trait::choice, choices.empty() ? Words{"none"} : choices}};
}

}  // namespace optest
