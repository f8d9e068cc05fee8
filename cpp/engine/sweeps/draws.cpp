// The calls of a random op whose distribution is tested. Each costs thousands of draws.
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr int64_t kPastTheParallelGrain = 33'001;
constexpr int64_t kPastWhat16BitsCount = 2'500;

void visit_long_lengths(Sweep& sweep, const Variation& large) {
  for (const SizeSymbol& symbol : large.stated_case->symbols) {
    const std::vector<int64_t> lengths = {symbol.is_shape ? kPastTheParallelGrain
                                                          : kPastWhat16BitsCount};
    if (!symbol.allows(lengths)) continue;
    Variation variation = large;
    variation.size = Size::long_;
    for (const SizeSymbol& other : large.stated_case->symbols)
      variation.lengths[other.name] = other.small;
    variation.lengths[symbol.name] = lengths;
    sweep.visit(variation);
  }
}

}  // namespace

void sweep_draws(Sweep& sweep) {
  if (!sweep.spec.distribution || !sweep.runs(Check::distribution)) return;
  for (Variation variation : sweep.in_each_choice(Aim::draws)) {
    variation.size = Size::large;
    for (const auto dtype : sweep.dtypes) {
      const bool is_main = dtype == sweep.stated.dtype || dtype == c10::kBFloat16;
      variation.dtype = dtype;
      if (is_main || variation.picks.empty()) sweep.visit(variation);
      if (is_main && sweep.wants("sizes") && sweep.wants("huge") &&
          (variation.picks.empty() ||
           std::ranges::none_of(variation.stated_case->symbols, &SizeSymbol::is_shape)))
        visit_long_lengths(sweep, variation);
    }
    if (!variation.picks.empty() || !sweep.wants("layouts")) continue;
    variation.dtype = sweep.stated.dtype;
    for (const Layout layout : {Layout::transposed, Layout::gaps}) {
      variation.layout = layout;
      sweep.visit(variation);
    }
  }
}

}  // namespace optest
