#include "engine/language/draw.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>

#include <cmath>
#include <span>

namespace optest {
namespace {

constexpr double kPlainBound = 3;
constexpr int64_t kPastFloat32 = 1 << 26;  // where it holds every eighth integer

Keywords drawing(uint64_t seed, c10::ScalarType dtype) {
  // The Mersenne Twister reads 32 bits of its seed, and short numbers keep scripts readable.
  return {{"generator", at::detail::createCPUGenerator(static_cast<uint32_t>(seed))},
          {"dtype", dtype}};
}

// Doubles, with a last dimension of 2 for a complex dtype.
IValue uniform(const Draw& draw, double low, double high) {
  auto sizes = to_ints(draw.shape);
  if (c10::isComplexType(draw.dtype)) sizes.push_back(2);
  // Most of a small case's time would go to ATen here. Each step is rounded, as in the script.
  const at::Tensor values = at::detail::empty_cpu(sizes, c10::kDouble);
  at::mt19937 engine(static_cast<uint32_t>(draw.seed));
  for (double& value : std::span(values.mutable_data_ptr<double>(), values.numel())) {
    const uint64_t upper = engine() & ((1 << 21) - 1);
    value = (upper << 32 | engine()) * 0x1p-53 * (low - high) + high;
  }
  if (Recipes* recipes = draw.aten.recipes) {
    recipes->note(values, c10::str("(torch.rand(", c10::IntArrayRef(sizes),
                                   ", generator=torch.Generator().manual_seed(", engine.seed(),
                                   "), dtype=torch.float64) * ", python_number(low - high), " + ",
                                   python_number(high), ")"));
  }
  return values;
}

IValue to_drawn_dtype(const Draw& draw, IValue doubles) {
  if (c10::isComplexType(draw.dtype)) doubles = draw.aten("view_as_complex", {doubles});
  if (draw.aten.recipes) return draw.aten("to.dtype", {doubles, draw.dtype});
  return converted(doubles.toTensor(), draw.dtype);
}

// Most elements stay ordinary, so that a reduction's results are not all NaN.
IValue with_some(const Draw& draw, const IValue& doubles, c10::ArrayRef<double> unusual) {
  const int64_t total = doubles.toTensor().numel();
  const int64_t count = std::min(total, std::clamp<int64_t>(total / 4, 3, 14));
  Values specials;
  for (int64_t i = 0; i < count; ++i) specials.emplace_back(unusual[i % unusual.size()]);
  const auto order = draw.aten("randperm.generator", {total}, drawing(draw.seed + 1, c10::kLong));
  return draw.aten("put", {doubles, draw.aten("narrow", {order, 0, 0, count}),
                           draw.aten.tensor(make_list(specials), c10::kDouble)});
}

// As padding tokens are zero, and a mask hides the first of a row's scores.
IValue with_first_half(const Draw& draw, const IValue& doubles, int64_t dim, double value) {
  if (doubles.toTensor().dim() == 0) return doubles;
  const auto half = draw.aten("arange", {doubles.toTensor().size(dim) / 2});
  return draw.aten("index_fill.int_Scalar", {doubles, dim, half, value});
}

IValue any_inexact(const Draw& draw, Fill fill, double factor, std::optional<double> special) {
  const auto real = c10::toRealValueType(draw.dtype);
  const double tiny = real == c10::kHalf ? 1e-3 : real == c10::kDouble ? 1e-11 : 1e-6;
  const double big = real == c10::kDouble ? 400 : 50;  // enough to overflow exp()
  const double scale = fill == Fill::tiny ? tiny : fill == Fill::big ? big : factor;
  if (fill == Fill::ties) {
    const auto whole = draw.aten("round", {uniform(draw, -2 * kPlainBound, 2 * kPlainBound)});
    return draw.aten("mul.Scalar", {whole, 0.5});
  }
  // Far from zero, sums outgrow a narrow accumulator and one-pass variances cancel.
  const double shift = real == c10::kDouble ? 30000 : real == c10::kFloat ? 300 : 4;
  const double middle = fill == Fill::shifted ? shift : fill == Fill::shifted_down ? -shift : 0;
  const auto doubles = uniform(draw, middle - kPlainBound * scale, middle + kPlainBound * scale);
  if (fill == Fill::zeros) return with_first_half(draw, doubles, 0, 0);
  if (fill == Fill::masked) return with_first_half(draw, doubles, -1, -INFINITY);
  // As a large model's activations have. Their squares overflow float16, and float8 holds them.
  if (fill == Fill::outliers) return with_some(draw, doubles, {288, -416, 352});
  if (fill != Fill::nonfinite) return doubles;
  if (special) return with_some(draw, doubles, {*special, 0.0, *special, 1.0, -1.0});
  return with_some(draw, doubles, {NAN, INFINITY, -INFINITY, 0.0, -0.0, 1.0, -1.0});
}

IValue any_integers(const Draw& draw, Fill fill) {
  if (draw.dtype == c10::kBool) return draw.integers(0, 2);
  const bool is_signed = c10::isSignedType(draw.dtype);
  if (fill == Fill::ties) return draw.integers(is_signed ? -2 : 0, 3);
  if (fill == Fill::shifted && draw.dtype == c10::kLong)
    return draw.integers(kPastFloat32 - 4, kPastFloat32 + 5);
  if (fill == Fill::big) {
    // Wider than a float of the same size can hold, and short of the minimum, which -1 cannot
    // divide.
    const int64_t bound = int64_t{1} << (8 * c10::elementSize(draw.dtype) - 2);
    return is_signed ? draw.integers(-bound, bound)
                     : draw.integers(0, std::min<int64_t>(bound, 64) * 4);
  }
  if (!is_signed) return draw.integers(1, 10);
  // No zeros, or a division would reject nearly every case; the ties have them.
  const auto drawn = draw.integers(-9, 9);
  return draw.aten("masked_fill.Scalar", {drawn, draw.aten("eq.Scalar", {drawn, 0}), 9});
}

}  // namespace

IValue Draw::any(Fill fill, double scale, std::optional<double> special) const {
  // Its roundings all fall one way, so a sum drifts as far as it can.
  if (fill == Fill::constant) return aten("full", {shape, 0.3}, {{"dtype", dtype}});
  return is_inexact(dtype) ? to_drawn_dtype(*this, any_inexact(*this, fill, scale, special))
                           : any_integers(*this, fill);
}

IValue Draw::between(double low, double high) const {
  TORCH_CHECK(low < high && std::isfinite(high - low), "rand() needs finite bounds, low < high");
  if (is_inexact(dtype)) {
    const double margin = (high - low) / 64;  // so that rounding to bfloat16 stays inside
    return to_drawn_dtype(*this, uniform(*this, low + margin, high - margin));
  }
  const double bits = dtype == c10::kBool ? 1 : 8 * c10::elementSize(dtype) - 1;
  const double limit = std::exp2(std::min(bits, 62.0));
  const double least = dtype != c10::kBool && c10::isSignedType(dtype) ? 1 - limit : 0;
  return integers(std::max(std::floor(low) + 1, least), std::min(std::ceil(high), limit));
}

IValue Draw::integers(int64_t low, int64_t high) const {
  if (c10::multiply_integers(to_ints(shape)) == 0)
    return aten("zeros", {shape}, {{"dtype", dtype}});
  const auto drawn = aten("randint.low_generator", {low, high, shape}, drawing(seed, c10::kLong));
  return dtype == c10::kLong ? drawn : aten("to.dtype", {drawn, dtype});
}

}  // namespace optest
