#include "engine/comparison/elements.h"

#include <cfloat>
#include <cmath>

#include "engine/comparison/bias.h"
#include "engine/language/python.h"
#include "engine/libtorch/guarded_allocator.h"

namespace optest {
namespace {

// How many times the observed spread a result may be off, since a few samples understate it.
constexpr double kSpreadFactor = 4;

double rtol_of(const Comparison& how, c10::ScalarType dtype) {
  const auto real = c10::toRealValueType(dtype);
  return real == c10::kDouble  ? how.rtol_of_doubles
         : real == c10::kFloat ? 1e-5
                               : 2 * epsilon_of(real);
}

// The coarsest dtype that the result may have been computed in.
c10::ScalarType working_dtype(const Comparison& how, c10::ScalarType result) {
  const auto own = is_working_dtype(result) ? result : c10::kFloat;
  const bool coarser = epsilon_of(how.input_precision) > epsilon_of(own);
  return how.path != Path::same && coarser ? how.input_precision : own;
}

// Results below it are made of subnormal numbers, which float32 arithmetic may flush to zero.
double underflow_of(c10::ScalarType working) {
  const bool is_double = is_double_precision(working);
  return std::max<double>(4 * step_at(0, working), is_double ? DBL_MIN : FLT_MIN);
}

Tolerance tolerance_for(const Comparison& how, c10::ScalarType dtype, double scale) {
  const bool quantised = how.is_quantised(dtype);
  if (!is_inexact(dtype) && !quantised) return how.entry;
  // One large element must not excuse the others where each is computed on its own.
  if (how.elementwise) scale = std::min(scale, 1.0);
  const auto working = working_dtype(how, dtype);
  if (how.entry.stated) {
    // No kernel can match a wider dtype more closely than it rounds.
    const double least = how.path == Path::wider ? 4 * epsilon_of(working) : 0;
    return {std::max(how.entry.rtol, least), std::max(how.entry.atol, least * scale)};
  }
  const double rtol = rtol_of(how, working);
  if (how.path == Path::same) return {rtol, rtol * scale};
  const double factor = quantised ? 1 : how.path == Path::wider ? 4 : 2;
  const double across = std::max(rtol * factor, how.sum_error);
  return {across, std::max(across * scale, underflow_of(working))};
}

// An entry that is finer than the dtype asks for the reference's very numbers.
bool demands_equality(const Comparison& how, c10::ScalarType dtype) {
  return how.entry.stated && how.path != Path::wider &&
         std::max(how.entry.rtol, how.entry.atol) < epsilon_of(working_dtype(how, dtype));
}

// Rounded as the actual values are, so that both overflow alike.
at::Tensor rounded_like(const at::Tensor& values, const at::Tensor& actual) {
  return converted(values, actual.scalar_type());
}

class ElementComparison {
 public:
  ElementComparison(const Comparison& how, const at::Tensor& actual, const at::Tensor& expected,
                    const Leeway& leeway)
      : actual_(actual),
        expected_(expected),
        dtype_(actual.scalar_type()),
        got_(actual),
        wanted_(expected),
        tolerance_(
            tolerance_for(how, dtype_, std::max(mean_magnitude(wanted_.wide), leeway.scale))),
        entry_(how.entry),
        nan_is_free_(how.nan_is_undefined),
        nan_is_infinity_(how.nan_is_infinity) {
    if (demands_equality(how, dtype_)) return;
    if (leeway.spread.defined()) spread_ = leeway.spread.const_data_ptr<double>();
    if (holds_numbers(leeway.wider)) wider_.emplace(rounded_like(values_of(leeway.wider), actual));
    quantised_ = how.is_quantised(dtype_);
  }

  Difference run() const {
    // A double cannot tell large integers apart.
    const bool is_long = actual_.element_size() == 8 && !is_inexact(dtype_);
    const auto* got_long = static_cast<const int64_t*>(actual_.const_data_ptr());
    const auto* wanted_long = static_cast<const int64_t*>(expected_.const_data_ptr());
    const bool may_stray = quantised_ && (is_inexact(dtype_) || fills_four_bits(wanted_.wide));
    for (int64_t i = 0, count = actual_.numel(); i < count; ++i) {
      const Complex a = got_[i], e = wanted_[i];
      if (is_long ? got_long[i] == wanted_long[i] : a == e) continue;
      // Quantised results were sampled with larger moves, which understate nothing.
      double atol = tolerance_.atol + (spread_ ? (quantised_ ? 1 : kSpreadFactor) * spread_[i] : 0);
      if (may_stray) atol += step_at(std::min(magnitude(a), magnitude(e)), dtype_);
      if (is_close(a, e, atol, is_long) ||
          (wider_ && is_more_accurate(a, e, (*wider_)[i], atol, is_long)))
        continue;
      Mismatch mismatch = wrong_element(actual_, expected_, i);
      mismatch.tolerance = {tolerance_.rtol, atol};
      return mismatch;
    }
    return quantised_ ? bias() : std::nullopt;
  }

 private:
  bool is_close(Complex a, Complex e, double atol, bool is_long) const {
    if (std::isinf(atol) || (nan_is_free_ && std::isnan(e.real()))) return true;
    // Close to the largest number, one order of operations overflows where another does not.
    const auto real = c10::toRealValueType(dtype_);
    const double nearly_largest = real == c10::kHalf     ? 0x1p15
                                  : real == c10::kDouble ? 0x1p1023
                                                         : 0x1p127;
    if (a.real() * e.real() > 0 && is_finite(a) != is_finite(e) &&
        std::min(magnitude(a), magnitude(e)) > nearly_largest) {
      return true;
    }
    if (is_finite(e)) {
      return std::max(magnitude(a - e), is_long ? 1.0 : 0.0) <=
             atol + tolerance_.rtol * magnitude(e);
    }
    if (nan_is_infinity_ && !is_finite(a) && std::isnan(a.real() - e.real())) return true;
    // C++ leaves open which part of a complex number is NaN and which infinite.
    return got_.complex ? !is_finite(a) : a == e || (std::isnan(a.real()) && std::isnan(e.real()));
  }

  // It is close to the value in a wider dtype, or on the way there.
  bool is_more_accurate(Complex a, Complex e, Complex wide, double atol, bool is_long) const {
    if (wide == e) return false;
    if (is_close(a, wide, atol, is_long && a != wide)) return true;
    const double gap = magnitude(e - wide);
    return (is_inexact(dtype_) || quantised_) && std::isfinite(gap) && magnitude(a - e) < gap &&
           magnitude(a - wide) < gap;
  }

  Difference bias() const {
    Bias bias;
    for (int64_t i = 0, count = actual_.numel(); i < count; ++i) {
      const double a = got_.data[i], e = wanted_.data[i];
      if (!std::isfinite(e) || (spread_ && spread_[i] > 0) || (wider_ && wider_->data[i] != e))
        continue;
      bias.add(i, e, std::abs(a - e) > entry_.atol + entry_.rtol * std::abs(e));
    }
    const auto example = bias.example();
    if (!example) return std::nullopt;
    Mismatch mismatch = wrong_element(actual_, expected_, *example);
    mismatch.message += ", and too many others are a step off for rounding to be the cause";
    mismatch.tolerance = entry_;
    mismatch.unwritten = false;
    return mismatch;
  }

  const at::Tensor& actual_;
  const at::Tensor& expected_;
  const c10::ScalarType dtype_;
  const Elements got_;
  const Elements wanted_;
  const Tolerance tolerance_;
  const Tolerance entry_;
  const bool nan_is_free_;
  const bool nan_is_infinity_;
  const double* spread_ = nullptr;
  std::optional<Elements> wider_;
  bool quantised_ = false;
};

}  // namespace

Mismatch wrong_element(const at::Tensor& actual, const at::Tensor& expected, int64_t flat_index) {
  std::vector<int64_t> index(expected.dim());
  for (int64_t dim = expected.dim() - 1, rest = flat_index; dim >= 0;
       rest /= expected.size(dim--)) {
    index[dim] = rest % expected.size(dim);
  }
  const auto text = [&](const at::Tensor& values) {
    return python_number(values.flatten()[flat_index].item(), values.scalar_type());
  };
  const auto* bytes = static_cast<const unsigned char*>(actual.const_data_ptr()) +
                      flat_index * actual.element_size();
  return {.symptom = Symptom::values,
          .message = c10::str(" at ", c10::IntArrayRef(index), " is ", text(actual), ", expected ",
                              text(expected)),
          .unwritten = std::count(bytes, bytes + actual.element_size(), kUnwrittenByte) ==
                       actual.element_size(),
          .index = flat_index};
}

Difference compare_elements(const Comparison& how, const at::Tensor& actual,
                            const at::Tensor& expected, const Leeway& leeway) {
  if (same_bytes(actual, expected)) return std::nullopt;
  if (c10::isBitsType(actual.scalar_type())) return Mismatch{Symptom::values, " has other bits"};
  // No integer stands for NaN, and one NaN can spoil the scale of all.
  if (how.nan_is_undefined && !is_inexact(actual.scalar_type())) return std::nullopt;
  return ElementComparison(how, actual, rounded_like(expected, actual), leeway).run();
}

}  // namespace optest
