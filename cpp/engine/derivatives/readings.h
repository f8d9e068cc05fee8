// Sets a derivative beside finite differences, with how far the two may be apart.
#pragma once

#include "engine/comparison/compare.h"
#include "engine/derivatives/slopes.h"

namespace optest {

// A few samples understate an error.
constexpr double kTimesError = 4;

// What is allowed besides the errors of the differences.
struct Margin {
  Margin(double epsilon, const Tolerance& entry);
  double rtol;
  double atol;
};

struct Readings {
  Numbers got, wanted, allowed;  // infinity is allowed at a kink

  std::optional<size_t> first_off() const;
};

// One for each element of the results.
Readings read_tangents(const Numbers& tangents, const Slopes& slopes, const Margin& margin,
                       bool is_elementwise);
// One in all: the gradient along the direction, against the slopes weighted by what came in.
Readings read_gradient(const Numbers& gradient, const Numbers& direction, const Numbers& incoming,
                       const Slopes& slopes, const Margin& margin);

}  // namespace optest
