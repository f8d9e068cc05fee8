// Note [Rounding is no fault]
// No fixed tolerance suits both a well-conditioned op and one that cancels, or steps as floor()
// does. So before a difference counts, the reference is run again on inputs that are moved by their
// own rounding error, and each element may differ by a few times as much as it moved. Multiples of
// a half are exact and stay where they are, so faults at ties and boundaries still count.
#pragma once

#include <random>

#include "engine/comparison/compare.h"

namespace optest {

// Each method calls the reference a few more times, and adds to the spread in `leeway`.
class Spread {
 public:
  // `evaluate` gives flat results for arguments, and may throw.
  Spread(const Comparison& how, const Values& arguments, const Values& expected,
         c10::function_ref<Values(const Values&)> evaluate, std::vector<Leeway>& leeway);

  void sample();
  // For quantised results and their zero points: moves as large as several roundings, which halves
  // make too.
  void sample_boundaries();
  // Moves as large as the error of a sum of so many terms.
  void sample_sums(int64_t terms);
  // Moves of each tensor by itself, halves too, and of subnormal numbers to zero. What these take
  // out of the op's domain counts for nothing.
  void sample_conditioning();
  // Moves that keep equal inputs equal. Whether their mean is exact depends on their last bits, and
  // if it is, what divides by their variance is NaN.
  void sample_constants();

 private:
  struct Nudge {
    int direction = 0;      // of all elements, or 0 for each at random
    double at_least = 0;    // relative; a tensor moves by its epsilon if that is more
    double times = 1;       // it moves so many times as far, and counts so much less
    bool by_value = false;  // up is towards infinity, not away from zero
    bool halves_too = false;
    bool for_quantised = false;
    const c10::TensorImpl* only = nullptr;
    bool flushes = false;
    bool within_domain = false;
  };

  void take(const Nudge& nudge);
  at::Tensor nudged(const at::Tensor& tensor, const Nudge& nudge);

  const Comparison& how_;
  const Values& arguments_;
  const Values& expected_;
  c10::function_ref<Values(const Values&)> evaluate_;
  std::vector<Leeway>& leeway_;
  std::vector<at::Tensor> unmoved_;  // `expected_`, widened
  std::minstd_rand random_;
};

}  // namespace optest
