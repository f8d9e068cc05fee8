// Spells values and calls in Python, for the scripts that reproduce failures.
#pragma once

#include "engine/libtorch/operator.h"

namespace optest {

// Remembers the call that made each tensor, so that a script can make a large one the same way.
// Small dense tensors are spelt out instead.
class Recipes {
 public:
  // Tensors in `value` came from the Python expression `text`.
  void note(const IValue& value, const std::string& text);
  // The same, but they and all that is noted later are never spelt out, as they may depend on it.
  void name(const IValue& value, const std::string& text);

  std::string spell(const IValue& value) const;
  std::string spell(const IValue& value, const c10::Argument& argument) const;

 private:
  struct Recipe {
    at::Tensor keep_alive;
    std::string text;
    bool named;
  };

  std::string spell_tensor(const at::Tensor& tensor) const;

  std::unordered_map<const c10::TensorImpl*, Recipe> recipes_;
  bool naming_ = false;
};

std::string python_string(std::string_view text);
std::string python_number(const c10::Scalar& number, c10::ScalarType precision = c10::kDouble);
// Wraps the text of a contiguous tensor of the same values so that it gets this tensor's layout.
std::string python_layout(std::string text, const at::Tensor& tensor);
std::string python_op(const Operator& op);
// Arguments with no text are left to their defaults.
std::string python_call(const Operator& op, const std::vector<std::string>& arguments);
// The list of what a call of the op returns.
std::string python_returns(const Operator& op, const std::string& call);

}  // namespace optest
