// The values with which an elementwise op is taken over the whole range of a dtype.
#pragma once

#include "engine/language/draw.h"

namespace optest {

// An element depends on its index and its operand alone, so one that fails can be tried by itself.
struct Band {
  Fill fill;
  size_t operands;               // that are drawn from it
  std::optional<int64_t> focus;  // the index that every element has

  IValue any(const Draw& draw, size_t operand) const;
  IValue between(const Draw& draw, size_t operand, double low, double high) const;
};

// Enough elements to hold each binade in each of its pairings with the other operands.
int64_t elements_of_band(Fill fill, c10::ScalarType dtype, size_t operands);

}  // namespace optest
