// Note [Quantised results]
// A value near the boundary between two 8-bit numbers may be rounded to either, so any element may
// be one step off. But a step of float8 is up to an eighth of the value, and a kernel that
// truncates is never further off than that. So few elements may be: of those that stay put when
// the inputs are nudged, most must be equal.
#pragma once

#include <map>

#include "engine/libtorch/values.h"

namespace optest {

// Whether widened integers reach far enough to be quantised values, and not flags.
bool fills_four_bits(const at::Tensor& wide);

class Bias {
 public:
  void add(int64_t index, double expected, bool is_off);
  // The index of an element that is off, if too many are.
  std::optional<int64_t> example() const;

 private:
  struct Level {
    int64_t count = 0;
    int64_t off = 0;
    std::optional<int64_t> example;
  };

  // By expected value. Equal inputs are rounded alike, so each level has one vote.
  std::map<double, Level> levels_;
};

}  // namespace optest
