// The whole range of each dtype, in tensors and in scalar arguments, and whole tensors of NaN.
#include <cmath>

#include "engine/cases/twists.h"
#include "engine/comparison/formats.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

// An entry that leaves out one of the ordinary extremes leaves out those beyond it.
bool takes(const Sweep& sweep, Variation variation, Fill ordinary) {
  variation.fill = ordinary;
  return sweep.wants("values") && !sweep.is_exempt(variation);
}

bool takes_band(const Sweep& sweep, const Variation& variation) {
  const Fill fill = variation.fill;
  return takes(sweep, variation,
               fill == Fill::minute     ? Fill::tiny
               : fill == Fill::infinite ? Fill::nonfinite
                                        : Fill::big);
}

// With no wider dtype, only Arb or other code can say what is right. An integer can still crash.
bool has_a_judge(const Sweep& sweep, c10::ScalarType dtype) {
  if (dtype == c10::kBool) return false;
  if (sweep.spec.exact && sweep.runs(Check::exact) && is_inexact(dtype)) return true;
  return sweep.runs(Check::precision) &&
         (!is_double_precision(dtype) || (sweep.spec.broadcasts && sweep.has_users_kernel()));
}

// In long rows, which take the vector path, and in short ones, which take the tail's.
void visit_band(Sweep& sweep, Variation variation, bool in_tails_too) {
  if (!takes_band(sweep, variation)) return;
  const auto& symbols = variation.stated_case->symbols;
  const auto resize = [&](const std::vector<int64_t>& lengths) {
    const bool fits = symbols.size() == 1 && symbols[0].is_shape && symbols[0].allows(lengths);
    if (fits) variation.lengths[symbols[0].name] = lengths;
    return fits;
  };
  variation.size = Size::large;
  variation.level = sweep.inputs.free.size();
  const int64_t count = elements_of_band(variation.fill, variation.dtype, sweep.inputs.free.size());
  resize({count});
  if (!sweep.visit(variation) || !in_tails_too || !sweep.wants("layouts")) return;
  variation.layout = Layout::padded;
  if (resize({count / 3, 3})) sweep.visit(variation);
}

// A factor that is applied too early makes a large operand overflow.
void visit_band_with_factors(Sweep& sweep) {
  if (sweep.inputs.free.size() < 2 || !sweep.accepts(c10::kFloat) || !sweep.wants("scalars") ||
      !sweep.runs(Check::precision))
    return;
  Variation variation = sweep.with_dtype(c10::kFloat);
  variation.aim = Aim::range;
  variation.fill = Fill::extreme;
  variation.twist = Twist::scalar;
  variation.special = 100;
  for (variation.twisted = 0; variation.twisted < sweep.inputs.arguments.size();
       ++variation.twisted) {
    if (sweep.may_take_any_number(variation.twisted)) visit_band(sweep, variation, false);
  }
}

void visit_bands(Sweep& sweep) {
  visit_band_with_factors(sweep);
  const bool is_exact = sweep.spec.exact && sweep.runs(Check::exact);
  for (Variation variation : sweep.in_each_choice(Aim::range)) {
    for (const auto dtype : sweep.dtypes) {
      const bool is_main = dtype == sweep.stated.dtype || (is_exact && dtype == c10::kDouble);
      const bool is_for_integers = dtype == c10::kChar || dtype == c10::kLong;
      if (!has_a_judge(sweep, dtype) || !(variation.picks.empty() || is_main || is_for_integers))
        continue;
      variation.dtype = dtype;
      for (const auto fill : {Fill::dense, Fill::extreme, Fill::minute, Fill::infinite}) {
        variation.fill = fill;
        const bool applies = !is_inexact(dtype)       ? fill == Fill::extreme
                             : fill == Fill::infinite ? is_exact && variation.picks.empty()
                                                      : true;
        if (applies) visit_band(sweep, variation, variation.picks.empty() && is_inexact(dtype));
      }
    }
  }
}

// Where squares overflow, where they underflow, and where exp() does both. A user's op may be
// elementwise unbeknown to us, so it also gets those at which cubes and integers overflow.
std::vector<int> exponents_for(const Op& spec, c10::ScalarType dtype) {
  const int most = std::ilogb(largest_of(dtype)), least = std::ilogb(step_at(0, dtype));
  std::vector<int> exponents = {most / 2 + 2, least / 2 - 4, std::ilogb(most) + 1};
  if (spec.is_custom() && dtype != c10::kHalf)
    exponents.insert(exponents.end(), {15, 23, 31, 43, 100});
  return exponents;
}

// One tensor at a time: that a product of two such tensors overflows is nobody's fault.
void visit_scales(Sweep& sweep) {
  for (Variation variation : sweep.in_each_choice(Aim::range)) {
    for (const auto dtype : sweep.dtypes) {
      if (!has_a_judge(sweep, dtype) || (!variation.picks.empty() && dtype != sweep.stated.dtype))
        continue;
      variation.dtype = dtype;
      variation.fill = Fill::extreme;
      variation.scaled.clear();
      variation.level = 0;
      if (!is_inexact(dtype) && !sweep.spec.is_custom() && takes_band(sweep, variation))
        sweep.visit(variation);
      for (const std::string& binding : is_inexact(dtype) ? sweep.inputs.free : Words()) {
        for (const int exponent : exponents_for(sweep.spec, dtype)) {
          variation.fill = exponent < 0 ? Fill::minute : Fill::extreme;
          variation.scaled = binding;
          variation.level = exponent;
          if (takes_band(sweep, variation)) sweep.visit(variation);
        }
      }
    }
  }
}

}  // namespace

void sweep_range(Sweep& sweep) {
  if (!sweep.inputs.takes_any_value() && !sweep.spec.exact) return;
  if (!sweep.spec.random) sweep.spec.broadcasts ? visit_bands(sweep) : visit_scales(sweep);
}

void sweep_scalars(Sweep& sweep) {
  if (!sweep.runs(Check::precision) || sweep.spec.random || sweep.inputs.typed.empty() ||
      sweep.tensors.empty())
    return;
  Variation variation = sweep.stated;
  variation.aim = Aim::range;
  variation.twist = Twist::scalar;
  variation.size = sweep.spec.broadcasts ? Size::large : Size::small;
  for (size_t position = 0; position < sweep.inputs.arguments.size(); ++position) {
    if (!sweep.may_take_any_number(position)) continue;
    variation.twisted = position;
    for (const auto dtype : {c10::kFloat, c10::kHalf, c10::kByte, c10::kChar, c10::kInt}) {
      if (!sweep.accepts(dtype) || (dtype != c10::kFloat && !sweep.spec.broadcasts)) continue;
      variation.dtype = dtype;
      const int count = is_inexact(dtype) ? std::size(kExtremeReals) : std::size(kExtremeIntegers);
      for (variation.level = 0; variation.level < count; ++variation.level) {
        const bool is_negative = is_inexact(dtype) && kExtremeReals[variation.level] < 0;
        if (is_negative && !sweep.may_be_negative(position)) continue;
        const bool has_tails = sweep.visit(variation) && dtype == c10::kFloat &&
                               sweep.spec.broadcasts && sweep.wants("layouts");
        Variation strided = variation;
        strided.layout = Layout::padded;
        if (has_tails) sweep.visit(strided);
      }
    }
  }
}

// What a user's op makes of NaN is for its reference to say, in the ordinary sweeps.
void sweep_nans(Sweep& sweep) {
  if (!sweep.runs(Check::precision) || sweep.spec.is_custom() || sweep.spec.random ||
      !sweep.wants("values"))
    return;
  for (Variation variation : sweep.in_each_choice(Aim::nans)) {
    variation.twist = Twist::all_nan;
    for (const size_t position : sweep.floating_arguments()) {
      variation.twisted = position;
      variation.picks.empty() ? sweep.visit_small_and_large(variation) : sweep.visit(variation);
    }
  }
}

}  // namespace optest
