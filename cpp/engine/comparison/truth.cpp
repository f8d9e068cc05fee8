#include "engine/comparison/truth.h"

#include <ATen/ops/isin.h>

#include <cmath>

#include "engine/comparison/elements.h"
#include "engine/comparison/spread.h"
#include "engine/language/constants.h"

namespace optest {
namespace {

// Less than this is inaccuracy, which no kernel is free of, and not loss.
constexpr double kRtolOfFloat32 = 1e-3;
constexpr double kRtolOfFloat64 = 1e-8;
constexpr double kTimesSpread = 4;
constexpr double kTimesChaos = 64;
constexpr double kRtolOfALongSum = 1.0 / 256;  // no better than bfloat16
constexpr double kRtolOfAWholeTensor = 1.0 / 16;
// One right formula absorbs a small term there where another does not, as x - logsumexp(x) does.
constexpr double kRtolOfAUsersTensor = 1.0 / 2;
// A result this close to the largest number may have come from terms beyond it.
constexpr double kHeadroomOfOperands = 16;
constexpr double kHeadroomOfAWholeTensor = 256;

double rtol_of_an_element(c10::ScalarType dtype) {
  return is_double_precision(dtype) ? kRtolOfFloat64
                                    : std::max(kRtolOfFloat32, 8 * epsilon_of(dtype));
}

double largest_in(const Elements& elements) {
  double largest = 0;
  for (int64_t i = 0, count = elements.wide.numel(); i < count; ++i)
    largest = is_finite(elements[i]) ? std::max(largest, magnitude(elements[i])) : INFINITY;
  return largest;
}

// Unless each is computed on its own, one element that cannot be held may spoil any other.
bool can_all_be_held(const Values& actual, const Values& truth) {
  const auto got = tensors_in(actual), wanted = tensors_in(truth);
  for (size_t i = 0; i < got.size(); ++i) {
    const auto dtype = got[i].scalar_type();
    if (is_working_dtype(dtype) &&
        largest_in(Elements(plain_values(wanted[i]))) > largest_of(dtype) / kHeadroomOfAWholeTensor)
      return false;
  }
  return true;
}

// Integers wrap round on the way by design, but an op that only picks among them cannot.
bool only_picks(const Truth& truth) {
  const auto inputs = tensors_in(truth.arguments);
  return std::ranges::all_of(tensors_in(truth.results), [&](const at::Tensor& result) {
    return is_dense(result) && !is_inexact(result.scalar_type()) && is_dense(inputs.at(0)) &&
           (result.scalar_type() == c10::kBool || at::isin(result, inputs[0]).all().item<bool>());
  });
}

// Which of the wrong elements to show: the one whose inputs are the most ordinary.
double oddness_of(const std::vector<Elements>& operands, int64_t index) {
  double oddness = 0;
  for (const Elements& operand : operands) {
    for (const double part : {operand[index].real(), operand[index].imag()})
      oddness += part == 0 ? 0 : std::fmin(std::abs(std::log2(std::abs(part))), 2000.0);
  }
  return oddness;
}

Difference compare_integers(const at::Tensor& actual, const at::Tensor& truth, const IValue& own) {
  if (same_bytes(actual, truth)) return std::nullopt;
  const auto narrow = truth.to(actual.scalar_type());
  auto off = narrow.to(truth.scalar_type()).eq(truth).logical_and(actual.ne(narrow));
  if (own.isTensor()) off = off.logical_and(values_of(own).eq(narrow));
  const auto indices = off.flatten().nonzero();
  if (indices.numel() == 0) return std::nullopt;
  Mismatch mismatch = wrong_element(actual, narrow, indices[0].item<int64_t>());
  mismatch.element = indices[0].item<int64_t>();
  mismatch.unwritten = false;
  return mismatch;
}

class TruthOfOneResult {
 public:
  TruthOfOneResult(const Sample& sample, const Truth& truth, const at::Tensor& actual,
                   const IValue& wanted, const IValue& own, c10::ScalarType precision)
      : actual_(actual),
        got_(actual),
        wanted_(values_of(wanted)),
        scales_(truth.scales.defined() ? truth.scales.const_data_ptr<double>() : nullptr),
        dtype_(epsilon_of(precision) > epsilon_of(actual.scalar_type()) ? precision
                                                                        : actual.scalar_type()),
        elementwise_(sample.subject.spec.broadcasts),
        is_limit_(sample.variation.fill == Fill::infinite),
        only_overflows_(truth.only_overflows),
        entry_(sample.criteria.tolerance) {
    if (holds_numbers(own)) own_.emplace(values_of(own));
    for (const auto& tensor :
         elementwise_ ? tensors_in(truth.arguments) : std::vector<at::Tensor>()) {
      if (tensor.is_same_size(actual) && tensor.scalar_type() != c10::kBool)
        operands_.emplace_back(plain_values(tensor));
    }
    const bool is_long = sample.variation.aim == Aim::long_sums;
    rtol_ = std::max(entry_.rtol, elementwise_                      ? rtol_of_an_element(dtype_)
                                  : is_long                         ? kRtolOfALongSum
                                  : sample.subject.spec.is_custom() ? kRtolOfAUsersTensor
                                                                    : kRtolOfAWholeTensor);
    largest_ = largest_of(actual.scalar_type());
    limit_ = largest_ / (operands_.size() > 1 || sample.variation.twist == Twist::scalar
                             ? kHeadroomOfOperands
                             : 1.01);
    // Most users' kernels are written for an absolute error, as 2 * sigmoid(2 * x) - 1 is.
    if (!scales_ && (is_long || sample.subject.kernel_of(sample.subject.op) == Kernel::loaded))
      scale_ = 1;
    if (!elementwise_) scale_ = std::max(scale_, largest_in(wanted_));
    underflow_ = std::max(entry_.atol, 4 * std::ldexp(1, least_exponent_of(dtype_)));
  }

  bool is_right_anyway() const {
    for (int64_t i = 0, count = actual_.numel(); i < count; ++i) {
      if (is_off(got_[i], i, 0)) return false;
    }
    return true;
  }

  Shortfall run(const at::Tensor& spreads) const {
    const double* spread = spreads.defined() ? spreads.const_data_ptr<double>() : nullptr;
    Shortfall shortfall;
    std::optional<int64_t> shown;
    // One element's conditioning says little where all are made of the same terms.
    const double widest = spread && !elementwise_ ? spreads.max().item<double>() : 0;
    for (int64_t i = 0, count = actual_.numel(); i < count; ++i) {
      const double moved = std::max(widest, spread ? spread[i] : 0);
      if (scales_) shortfall.ulps = std::max(shortfall.ulps, ulps_at(i, moved));
      if (own_ && is_off((*own_)[i], i, moved)) {
        if (elementwise_) continue;
        return {};
      }
      if (!is_off(got_[i], i, moved)) continue;
      if (!shown || oddness_of(operands_, i) < oddness_of(operands_, *shown)) shown = i;
    }
    if (shown)
      shortfall.mismatch = mismatch_at(*shown, std::max(widest, spread ? spread[*shown] : 0));
    return shortfall;
  }

 private:
  // A result that is far smaller than its operands has cancelled, and keeps their rounding errors.
  double scale_at(int64_t index) const {
    if (scales_) return scales_[index];
    double scale = scale_;
    for (const Elements& operand : operands_)
      scale = std::max(scale, std::min(magnitude(operand[index]), 1.0));
    return scale == 0 && !operands_.empty() ? 1 : scale;
  }

  double atol_at(int64_t index, double moved) const {
    // A result that its inputs' last bit changes this much is as good as any.
    const bool is_chaotic = elementwise_ && moved > magnitude(wanted_[index]) / kTimesChaos;
    return rtol_ * scale_at(index) + (is_chaotic ? 2 * kTimesChaos : kTimesSpread) * moved +
           underflow_;
  }

  // Among several operands, one may be multiplied first, or be a zero that meets an infinity.
  bool may_rightly_overflow(int64_t index) const {
    return !is_limit_ && operands_.size() > 1 &&
           std::ranges::any_of(operands_, [&](const Elements& operand) {
             return operand[index] == 0.0 || magnitude(operand[index]) > limit_;
           });
  }

  bool is_off(Complex value, int64_t index, double moved) const {
    const Complex wanted = wanted_[index];
    if (value == wanted) return false;
    if (std::isnan(wanted.real())) return scales_ && scales_[index] < 0 && is_finite(value);
    const double size = std::max(std::abs(wanted.real()), std::abs(wanted.imag()));
    if (!is_finite(value)) {
      const bool must_be_infinite = is_limit_ && !got_.complex && !is_finite(wanted);
      if (must_be_infinite) return !(value.real() * wanted.real() > 0);
      if (is_limit_ && !is_finite(wanted)) {
        const auto is_lost = [](double part, double its) {
          return std::isnan(part) && std::isfinite(its) && its != 0;
        };
        return is_lost(value.real(), wanted.real()) || is_lost(value.imag(), wanted.imag());
      }
      return size + kTimesSpread * moved <= limit_ && !may_rightly_overflow(index);
    }
    // A wider dtype may have overflowed on the way too.
    if (only_overflows_ || (!is_finite(wanted) && !scales_) || may_rightly_overflow(index))
      return false;
    if (!is_finite(wanted)) return magnitude(value) < largest_ / 2;
    if (size > limit_ && size <= largest_) return false;
    const double error =
        std::abs(value.real() - wanted.real()) + std::abs(value.imag() - wanted.imag());
    return error > rtol_ * size && error > rtol_ * size + atol_at(index, moved);
  }

  double ulps_at(int64_t index, double moved) const {
    const Complex wanted = wanted_[index];
    if (!is_finite(got_[index]) || !(magnitude(wanted) <= limit_) ||
        moved > magnitude(wanted) / kTimesChaos)
      return 0;
    const double unit = step_at(std::max(magnitude(wanted), scales_[index]), dtype_);
    const double ulps = (magnitude(got_[index] - wanted) - moved - underflow_) / unit;
    return std::min(ulps, 1 / epsilon_of(dtype_));
  }

  Mismatch mismatch_at(int64_t index, double moved) const {
    Mismatch mismatch = wrong_element(actual_, wanted_.wide, index);
    const Complex value = got_[index], wanted = wanted_[index];
    if (std::isnan(wanted.real())) mismatch.message += ": the function has no finite value there";
    if (!is_finite(value) && is_finite(wanted) && magnitude(wanted) <= largest_) {
      mismatch.message += ", which " + name_of(actual_.scalar_type()) + " can hold";
    } else if (scales_ && is_finite(value) && magnitude(wanted) <= limit_) {
      mismatch.message += ": " + with_commas(std::llround(ulps_at(index, 0))) + " ulps off";
    }
    mismatch.tolerance = {rtol_, std::max(atol_at(index, moved), 0.0)};
    mismatch.element = index;
    mismatch.unwritten = false;
    return mismatch;
  }

  const at::Tensor actual_;
  const Elements got_;
  const Elements wanted_;
  const double* const scales_;
  const c10::ScalarType dtype_;  // the coarsest that it may have been computed in
  const bool elementwise_;
  const bool is_limit_;
  const bool only_overflows_;
  const Tolerance entry_;
  std::optional<Elements> own_;
  std::vector<Elements> operands_;
  double rtol_, largest_, limit_, underflow_, scale_ = 0;
};

}  // namespace

Shortfall compare_with_truth(const Sample& sample, const Values& actual, const Truth& truth,
                             const Values& own) {
  const Comparison how{.path = Path::wider,
                       .elementwise = sample.subject.spec.broadcasts,
                       .input_precision = precision_of(sample.inputs.arguments)};
  if (how.structure(actual, truth.results)) return {};
  const bool is_judged = how.elementwise || (is_inexact(sample.variation.dtype)
                                                 ? can_all_be_held(actual, truth.results)
                                                 : only_picks(truth));
  if (!is_judged) return {};
  const bool has_own = !own.empty() && !how.structure(own, actual);
  std::vector<Leeway> leeway;
  Shortfall worst;
  for (size_t i = 0; i < actual.size() && !worst.mismatch; ++i) {
    if (!actual[i].isTensor() || !holds_numbers(actual[i]) || !is_dense(actual[i].toTensor()))
      continue;
    const auto values = values_of(actual[i]);
    const IValue its_own = has_own ? own[i] : IValue();
    if (is_working_dtype(values.scalar_type())) {
      const TruthOfOneResult result(sample, truth, values, truth.results[i], its_own,
                                    how.input_precision);
      if (!truth.scales.defined() && result.is_right_anyway()) continue;
      if (leeway.empty()) {
        leeway.resize(actual.size());
        // A sum of one sign is well conditioned.
        if (sample.variation.aim != Aim::long_sums)
          Spread(how, truth.arguments, truth.results, truth.evaluate, leeway).sample_conditioning();
      }
      worst = result.run(leeway[i].spread);
    } else if (!is_inexact(sample.variation.dtype) &&
               c10::isIntegralType(values.scalar_type(), true)) {
      worst.mismatch = compare_integers(values, values_of(truth.results[i]), its_own);
    }
    if (worst.mismatch)
      worst.mismatch->message = result_name(i, actual.size()) + worst.mismatch->message;
  }
  return worst;
}

}  // namespace optest
