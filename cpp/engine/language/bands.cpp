#include "engine/language/bands.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ops/view_as_complex.h>
#include <c10/util/hash.h>

#include <cmath>

#include "engine/comparison/formats.h"
#include "engine/language/constants.h"

namespace optest {
namespace {

constexpr int64_t kLeastElements = 1536;

// How an element of the first operand is paired with those of the others. The imaginary part of a
// complex number counts as another operand.
enum Pairing { alike, first_alone, others_alone, independent, kPairings };

class BandElement {
 public:
  BandElement(c10::ScalarType dtype, int64_t index, size_t slot)
      : dtype_(dtype),
        step_(index / kPairings),
        pairing_(static_cast<Pairing>(index % kPairings)),
        is_first_(slot == 0),
        state_(index * 64 + slot) {}

  double uniform(double low, double high) { return low + (high - low) * (next() >> 11) * 0x1p-53; }

  double real(Fill fill, bool is_alone) {
    if (fill == Fill::dense) return dense();
    const bool is_plain = !is_alone && pairing_ == (is_first_ ? others_alone : first_alone);
    if (is_plain) return plain();
    if (fill == Fill::infinite) {
      const double specials[] = {INFINITY, -INFINITY, NAN, 0};
      return pairing_ == independent && below(2) ? plain() : specials[below(std::size(specials))];
    }
    const int most = std::ilogb(largest_of(dtype_)), least = std::ilogb(step_at(0, dtype_));
    if (pairing_ == independent && !is_first_) return in_binade(least + below(most - least + 1));
    if (fill == Fill::minute) return in_binade(least + step_ % (-6 - least));
    return pairing_ == independent ? where_exp_overflows() : in_binade(4 + step_ % (most - 3));
  }

  int64_t integer() {
    const bool is_signed = c10::isSignedType(dtype_);
    const int bits = 8 * c10::elementSize(dtype_) - is_signed;
    const int64_t most = (uint64_t{1} << bits) - 1, power = int64_t{1} << below(bits);
    const int64_t small = 1 + below(127), side = is_signed && below(2) ? -1 : 1;
    if (pairing_ == (is_first_ ? others_alone : first_alone)) return side * small;
    const int64_t edges[] = {most, most - 1,     is_signed ? -most - 1 : most, side * most,
                             side, side * power, side * (power - 1 + power)};
    return edges[below(std::size(edges))];
  }

 private:
  uint64_t next() { return c10::twang_mix64(state_ += 0x9e3779b97f4a7c15); }
  int below(int bound) { return (next() >> 16) % bound; }
  double sign() { return below(2) ? 1 : -1; }

  // Branch points and cuts lie at small whole numbers, and on both sides of zero.
  double plain() {
    const double value = uniform(-3, 3);
    return below(4) ? value : std::round(value);
  }

  double in_binade(int exponent) {
    const int kind = below(8);
    const double top = 2 - epsilon_of(dtype_);
    const double fraction = kind == 0 ? 1 : kind == 1 ? top : uniform(1, top);
    return sign() * std::ldexp(fraction, exponent);
  }

  double where_exp_overflows() {
    const double most = largest_of(dtype_);
    const double edges[] = {std::log(most), std::log(most), std::log(most) / 2, std::log2(most),
                            -std::log(step_at(0, dtype_))};
    const double edge = edges[below(std::size(edges))], beyond = uniform(-3, 5);
    return sign() * (edge + beyond);
  }

  // Poles, zeros and the seams of approximations lie at multiples of a half, or anywhere below 40.
  double dense() {
    if (pairing_ == alike) return uniform(-40, 40);
    if (pairing_ == first_alone) return uniform(-10, 10);
    const double middle = pairing_ == independent ? below(3) - 1 : (below(65) - 32) / 2.0;
    if (below(3) == 0) return pairing_ == independent ? uniform(-1, 1) : middle;
    return middle + in_binade(-1 - below(-std::ilogb(epsilon_of(dtype_))));
  }

  const c10::ScalarType dtype_;
  const int64_t step_;
  const Pairing pairing_;
  const bool is_first_;
  uint64_t state_;
};

template <class Number>
at::Tensor band_of(const Draw& draw, std::optional<int64_t> focus, size_t operand,
                   c10::function_ref<Number(BandElement)> value) {
  auto sizes = to_ints(draw.shape);
  const int parts = c10::isComplexType(draw.dtype) ? 2 : 1;
  if (parts == 2) sizes.push_back(2);
  const at::Tensor all = at::detail::empty_cpu(sizes, c10::CppTypeToScalarType<Number>());
  Number* data = all.mutable_data_ptr<Number>();
  for (int64_t i = 0, count = all.numel(); i < count; ++i)
    data[i] = value({draw.dtype, focus.value_or(i / parts), 2 * operand + i % parts});
  return converted(parts == 2 ? at::view_as_complex(all) : all, draw.dtype);
}

// A script spells it out, or else repeats its one value.
IValue noted_band(const Draw& draw, const at::Tensor& values, bool is_one_value) {
  Recipes* recipes = draw.aten.recipes;
  if (recipes && is_one_value && values.numel() > 0) {
    recipes->note(values, c10::str(recipes->spell(values.flatten()[0].clone()), ".repeat(",
                                   values.sizes(), ")"));
  }
  return values;
}

}  // namespace

int64_t elements_of_band(Fill fill, c10::ScalarType dtype, size_t operands) {
  if (fill == Fill::infinite) return kLeastElements / 4;
  if (fill != Fill::dense && is_double_precision(dtype)) return 3 * kLeastElements;
  return operands > 1 || c10::isComplexType(dtype) ? 2 * kLeastElements : kLeastElements;
}

IValue Band::any(const Draw& draw, size_t operand) const {
  if (draw.dtype == c10::kBool) return draw.any(Fill::plain);
  const bool is_alone = operands == 1 && !c10::isComplexType(draw.dtype);
  const auto make = [&] {
    if (!is_inexact(draw.dtype))
      return band_of<int64_t>(draw, focus, operand, [](BandElement its) { return its.integer(); });
    return band_of<double>(draw, focus, operand,
                           [&](BandElement its) { return its.real(fill, is_alone); });
  };
  const auto sizes = to_ints(draw.shape);
  const int64_t count = c10::multiply_integers(sizes);
  if (focus || count % kLeastElements != 0) return noted_band(draw, make(), focus.has_value());
  // Every op gets the same.
  static std::map<std::tuple<Fill, c10::ScalarType, size_t, int64_t, bool>, at::Tensor> made;
  at::Tensor& whole = made[{fill, draw.dtype, operand, count, is_alone}];
  if (!whole.defined()) whole = make();
  return whole.view(sizes).clone();
}

IValue Band::between(const Draw& draw, size_t operand, double low, double high) const {
  const double margin = (high - low) / 64;
  const auto value = [&](BandElement its) { return its.uniform(low + margin, high - margin); };
  return noted_band(draw, band_of<double>(draw, focus, operand, value), focus.has_value());
}

}  // namespace optest
