// Finite differences that know their own error, and so where the function has a kink.
#pragma once

#include "engine/derivatives/modes.h"

namespace optest {

// All elements in a row, with the two parts of a complex one side by side.
using Numbers = std::vector<double>;
Numbers numbers_of(const Tensors& tensors);
// That of the coarsest.
double epsilon_among(const Tensors& tensors);

// A copy in the same layout, moved by `step` times the direction.
at::Tensor moved_by(const at::Tensor& tensor, const at::Tensor& direction, double step);

// Note [Kinks]
// Five points on a line give a slope, and their third and fourth differences say how far to trust
// it. Those are tiny where the function is smooth, and as large as the change of slope at a kink.
// An element whose error is not small is passed over, so no list says where kinks are.
struct Slopes {
  Tensors results;  // at the point itself
  double step = 0;
  Numbers values;
  Numbers errors;
  std::vector<bool> smooth;

  size_t count_smooth() const { return std::ranges::count(smooth, true); }
  bool are_all_smooth() const { return count_smooth() == smooth.size(); }
};

// Nothing if the function raises or changes its shapes nearby, or is too coarse.
std::optional<Slopes> slopes_of(const Mapping& function, const Tensors& point,
                                const Tensors& directions);

// Both add to the errors. This asks again along `other` directions and the sum of both: a median
// of ties is straight along every line, but its slopes do not add up.
void doubt_by_sums(Slopes& slopes, const Mapping& function, const Tensors& point,
                   const Tensors& directions, const Tensors& other);
void doubt_by_steps(Slopes& slopes, const Mapping& function, const Tensors& point,
                    const Tensors& directions);

}  // namespace optest
