#include "harness/verdicts/shrink.h"

namespace optest {

void shrink(Variation failing, const Variation& stated,
            c10::function_ref<bool(const Variation&)> still_fails) {
  const auto attempt = [&](const auto& simplify) {
    Variation simpler = failing;
    simplify(simpler);
    if (simpler.id() == failing.id() || !still_fails(simpler)) return false;
    failing = simpler;
    return true;
  };
  attempt([](Variation& v) { v.size = Size::small, v.lengths.clear(); });
  attempt([](Variation& v) { v.layout = Layout::contiguous, v.laid_out.reset(); });
  attempt([](Variation& v) { v.twist = Twist::none; });
  attempt([](Variation& v) { v.fill = Fill::plain; });
  attempt([](Variation& v) { v.mixed.clear(); });
  attempt([&](Variation& v) { v.dtype = stated.dtype; });
  for (const auto& pick : std::map(failing.picks)) {
    attempt([&](Variation& v) { v.picks.erase(pick.first); });
  }

  for (const auto& symbol : failing.program->symbols) {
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
      for (auto lengths = failing.lengths_of(symbol); lengths[dim] > 2;) {
        lengths[dim] = (lengths[dim] + 1) / 2;
        if (!resize(lengths)) break;
      }
    }
  }
}

}  // namespace optest
