// Whether random numbers follow a distribution.
//
// Note [Ranks]
// A draw's rank is the probability of a smaller one, plus a random part of the probability of the
// same one. If the draws are right, their ranks are uniform between 0 and 1, whatever distribution
// each of them has. So is the difference of two ranks, modulo 1, if those are independent.
#pragma once

#include <ATen/core/Tensor.h>

namespace optest {

// The ends of the interval of real numbers that round to each draw, in float64.
std::pair<at::Tensor, at::Tensor> cells_of(const at::Tensor& draws);

// From the probabilities below and up to each draw. Flat, and NaN for a draw that cannot occur.
at::Tensor ranks_from(const at::Tensor& below, const at::Tensor& up_to);

// Where the share of ranks below a bound is furthest from that bound.
struct Skew {
  double bound;
  double share;

  double size() const { return std::abs(share - bound); }
};
Skew skew_of(const at::Tensor& ranks);

// What so many right ranks exceed once in 10^12 tries, by Dvoretzky, Kiefer and Wolfowitz.
double skew_by_chance(int64_t count);

}  // namespace optest
