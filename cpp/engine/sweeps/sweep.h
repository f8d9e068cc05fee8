// Multiplies a stated case by dtypes, layouts, values, sizes and choices. See docs/sweeps.md.
//
// Which variations there are depends on the op alone. The seed only selects their random values.
#pragma once

#include "engine/cases/inputs.h"
#include "engine/testing/test_op.h"

namespace optest {

// Unless an op's entry names others.
std::vector<c10::ScalarType> swept_dtypes();

// By the schema: as one number, or in an optional or a list.
bool holds_integers(const c10::Argument& argument);
bool holds_scalar(const c10::Argument& argument);

// The most elements in one tensor.
struct Extent {
  int64_t of_inputs = 0;
  int64_t of_all = 0;
  int64_t of_floating_results = 0;
};

constexpr Layout kStridedLayouts[] = {Layout::transposed, Layout::gaps, Layout::offset,
                                      Layout::expanded};

// What the sweeps of one stated case share.
class Sweep {
 public:
  using Visit = c10::function_ref<bool(const Variation&)>;
  using Measure = c10::function_ref<std::optional<Extent>(const Variation&)>;
  Sweep(const Op& spec, const Settings& settings, const Operator& op, const Variation& stated,
        const Inputs& inputs, Visit check, Measure measure);

  // Runs those of sweeps.def.
  void run();

  const Op& spec;
  const Settings& settings;
  const Operator& op;
  const Variation& stated;
  const Inputs& inputs;
  std::vector<size_t> tensors;    // positions of the arguments that hold dense tensors
  std::vector<Variation> picked;  // one for each alternative of each choice
  // What earlier sweeps found valid.
  std::vector<c10::ScalarType> dtypes = {stated.dtype};
  std::vector<std::pair<Choice, size_t>> picks;
  std::vector<Variation> sized;

  // Runs the checks, and says whether the variation is valid.
  bool visit(Variation variation) const;
  // Small inputs take a kernel's scalar path, and large ones its vector path.
  bool visit_small_and_large(Variation variation) const;
  // With the layout for all tensors, and for each alone.
  void visit_each_and_all(Variation variation, Layout layout) const;
  // Runs no check. Nothing if the variation is invalid.
  std::optional<Extent> measure(const Variation& variation) const;

  bool wants(const std::string& sweep) const { return !spec.is_exempt(sweep); }
  bool runs(Check check) const { return settings.runs(check, spec) && wants(name_of(check)); }
  // Whether the op's entry leaves it out.
  bool is_exempt(const Variation& variation) const;
  // The positions of the arguments that hold dense floating tensors alone.
  std::vector<size_t> floating_arguments() const;
  // The stated case, and then the same with each choice that is valid.
  std::vector<Variation> in_each_choice(Aim aim) const;
  // Whether the argument is one Scalar or float. A user's own values for it are the op's contract.
  bool may_take_any_number(size_t position) const;
  // A `float` is as a rule a scale or a width, which is positive.
  bool may_be_negative(size_t position) const { return holds_scalar(op.arguments()[position]); }
  bool has_users_kernel() const;
  bool accepts(c10::ScalarType dtype) const { return std::ranges::count(dtypes, dtype) > 0; }
  Variation with_dtype(c10::ScalarType dtype) const;
  std::vector<c10::ScalarType> candidate_dtypes() const;

 private:
  Visit check_;
  Measure measure_;
};

#define SWEEP_NAMED(name) void sweep_##name(Sweep& sweep);
#include "engine/sweeps/sweeps.def"
#undef SWEEP_NAMED

}  // namespace optest
