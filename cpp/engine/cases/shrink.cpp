#include "engine/cases/shrink.h"

#include "engine/sweeps/ladder.h"

namespace optest {

Variation without(Trait trait, Variation v, const Variation& stated) {
  if (trait == Trait::size) v.size = Size::small, v.lengths.clear();
  if (trait == Trait::layout)
    v.layout = Layout::contiguous, v.laid_out.reset(), v.all_but_that = false;
  if (trait == Trait::arguments) v.twist = Twist::none;
  if (trait == Trait::values) v.fill = Fill::plain;
  if (trait == Trait::mixed) v.mixed.clear();
  if (trait == Trait::dtype) v.dtype = stated.dtype;
  if (trait == Trait::choice) v.picks.clear();
  return v;
}

void shrink(Variation failing, const Variation& stated, std::optional<int64_t> element,
            c10::function_ref<bool(const Variation&)> still_fails) {
  const auto attempt = [&](const auto& simplify) {
    Variation simpler = failing;
    simplify(simpler);
    if (simpler.id() == failing.id() || !still_fails(simpler)) return false;
    failing = simpler;
    return true;
  };
  // One element alone takes a kernel's scalar path, and 64 of it the vector path.
  for (const int64_t count : {1, 64}) {
    const auto focus = [&](Variation& v) {
      v.focus = element, v.layout = Layout::contiguous, v.size = Size::small;
      for (auto& [symbol, lengths] : v.lengths) lengths = {count};
    };
    if (element && !failing.focus && !failing.lengths.empty()) attempt(focus);
  }
  const auto undo = [&](Trait trait) {
    attempt([&](Variation& v) { v = without(trait, v, stated); });
  };
  if (!failing.focus) undo(Trait::size);
  if (failing.aim == Aim::long_sums) return;  // each try would take long
  undo(Trait::layout);
  if (failing.aim == Aim::neighbours) attempt([](Variation& v) { v.scaled.clear(); });
  if (failing.aim == Aim::ordinary || failing.aim == Aim::neighbours)
    undo(Trait::arguments), undo(Trait::values);
  undo(Trait::mixed);
  if (failing.aim != Aim::range) undo(Trait::dtype);
  for (const auto& pick : std::map(failing.picks)) {
    attempt([&](Variation& v) { v.picks.erase(pick.first); });
  }

  const bool by_multiples = failing.size == Size::multiple || failing.size == Size::long_;
  for (const auto& symbol : failing.stated_case->symbols) {
    const auto resize = [&](std::vector<int64_t> lengths) {
      return symbol.allows(lengths) &&
             attempt([&](Variation& v) { v.lengths[symbol.name] = lengths; });
    };
    for (auto lengths = failing.lengths_of(symbol); symbol.is_shape && lengths.size() > 1;) {
      lengths.erase(lengths.begin());
      if (!resize(lengths)) break;
    }
    for (size_t dim = 0; dim < failing.lengths_of(symbol).size(); ++dim) {
      // Not below 2: a length of 1 takes other paths, and so could show another fault.
      auto lengths = failing.lengths_of(symbol);
      const int64_t unit = by_multiples ? unit_of(symbol, lengths, dim) : 1;
      while (lengths[dim] > std::max<int64_t>(unit, 2)) {
        lengths[dim] = (lengths[dim] / unit + 1) / 2 * unit;
        if (!resize(lengths)) break;
      }
    }
  }
}

}  // namespace optest
