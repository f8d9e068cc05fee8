// Zero times the infinite slope at a kink may spoil whatever shares an input with it. So where
// there is a kink, a derivative that is not finite counts only if each element stands alone.
#include "engine/derivatives/readings.h"

#include <cmath>

namespace optest {

// A wrong formula is off by far more. Some right ones compute in a narrower dtype or by a series,
// and one that cancels keeps the rounding errors of terms of ordinary size.
Margin::Margin(double epsilon, const Tolerance& entry)
    : rtol(std::max(entry.rtol, epsilon > epsilon_of(c10::kFloat)    ? 8 * epsilon
                                : epsilon > epsilon_of(c10::kDouble) ? 1e-3
                                                                     : 1e-4)),
      atol(std::max(std::min(256 * epsilon, rtol / 4), 1e-9) + entry.atol) {}

std::optional<size_t> Readings::first_off() const {
  for (size_t i = 0; i < got.size(); ++i) {
    if (std::isfinite(allowed[i]) && !(std::abs(got[i] - wanted[i]) <= allowed[i])) return i;
  }
  return std::nullopt;
}

Readings read_tangents(const Numbers& tangents, const Slopes& slopes, const Margin& margin,
                       bool is_elementwise) {
  TORCH_CHECK(tangents.size() == slopes.values.size(), "a tangent is not shaped like its result");
  double squares = 0;
  for (size_t i = 0; i < tangents.size(); ++i)
    squares += slopes.smooth[i] ? std::pow(slopes.values[i], 2) : 0;
  const double typical = std::min(std::sqrt(squares / std::max<size_t>(tangents.size(), 1)),
                                  is_elementwise ? 1.0 : INFINITY);
  const bool may_be_spoilt = !is_elementwise && !slopes.are_all_smooth();
  Numbers allowed;
  for (size_t i = 0; i < tangents.size(); ++i) {
    const bool is_free = !slopes.smooth[i] || (may_be_spoilt && !std::isfinite(tangents[i]));
    allowed.push_back(is_free ? INFINITY
                              : kTimesError * slopes.errors[i] + margin.atol +
                                    margin.rtol * (std::abs(slopes.values[i]) + typical));
  }
  return {tangents, slopes.values, allowed};
}

Readings read_gradient(const Numbers& gradient, const Numbers& direction, const Numbers& incoming,
                       const Slopes& slopes, const Margin& margin) {
  const bool may_be_spoilt = !slopes.are_all_smooth();
  // The signs are random, so errors and terms add up by their squares.
  double got = 0, wanted = 0, terms = 0, errors = 0;
  for (size_t i = 0; i < gradient.size(); ++i) {
    if (direction[i] == 0) continue;
    if (may_be_spoilt && !std::isfinite(gradient[i])) return {};
    got += gradient[i] * direction[i];
    if (std::isfinite(gradient[i])) terms += std::pow(gradient[i] * direction[i], 2);
    errors += std::pow(margin.atol * direction[i], 2);
  }
  for (size_t i = 0; i < incoming.size(); ++i) {
    if (!slopes.smooth[i]) continue;
    wanted += incoming[i] * slopes.values[i];
    terms += std::pow(incoming[i] * slopes.values[i], 2);
    errors += std::pow(kTimesError * incoming[i] * slopes.errors[i], 2);
  }
  return {{got}, {wanted}, {std::sqrt(errors) + margin.rtol * std::sqrt(terms)}};
}

}  // namespace optest
