// Calls near the stated ones, in which everything differs at once. A formula is often wrong only
// where several arguments meet, or for a number that nobody thought to state.
#include <cmath>
#include <random>

#include "engine/cases/twists.h"
#include "engine/references/definition.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr size_t kNeighbours = 144;
constexpr size_t kRoundsIfElementwise = 4;  // through its dtypes
constexpr int64_t kLongestLength = 10;
const std::vector<int64_t> kElementwiseShape = {7, 293};

class Neighbours {
 public:
  explicit Neighbours(const Sweep& sweep) : sweep_(sweep), random_(sweep.stated.id()) {
    for (size_t i = 0; i < sweep.inputs.arguments.size(); ++i) {
      const c10::Argument& argument = sweep.op.arguments()[i];
      if (holds_integers(argument) || holds_scalar(argument)) numbers_.push_back(i);
      if (sweep.may_take_any_number(i) && sweep.wants("scalars")) scalars_.push_back(i);
    }
  }

  Variation with_short_lengths() {
    // float64 shows the least error.
    const bool in_doubles = sweep_.accepts(c10::kDouble) && below(3);
    Variation variation = sweep_.with_dtype(in_doubles ? c10::kDouble : one_of(sweep_.dtypes));
    for (const auto& [choice, alternatives] : sweep_.inputs.choices)
      pick(variation, choice, below(alternatives));
    if (sweep_.wants("sizes")) resize(variation);
    return with_other_values(variation);
  }

  // An elementwise kernel has code of its own for each dtype and mode, and none for short lengths.
  Variation in_round(size_t round, c10::ScalarType dtype) {
    Variation variation = sweep_.with_dtype(dtype);
    variation.size = Size::large;
    for (const SizeSymbol& symbol : variation.stated_case->symbols) {
      if (symbol.is_shape && symbol.allows(kElementwiseShape))
        variation.lengths[symbol.name] = kElementwiseShape;
    }
    for (const auto& [choice, alternatives] : sweep_.inputs.choices)
      pick(variation, choice,
           alternatives <= kRoundsIfElementwise ? round % alternatives : below(alternatives));
    return with_other_values(variation);
  }

 private:
  size_t below(size_t bound) { return random_() % bound; }
  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  // One that is invalid by itself seldom becomes valid.
  void pick(Variation& variation, const Choice& choice, size_t alternative) {
    const bool is_valid = std::ranges::count(sweep_.picks, std::pair(choice, alternative)) > 0;
    if (alternative > 0 && (is_valid || below(3) == 0)) variation.picks[choice] = alternative;
  }

  Variation with_other_values(Variation variation) {
    variation.aim = Aim::neighbours;
    variation.draw = random_();
    if (!scalars_.empty() && below(4) == 0) return with_extreme_scalar(variation);
    const bool moves = !numbers_.empty() && below(2);
    if (moves) {
      variation.twist = Twist::neighbour;
      variation.twisted = one_of(numbers_);
      variation.level = below(kNeighbourLevels);
    }
    if (sweep_.wants("values") && sweep_.inputs.takes_any_value()) fill(variation, !moves);
    return variation;
  }

  void resize(Variation& variation) {
    int64_t shortest = kLongestLength;
    for (const SizeSymbol& symbol : variation.stated_case->symbols) {
      auto lengths = below(2) ? symbol.small : symbol.large;
      for (int64_t& length : lengths) length = below(32) ? 1 + below(kLongestLength) : 0;
      if (!symbol.allows(lengths)) continue;
      variation.lengths[symbol.name] = lengths;
      for (const int64_t length : lengths) shortest = std::min(shortest, length);
    }
    variation.size = shortest == 0 ? Size::empty : shortest == 1 ? Size::one : Size::small;
  }

  Variation with_extreme_scalar(Variation variation) {
    const auto widest = is_inexact(variation.dtype) ? c10::kDouble : c10::kLong;
    if (sweep_.accepts(widest)) variation.dtype = widest;
    variation.twist = Twist::scalar;
    variation.twisted = one_of(scalars_);
    variation.level =
        below(is_inexact(variation.dtype) ? std::size(kExtremeReals) : std::size(kExtremeIntegers));
    // A `float` is as a rule a scale or a width, which is positive.
    if (!holds_scalar(sweep_.op.arguments()[variation.twisted]) &&
        (!is_inexact(variation.dtype) || kExtremeReals[variation.level] < 0))
      variation.twist = Twist::none;
    return variation;
  }

  void fill(Variation& variation, bool may_scale) {
    const size_t kind = below(6);
    if (kind == 0) variation.fill = Fill::ties;
    if (!is_inexact(variation.dtype)) return;
    // One kind at a time, or else NaN would hide what becomes of an infinity.
    if (kind == 1 || kind == 2) {
      variation.fill = Fill::nonfinite;
      variation.special = one_of<double>({NAN, NAN, INFINITY, -INFINITY});
    }
    if (kind == 3 && may_scale) {
      variation.scaled = one_of<std::string>(sweep_.inputs.free);
      variation.level = one_of<int>({-8, -5, -2, 3, 6});
    }
  }

  const Sweep& sweep_;
  std::mt19937_64 random_;
  std::vector<size_t> numbers_, scalars_;  // positions of arguments
};

}  // namespace

void sweep_neighbours(Sweep& sweep) {
  if (!sweep.runs(Check::definition) || !has_definition(sweep.spec, sweep.op)) return;
  Neighbours neighbours(sweep);
  // Many numbers are refused, and the rest of such a draw is still worth a try.
  const auto visit = [&](Variation variation) {
    if (!sweep.visit(variation) && std::exchange(variation.twist, Twist::none) != Twist::none)
      sweep.visit(variation);
  };
  if (!sweep.spec.broadcasts) {
    for (size_t i = 0; i < kNeighbours; ++i) visit(neighbours.with_short_lengths());
    return;
  }
  for (size_t round = 0; round < kRoundsIfElementwise; ++round) {
    for (const auto dtype : sweep.dtypes) visit(neighbours.in_round(round, dtype));
  }
}

}  // namespace optest
