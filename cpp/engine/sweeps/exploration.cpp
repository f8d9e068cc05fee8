// For --explore: combinations of all that the other sweeps vary, at lengths of their own.
#include <chrono>
#include <cmath>
#include <random>

#include "engine/comparison/formats.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr double kMostGrowth = 256;  // of the product of all lengths

// The variations follow from the seed, so a longer run repeats a shorter one and goes on.
class Explorer {
 public:
  explicit Explorer(const Sweep& sweep)
      : sweep_(sweep), random_(sweep.stated.id() + sweep.settings.seed) {}

  Variation next() {
    Variation variation = sweep_.with_dtype(sweep_.dtypes[below(sweep_.dtypes.size())]);
    variation.draw = random_();
    if (sweep_.wants("sizes") && below(4)) resize(variation);
    for (size_t count = below(4); count > 0 && !sweep_.picks.empty(); --count)
      variation.picks.insert(sweep_.picks[below(sweep_.picks.size())]);
    const bool is_free = sweep_.wants("values") && sweep_.inputs.takes_any_value();
    if (is_free && below(4) == 0 && is_narrow(variation.dtype) && sweep_.wants("range") &&
        !sweep_.spec.random)
      return scaled(variation);
    constexpr Fill kFills[] = {Fill::ties, Fill::nonfinite, Fill::tiny, Fill::big, Fill::shifted};
    if (is_free && below(2)) variation.fill = kFills[below(std::size(kFills))];
    if (sweep_.wants("layouts") && !sweep_.tensors.empty() && below(2)) {
      variation.layout = static_cast<Layout>(below(static_cast<size_t>(Layout::permuted) + 1));
      if (below(2)) variation.laid_out = sweep_.tensors[below(sweep_.tensors.size())];
    }
    return variation;
  }

 private:
  size_t below(size_t bound) { return random_() % bound; }
  static bool is_narrow(c10::ScalarType dtype) {
    return epsilon_of(dtype) > epsilon_of(c10::kDouble);
  }

  void resize(Variation& variation) {
    variation.size = Size::tail;
    double room = kMostGrowth;
    const auto& symbols = variation.stated_case->symbols;
    for (size_t i = 0, first = below(symbols.size() + 1); i < symbols.size(); ++i) {
      const SizeSymbol& symbol = symbols[(first + i) % symbols.size()];
      auto lengths = below(2) ? symbol.small : symbol.large;
      for (int64_t& length : lengths) {
        const double growth = std::pow(room, std::pow(below(1000) / 1000.0, 2));
        length = std::min<int64_t>(std::max<int64_t>(length * growth - below(2), 2), symbol.max);
        room /= growth;
      }
      if (symbol.allows(lengths)) variation.lengths[symbol.name] = lengths;
    }
  }

  Variation scaled(Variation variation) {
    const int most = std::ilogb(largest_of(variation.dtype)) - 2;
    variation.aim = Aim::range;
    variation.scaled = sweep_.inputs.free[below(sweep_.inputs.free.size())];
    variation.level = static_cast<int>(below(2 * most)) - most;
    variation.fill = variation.level < 0 ? Fill::minute : Fill::extreme;
    return variation;
  }

  const Sweep& sweep_;
  std::mt19937_64 random_;
};

}  // namespace

void sweep_exploration(Sweep& sweep) {
  using Clock = std::chrono::steady_clock;
  const auto stated_cases = std::ranges::count(sweep.spec.cases, false, &StatedCase::traced);
  const auto end = Clock::now() +
                   std::chrono::duration<double>(sweep.settings.seconds_to_explore / stated_cases);
  for (Explorer explorer(sweep); sweep.settings.seconds_to_explore > 0 && Clock::now() < end;)
    sweep.visit(explorer.next());
}

}  // namespace optest
