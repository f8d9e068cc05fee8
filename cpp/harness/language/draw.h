// Draws the tensors of rand() and randint(). Each has a seed of its own, so it does not depend on
// what was drawn before it.
#pragma once

#include "harness/language/aten.h"

namespace optest {

// What an unbounded rand() holds.
enum class Fill { plain, ties, nonfinite, tiny, big, shifted };

const char* name_of(Fill fill);

struct Draw {
  Aten aten;
  IValue shape;
  c10::ScalarType dtype;
  uint64_t seed;

  IValue any(Fill fill) const;
  IValue between(double low, double high) const;     // open at both ends
  IValue integers(int64_t low, int64_t high) const;  // open above
};

}  // namespace optest
