// Writes the standalone Python script that reproduces a failure.
#pragma once

#include "engine/cases/sample.h"
#include "engine/comparison/widening.h"

namespace optest {

// A script has two parts. The first makes inputs and asks the reference, before any library that
// might replace a kernel is loaded. The second, written by the probe, calls what is compared.
// In both, `run(a)` calls the op on a list of arguments, and `reference(a)` the reference.
class Script {
 public:
  Script(const OpUnderTest& tested, const Mismatch& mismatch);

  // Defines `<name>()`, which makes the sample's arguments, and the results `<name>_expected`.
  void given(const std::string& name, const Sample& sample);
  void before_loading(const std::string& line) { first_ += line + "\n"; }
  void add(const std::string& line) { second_ += line + "\n"; }
  // Asserts that `actual` is `expected`, by default `<name>_expected`, as the sample would judge
  // it.
  void expect(const std::string& actual, const std::string& name = "args",
              const std::string& expected = "", bool dtypes = true);
  // The same of the op's results, against what the reference gives for widened arguments.
  void expect_as_widened(const Widened& wide);
  // The line that asserts the same of any two expressions.
  std::string checking(const std::string& actual, const std::string& expected,
                       bool dtypes = true) const;
  // Asserts that the list `a` still equals the sample's arguments, but for what `form` writes.
  void expect_unchanged(const Operator& form, const std::string& name = "args");
  void expect_aliasing(const std::string& results, const std::vector<bool>& aliasing);
  void add_seeding(const std::string& indent = "") { second_ += seeding(indent); }
  const Mismatch& mismatch() const { return mismatch_; }
  Symptom symptom() const { return mismatch_.symptom; }
  std::optional<int64_t> element() const { return mismatch_.element; }
  void expect_to_raise(const std::string& call);
  void load_our_kernels() { our_kernels_ = true; }

  // The text for fresh arguments on the device under test.
  std::string placed(const std::string& name = "args") const;
  // The text for the results of a sibling on the list `a`, writing to the list `out`.
  std::string results_of(const Operator& form) const { return subject_.python_results(form); }

  std::string text() const;

 private:
  std::string reference_definition() const;
  std::string seeding(const std::string& indent) const;

  const Subject& subject_;
  const Reference& reference_;
  const Criteria& criteria_;
  const Mismatch& mismatch_;
  std::string first_;
  std::string second_;
  bool our_kernels_ = false;
  bool parallel_ = false;
};

// The lines that load the user's libraries and modules.
std::string python_loads(const Settings& settings);
// Puts before the text the imports and the helpers that it mentions.
std::string whole_script(const std::string& own);

// Python for these arguments on the device under test, and for the sample's in a wider dtype.
std::string python_placed(const Subject& subject, const std::string& arguments);
std::string python_widened(const Widened& wide);

// The arguments by name, one a line, for a failure's message.
std::string describe_inputs(const Sample& sample);

}  // namespace optest
