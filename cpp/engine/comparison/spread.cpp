#include "engine/comparison/spread.h"

#include <ATen/ops/zeros.h>

#include <cfloat>
#include <cmath>

namespace optest {
namespace {

constexpr int kRandomNudges = 6;
constexpr int kConstantNudges = 16;
constexpr size_t kMostNudgedAlone = 8;

bool can_be_nudged(const at::Tensor& tensor) {
  return is_dense(tensor) && is_working_dtype(tensor.scalar_type()) && !is_wrapped_number(tensor);
}

// Infinite where only one of the two is finite, or only one is NaN.
double distance_between(Complex a, Complex b) {
  const auto is_nan = [](auto value) {
    return std::isnan(value.real()) || std::isnan(value.imag());
  };
  if (a == b || (is_nan(a) && is_nan(b))) return 0;
  const double distance = a.imag() == b.imag() ? std::abs(a.real() - b.real()) : std::abs(a - b);
  return std::isnan(distance) ? INFINITY : distance;
}

}  // namespace

Spread::Spread(const Comparison& how, const Values& arguments, const Values& expected,
               c10::function_ref<Values(const Values&)> evaluate, std::vector<Leeway>& leeway)
    : how_(how), arguments_(arguments), expected_(expected), evaluate_(evaluate), leeway_(leeway) {
  for (const auto& result : expected) unmoved_.push_back(widened(result));
}

void Spread::sample() {
  take({.direction = 1});
  take({.direction = -1});
  for (int i = 0; i < kRandomNudges; ++i) take({});
}

void Spread::sample_boundaries() {
  const auto is_quantised = [&](const at::Tensor& result) {
    return how_.is_quantised(result.scalar_type());
  };
  if (std::ranges::none_of(tensors_in(expected_), is_quantised)) return;
  const double size = std::max({2 * epsilon_of(how_.input_precision), how_.sum_error, 1e-5});
  // Moving a value and its scale together would move nothing.
  auto tensors = tensors_in(arguments_);
  std::erase_if(tensors, std::not_fn(can_be_nudged));
  tensors.resize(std::min(tensors.size(), kMostNudgedAlone));
  for (const auto& tensor : tensors) {
    for (const int direction : {1, -1}) {
      take({.direction = direction,
            .at_least = size,
            .halves_too = true,
            .for_quantised = true,
            .only = tensor.unsafeGetTensorImpl()});
    }
  }
  // A zero point depends on where the extremes lie about zero.
  for (const int direction : {1, -1}) {
    take({.direction = direction,
          .at_least = size,
          .by_value = true,
          .halves_too = true,
          .for_quantised = true});
  }
  for (int i = 0; i < kRandomNudges; ++i)
    take({.at_least = size, .halves_too = true, .for_quantised = true});
}

void Spread::sample_sums(int64_t terms) {
  const double epsilon = epsilon_of(how_.input_precision);
  const double size = std::min(epsilon, epsilon_of(c10::kFloat)) * std::sqrt(terms) / 4;
  for (int i = 0; i < kRandomNudges && size > 2 * epsilon; ++i)
    take({.at_least = size, .halves_too = true});
}

void Spread::sample_conditioning() {
  auto tensors = tensors_in(arguments_);
  std::erase_if(tensors, std::not_fn(can_be_nudged));
  tensors.resize(std::min(tensors.size(), kMostNudgedAlone));
  for (const auto& tensor : tensors) {
    // A step may be a whole period of the op, but not all of these. The least gives its slope.
    for (const double times :
         {1.0, -1.0, 3.0, epsilon_of(how_.input_precision) < FLT_EPSILON ? -2.0 : 0x1p-20}) {
      take({.direction = times > 0 ? 1 : -1,
            .times = std::abs(times),
            .halves_too = true,
            .only = tensor.unsafeGetTensorImpl(),
            .within_domain = true});
    }
  }
  const bool has_parts = std::ranges::any_of(tensors, &at::Tensor::is_complex);
  for (int i = 0; i < kRandomNudges && (has_parts || !how_.elementwise); ++i)
    take({.halves_too = true, .within_domain = true});
  take({.flushes = true});
}

void Spread::sample_constants() {
  for (int i = 0; i < kConstantNudges; ++i)
    take({.direction = i % 2 ? 1 : -1, .times = 2.0 + i / 2});
}

at::Tensor Spread::nudged(const at::Tensor& tensor, const Nudge& nudge) {
  if (!can_be_nudged(tensor) || (nudge.only && nudge.only != tensor.unsafeGetTensorImpl())) {
    return tensor;
  }
  // Widened inputs still stand for narrow ones.
  const double narrow = how_.path == Path::wider ? epsilon_of(how_.input_precision) : 0;
  const double step = std::max({nudge.at_least, narrow, epsilon_of(tensor.scalar_type())});
  const auto wide = widened(tensor).clone();
  auto* parts = static_cast<double*>(wide.mutable_data_ptr());
  for (size_t i = 0, count = wide.nbytes() / sizeof(double); i < count; ++i) {
    if (nudge.flushes) {
      // The processor may, and float16 is not computed in.
      if (std::abs(parts[i]) < (narrow > epsilon_of(c10::kDouble) ? FLT_MIN : DBL_MIN))
        parts[i] *= 0;
      continue;
    }
    const int direction = nudge.direction                 ? nudge.direction
                          : random_() > random_.max() / 2 ? 1
                                                          : -1;
    if (!nudge.halves_too && std::trunc(2 * parts[i]) == 2 * parts[i]) continue;
    parts[i] *= 1 + (nudge.by_value && parts[i] < 0 ? -direction : direction) * step * nudge.times;
  }
  return converted(wide, tensor.scalar_type());
}

void Spread::take(const Nudge& nudge) {
  Values moved;
  try {
    moved = evaluate_(
        map_tensors(arguments_, [&](const at::Tensor& tensor) { return nudged(tensor, nudge); }));
  } catch (const std::exception&) {
    return;  // the nudge left the op's domain
  }
  if (Comparison{}.structure(moved, expected_)) return;
  for (size_t i = 0; i < expected_.size(); ++i) {
    if (!unmoved_[i].defined()) continue;
    const auto values = values_of(moved[i]);
    const bool quantised = how_.is_quantised(values.scalar_type());
    if (quantised ? nudge.times > 1 : nudge.for_quantised && is_inexact(values.scalar_type()))
      continue;
    const Elements before(unmoved_[i]), after(values);
    at::Tensor& spread = leeway_[i].spread;
    if (!spread.defined()) spread = at::zeros(values.sizes(), c10::kDouble);
    double* farthest = spread.mutable_data_ptr<double>();
    for (int64_t k = 0, count = values.numel(); k < count; ++k) {
      if (nudge.within_domain && std::isnan(after[k].real())) continue;
      farthest[k] = std::max(farthest[k], distance_between(before[k], after[k]) / nudge.times);
    }
  }
}

}  // namespace optest
