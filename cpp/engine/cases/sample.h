// One variation's inputs and the reference's answer, which all the checks share.
#pragma once

#include "engine/cases/op_under_test.h"
#include "engine/cases/stored_case.h"

namespace optest {

// One call of the op on fresh copies of the inputs.
struct Call {
  Values arguments;
  Values results;
};

class Differentiable;

class Sample {
 public:
  // Throws where the variation has no inputs.
  Sample(OpUnderTest& tested, Variation variation);
  // Its results stand for the reference's answer.
  Sample(OpUnderTest& tested, const StoredCase& stored);

  OpUnderTest& tested;
  Subject& subject = tested.subject;
  const Reference& reference = *tested.reference;
  const Criteria& criteria = tested.criteria;
  const Variation variation;
  const uint64_t id = variation.id();
  const Inputs inputs;
  const StoredCase* const stored = nullptr;
  Sample* stated = nullptr;  // the small stated sample that this one varies
  bool failed = false;       // in Static Runtime, so it is no use for warming a runtime up
  std::array<std::shared_ptr<StaticGraph>, 8> graphs;  // those of the subject's that it runs
  std::shared_ptr<Differentiable> differentiable;
  std::map<std::string, int> sparse_refusals;  // of a stated sample and its variations, by probe

  void ask_reference();
  Call answer;
  std::optional<std::string> rejection;  // the reference's message, if it raised
  bool unimplemented = false;            // it raised because it lacks the dtype or layout

  const Values& expected() const { return answer.results; }
  // Fresh copies of the arguments on the device under test.
  Values placed() const;
  // The op under test, called once.
  const Call& actual();
  // Its results, without that call where the reference is the very same code.
  const Values& results() { return reference.is_subject() ? expected() : actual().results; }
  bool has_actual() const { return actual_.has_value(); }
  void forget_actual() { actual_.reset(); }
  // The same variation with other random values, or this sample if there are none.
  Sample& twin();

  Difference compare(const Values& actual, Path path) const;
  // For results that are expected because of other arguments than the sample's own.
  Difference compare(const Values& actual, const Call& expected, Path path) const;
  // Whether arguments from placed() are as they were, apart from those that `form` may write.
  Difference unchanged(const Values& used, const Operator& form) const;
  // The op's `compare` list for these results, or else the results, flat.
  Values defining(const Values& arguments, const Values& results, Recipes* recipes = nullptr) const;
  // The items of one of the entry's lists.
  Values evaluate_over(const Expr& list, const Values& arguments, const Values& results,
                       Recipes* recipes = nullptr) const;

  // The reference's call on other arguments, if it accepts them.
  std::optional<Call> reference_on(const Values& arguments) const;

 private:
  Call call_reference(const Values& arguments) const;

  std::optional<Call> actual_;
  std::unique_ptr<Sample> twin_;
};

// Whether it tells nothing new of ATen's formulas, fake kernels and decompositions. These have no
// code of their own for each width, nor for each layout of each argument.
bool is_only_for_kernels(const Sample& sample);

// For each result, whether it shares memory with one of the arguments.
std::vector<bool> aliasing_of(const Call& call);

}  // namespace optest
