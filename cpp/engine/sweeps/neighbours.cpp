// Calls near the stated ones, in which everything differs at once. A formula is often wrong only
// where several arguments meet, or for a number that nobody thought to state.
#include <cmath>
#include <random>

#include "engine/cases/twists.h"
#include "engine/references/definition.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr size_t kNeighbours = 160;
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

  void visit_each_step() {
    Variation variation = in_dtype(sweep_.stated.dtype);
    variation.twist = Twist::neighbour;
    for (const size_t position : numbers_) {
      variation.twisted = position;
      for (variation.level = 0; variation.level < std::ssize(kNeighbourSteps); ++variation.level)
        sweep_.visit(variation);
    }
  }

  void visit_with_short_lengths() {
    // float64 shows the least error, and int64 stands for the integers.
    const auto dtype =
        one_of<c10::ScalarType>({c10::kDouble, c10::kDouble, c10::kLong, one_of(sweep_.dtypes)});
    Variation variation = in_dtype(sweep_.accepts(dtype) ? dtype : one_of(sweep_.dtypes));
    for (const auto& [choice, alternatives] : sweep_.inputs.choices)
      pick(variation, choice, below(alternatives));
    if (sweep_.wants("sizes")) resize(variation);
    visit_with_other_values(variation);
  }

  // An elementwise kernel has code of its own for each dtype and mode, and none for short lengths.
  void visit_in_round(size_t round, c10::ScalarType dtype) {
    Variation variation = in_dtype(dtype);
    variation.size = Size::large;
    for (const SizeSymbol& symbol : variation.stated_case->symbols) {
      if (symbol.is_shape && symbol.allows(kElementwiseShape))
        variation.lengths[symbol.name] = kElementwiseShape;
    }
    for (const auto& [choice, alternatives] : sweep_.inputs.choices) {
      pick(variation, choice,
           alternatives <= kRoundsIfElementwise ? round % alternatives : below(alternatives));
    }
    if (round == 0 || !variation.picks.empty()) sweep_.visit(variation);
    visit_with_other_values(variation);
  }

 private:
  size_t below(size_t bound) { return random_() % bound; }
  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  Variation in_dtype(c10::ScalarType dtype) {
    Variation variation = sweep_.with_dtype(dtype);
    variation.aim = Aim::neighbours;
    variation.draw = random_();
    return variation;
  }

  // One that is invalid by itself seldom becomes valid.
  void pick(Variation& variation, const Choice& choice, size_t alternative) {
    const bool is_valid = std::ranges::count(sweep_.picks, std::pair(choice, alternative)) > 0;
    if (alternative > 0 && (is_valid || below(3) == 0)) variation.picks[choice] = alternative;
  }

  void visit_with_other_values(Variation variation) {
    if (!scalars_.empty() && below(4) == 0) {
      use_extreme_scalar(variation);
    } else {
      if (!numbers_.empty() && below(2)) {
        variation.twist = Twist::neighbour;
        variation.twisted = one_of(numbers_);
        variation.level = below(kNeighbourLevels);
      }
      if (sweep_.wants("values") && sweep_.inputs.takes_any_value()) fill(variation);
    }
    // Many numbers are refused, and the rest of such a draw is still worth a try.
    if (!sweep_.visit(variation) && std::exchange(variation.twist, Twist::none) != Twist::none)
      sweep_.visit(variation);
  }

  void resize(Variation& variation) {
    int64_t shortest = kLongestLength;
    for (const SizeSymbol& symbol : variation.stated_case->symbols) {
      const size_t kind = below(4);
      auto lengths = kind < 2 ? symbol.small : symbol.large;
      for (int64_t& length : lengths) {
        if (kind < 3) length = below(32) ? 1 + below(kLongestLength) : 0;
      }
      if (!symbol.allows(lengths)) continue;
      variation.lengths[symbol.name] = lengths;
      for (const int64_t length : lengths) shortest = std::min(shortest, length);
    }
    variation.size = shortest == 0 ? Size::empty : shortest == 1 ? Size::one : Size::small;
  }

  void use_extreme_scalar(Variation& variation) {
    const auto widest = is_inexact(variation.dtype) ? c10::kDouble : c10::kLong;
    if (sweep_.accepts(widest)) variation.dtype = widest;
    variation.twist = Twist::scalar;
    variation.twisted = one_of(scalars_);
    variation.level =
        below(is_inexact(variation.dtype) ? std::size(kExtremeReals) : std::size(kExtremeIntegers));
    if (is_inexact(variation.dtype) && below(3) == 0)
      variation.special = one_of<double>({NAN, INFINITY, -INFINITY});
    if (!sweep_.may_be_negative(variation.twisted) &&
        (!is_inexact(variation.dtype) || variation.special || kExtremeReals[variation.level] < 0))
      variation.twist = Twist::none;
  }

  void fill(Variation& variation) {
    enum Kind { ties, special, special_again, scaled, large_integers, plain, kKinds };
    const size_t kind = below(kKinds);
    if (kind == ties) variation.fill = Fill::ties;
    if (kind == large_integers) return use_large_integers(variation);
    if (!is_inexact(variation.dtype)) return;
    // One at a time, or else NaN would hide what becomes of an infinity.
    if (kind == special || kind == special_again) {
      variation.fill = Fill::nonfinite;
      variation.special = one_of<double>({NAN, NAN, INFINITY, -INFINITY});
    }
    if (kind != scaled || variation.twist != Twist::none) return;  // both have a `level`
    variation.scaled = one_of<std::string>(sweep_.inputs.free);
    variation.level = one_of<int>({-8, -5, -2, 3, 6});
  }

  // They lie too close together for float32, which a kernel may pass them through.
  void use_large_integers(Variation& variation) {
    if (!sweep_.accepts(c10::kLong)) return;
    variation.fill = Fill::shifted;
    variation.dtype = c10::kLong;
    if (sweep_.inputs.typed.size() < 2 || !sweep_.accepts(c10::kFloat) || below(2)) return;
    variation.dtype = c10::kFloat;
    variation.mixed = one_of<std::string>(sweep_.inputs.free);
    variation.mixed_dtype = c10::kLong;
  }

  const Sweep& sweep_;
  std::mt19937_64 random_;
  std::vector<size_t> numbers_, scalars_;  // positions of arguments
};

}  // namespace

void sweep_neighbours(Sweep& sweep) {
  if (!sweep.runs(Check::definition) || !has_definition(sweep.spec, sweep.op)) return;
  Neighbours neighbours(sweep);
  neighbours.visit_each_step();
  if (!sweep.spec.broadcasts) {
    for (size_t i = 0; i < kNeighbours; ++i) neighbours.visit_with_short_lengths();
    return;
  }
  for (size_t round = 0; round < kRoundsIfElementwise; ++round) {
    for (const auto dtype : sweep.dtypes) neighbours.visit_in_round(round, dtype);
  }
}

}  // namespace optest
