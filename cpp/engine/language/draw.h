// Draws the tensors of rand() and randint(). Each has a seed of its own, so it does not depend on
// what was drawn before it.
#pragma once

#include "engine/language/aten.h"
#include "engine/plan/words.h"

namespace optest {

struct Draw {
  Aten aten;
  IValue shape;
  c10::ScalarType dtype;
  uint64_t seed;

  IValue any(Fill fill, double scale = 1, std::optional<double> special = {}) const;
  IValue between(double low, double high) const;     // open at both ends
  IValue integers(int64_t low, int64_t high) const;  // open above
};

}  // namespace optest
