// A sample as a function from its tensors that have a derivative to its results that have one.
#pragma once

#include "engine/comparison/widening.h"
#include "engine/derivatives/modes.h"

namespace optest {

// Whether an error says that a derivative was never written, and not that one went wrong.
bool says_it_has_no_derivative(const std::exception& error);

// Arguments on a device, some of whose tensors vary. It lives outside inference mode.
struct Point {
  Values arguments;
  std::vector<int64_t> varied;  // among tensors_in(arguments)
  Mapping function;

  // Fresh copies of those that vary, since a backward pass may write over what was saved.
  Tensors inputs() const;
};

class Differentiable {
 public:
  // Found once for each sample. A backward pass shows which inputs have a formula.
  static const Differentiable& of(Sample& sample, bool tries_backward = true);
  Differentiable(Sample& sample, bool tries_backward);

  Sample& sample;
  std::vector<int64_t> inputs;   // among the tensors of the arguments
  std::vector<int64_t> results;  // among those of the results, or of the entry's `differentiable`
  OptionalText lack;             // why there are none, although there are numbers to vary
  Words constants;               // the arguments that a backward pass gives no gradient
  Authors authors;
  std::optional<Widened> wide;

  bool exists() const { return !inputs.empty() && !results.empty(); }
  // In every element, as a second derivative needs.
  bool is_smooth() const;
  // Whether the reference is what differences are taken of. Else that is the op itself.
  bool has_other_reference() const;
  // Stock libtorch's formulas are judged in float64, whatever the sample's dtype.
  bool is_judged_wide() const;

  // By default all of `inputs` vary.
  Point of_op(bool widened, std::optional<size_t> only = {}) const;
  Point of_reference(std::optional<size_t> only = {}, bool widened = true) const;

  // Random, on the CPU, and within the entry's `directions`. Each `draw` gives others.
  Tensors directions(const Point& point, int draw, Recipes* recipes = nullptr) const;
  std::string name_of_input(int64_t varied) const;

 private:
  Point point(bool of_reference, bool widened, std::vector<int64_t> varied) const;
  Tensors results_of(bool of_reference, const Values& arguments) const;
  bool try_inputs(const std::vector<int64_t>& some, bool tries_backward);

  mutable std::optional<bool> is_smooth_;
};

// Random tensors like these, on the CPU.
Tensors drawn_like(const Tensors& tensors, uint64_t seed, Recipes* recipes);

}  // namespace optest
