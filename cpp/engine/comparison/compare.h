// Compares lists of results. docs/tolerances.md gives the tolerances and their reasons.
#pragma once

#include "engine/comparison/formats.h"
#include "engine/plan/words.h"

namespace optest {

struct Tolerance {
  double rtol = 0;
  double atol = 0;
  bool stated = false;  // by a `tolerances` entry
};

struct Mismatch {
  Symptom symptom;
  std::string message;
  Tolerance tolerance = {};             // that the wrong element was held to
  std::optional<int64_t> element = {};  // its flat index, where that helps to shrink the case
  bool unwritten = false;               // the wrong element looks like fresh memory
  size_t result = 0;                    // which of the flat results it is in,
  int64_t index = 0;                    // and where
};

using Difference = std::optional<Mismatch>;

// How far apart the two computations are.
enum class Path {
  same,   // the same inputs and the same kernel
  other,  // another layout, device or implementation, so another order of operations
  wider   // the expected values were computed in a wider dtype
};

// What more calls of the reference have shown about one result. Note [Rounding is no fault]
struct Leeway {
  at::Tensor spread;  // how far each element moves when the inputs move by their rounding error
  IValue wider;       // the result in a wider dtype, which is right too
  double scale = 0;   // the magnitude of what went into the result
};

struct Comparison {
  Path path = Path::same;
  bool elementwise = false;
  bool any_dtype = false;  // the results' dtypes are the kernel's choice
  // A user's reference may give a wider dtype than the coarsest input's, and any empty shape.
  bool users_reference = false;
  c10::ScalarType input_precision = c10::kDouble;  // the coarsest working dtype among the inputs
  double sum_error = 0;                            // relative, of the longest sum in the op
  double rtol_of_doubles = 1e-10;
  bool quantises = false;         // 8-bit results are rounded from floating ones
  bool nan_is_undefined = false;  // the reference's says nothing, and so do its integers
  bool nan_is_infinity =
      false;  // which of the two comes of infinite inputs is a matter of spelling
  Tolerance entry = {};
  const std::vector<Leeway>* leeway = nullptr;  // for each result

  // All take flat lists.
  Difference structure(const Values& actual, const Values& expected) const;
  Difference values(const Values& actual, const Values& expected) const;
  Difference structure_and_values(const Values& actual, const Values& expected) const;

  bool is_quantised(c10::ScalarType result) const;
};

// "the result", or "result 1" where there are several.
std::string result_name(size_t index, size_t count);

// Unlike compare_strides, it holds a prediction against results that need not be dense.
Difference compare_predicted_strides(const Values& predicted, const Values& real);

// Of the dimensions whose stride means something, in results of the same structure.
Difference compare_strides(const Values& actual, const Values& expected);

}  // namespace optest
