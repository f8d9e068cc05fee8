#include "engine/derivatives/slopes.h"

#include <cmath>

#include "engine/comparison/formats.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/layouts.h"

namespace optest {
namespace {

// The first suits the dtype. The second serves a function that computes in a narrower one.
constexpr double kStepsInFloat64[] = {0x1p-17, 0x1p-7, 0x1p-12, 0x1p-23};
constexpr double kStepsInFloat32[] = {0x1p-7, 0x1p-5, 0x1p-11};
constexpr double kLargestRelativeError = 1.0 / 64;
constexpr double kGoodRelativeError = 1e-4;
constexpr double kNegligibleError = 1e-7;

c10::ArrayRef<double> steps_at(const Tensors& point) {
  if (epsilon_among(point) > epsilon_of(c10::kFloat)) return {};
  if (epsilon_among(point) > epsilon_of(c10::kDouble)) return kStepsInFloat32;
  return kStepsInFloat64;
}

void mark_smooth(Slopes& slopes) {
  const Numbers results = numbers_of(slopes.results);
  slopes.smooth.clear();
  for (const auto& result : slopes.results) {
    const size_t parts = result.is_complex() ? 2 : 1;
    const size_t begin = slopes.smooth.size(), end = begin + parts * result.numel();
    // The median, since the slopes across a jump are huge.
    Numbers sizes;
    for (size_t i = begin; i < end; ++i) {
      if (std::abs(slopes.values[i]) > slopes.errors[i] / kLargestRelativeError)
        sizes.push_back(std::abs(slopes.values[i]));
    }
    std::ranges::nth_element(sizes, sizes.begin() + sizes.size() / 2);
    const double typical = sizes.empty() ? 0 : sizes[sizes.size() / 2];
    const auto is_smooth = [&](size_t i) {
      return std::isfinite(slopes.errors[i]) &&
             slopes.errors[i] <= kLargestRelativeError * (std::abs(slopes.values[i]) + typical) +
                                     kNegligibleError * (1 + std::abs(results[i]));
    };
    for (size_t i = begin; i < end; i += parts)
      slopes.smooth.insert(slopes.smooth.end(), parts, is_smooth(i) && is_smooth(i + parts - 1));
  }
}

// That which three quarters of the elements keep to.
double relative_error_of(const Slopes& slopes) {
  Numbers errors;
  for (size_t i = 0; i < slopes.errors.size(); ++i) {
    errors.push_back(slopes.smooth[i]
                         ? slopes.errors[i] / (std::abs(slopes.values[i]) + kGoodRelativeError)
                         : INFINITY);
  }
  const auto quartile = errors.begin() + errors.size() * 3 / 4;
  std::ranges::nth_element(errors, quartile);
  return errors.empty() ? 0 : *quartile;
}

std::optional<Slopes> slopes_at_step(const Mapping& function, const Tensors& point,
                                     const Tensors& directions, double step) try {
  const auto at = [&](int steps) {
    Tensors moved;
    for (size_t i = 0; i < point.size(); ++i)
      moved.push_back(moved_by(point[i], directions[i], steps * step));
    return function(moved);
  };
  Slopes slopes{at(0), step, {}, {}, {}};
  const Numbers middle = numbers_of(slopes.results), far_left = numbers_of(at(-2)),
                left = numbers_of(at(-1)), right = numbers_of(at(1)), far_right = numbers_of(at(2));
  for (const Numbers* side : {&far_left, &left, &right, &far_right}) {
    if (side->size() != middle.size()) return std::nullopt;
  }
  const double epsilon = std::max(epsilon_among(point), epsilon_among(slopes.results));
  // A result in a narrower dtype may be of rounded inputs, even where it is zero.
  const double hidden_terms = epsilon > epsilon_among(point) ? 1 : 0;
  for (size_t i = 0; i < middle.size(); ++i) {
    const double near = right[i] - left[i], far = far_right[i] - far_left[i];
    const double fourth = far_right[i] + far_left[i] - 4 * (right[i] + left[i]) + 6 * middle[i];
    slopes.values.push_back((8 * near - far) / (12 * step));
    slopes.errors.push_back((std::abs(far - 2 * near) + std::abs(fourth) +
                             epsilon * (std::abs(middle[i]) + hidden_terms)) /
                            step);
    // Whole numbers that change are a staircase, however evenly the points fall on it.
    const auto is_whole = [&](const Numbers& side) { return side[i] == std::trunc(side[i]); };
    if (near != 0 && is_whole(left) && is_whole(middle) && is_whole(right))
      slopes.errors.back() = INFINITY;
  }
  mark_smooth(slopes);
  return slopes;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

double epsilon_among(const Tensors& tensors) {
  return epsilon_of(precision_of({tensors.begin(), tensors.end()}));
}

Numbers numbers_of(const Tensors& tensors) {
  const c10::InferenceMode with_no_graph;
  Numbers numbers;
  for (const auto& tensor : tensors) {
    const Elements elements(plain_values(tensor));
    numbers.insert(numbers.end(), elements.data,
                   elements.data + elements.wide.nbytes() / sizeof(double));
  }
  return numbers;
}

at::Tensor moved_by(const at::Tensor& tensor, const at::Tensor& direction, double step) {
  auto copy = may_overlap_itself(tensor) ? tensor.contiguous() : copy_to(tensor, tensor.device());
  return step == 0 ? copy : copy.add_(direction.to(tensor.device()), step);
}

std::optional<Slopes> slopes_of(const Mapping& function, const Tensors& point,
                                const Tensors& directions) {
  const auto steps = steps_at(point);
  if (steps.empty()) return std::nullopt;
  const auto first = slopes_at_step(function, point, directions, steps[0]);
  if (!first || relative_error_of(*first) < kGoodRelativeError) return first;
  const auto second = slopes_at_step(function, point, directions, steps[1]);
  return second && relative_error_of(*second) < relative_error_of(*first) ? second : first;
}

void doubt_by_sums(Slopes& slopes, const Mapping& function, const Tensors& point,
                   const Tensors& directions, const Tensors& other) {
  Tensors both;
  for (size_t i = 0; i < other.size(); ++i) both.push_back(directions[i].add(other[i]));
  const auto along_other = slopes_at_step(function, point, other, slopes.step),
             along_both = slopes_at_step(function, point, both, slopes.step);
  for (size_t i = 0; i < slopes.values.size(); ++i) {
    const double error =
        along_other && along_both
            ? along_other->errors[i] +
                  std::abs(along_both->values[i] - along_other->values[i] - slopes.values[i])
            : INFINITY;
    if (!(error <= slopes.errors[i])) slopes.errors[i] = error;
  }
  mark_smooth(slopes);
}

void doubt_by_steps(Slopes& slopes, const Mapping& function, const Tensors& point,
                    const Tensors& directions) {
  const size_t count = slopes.values.size();
  for (const double step : steps_at(point)) {
    const auto again = slopes_at_step(function, point, directions, step);
    for (size_t i = 0; again && i < count; ++i) {
      // A step that is too long or too short says so by its own error, unless it sees no change.
      const double unexplained = std::abs(again->values[i] - slopes.values[i]) - again->errors[i];
      if (again->smooth[i] && unexplained > 0 && (again->values[i] != 0 || step > slopes.step))
        slopes.errors[i] += unexplained;
    }
  }
  mark_smooth(slopes);
}

}  // namespace optest
