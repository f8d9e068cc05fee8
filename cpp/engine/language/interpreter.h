// Evaluates expressions of the test-value language. See docs/test-values.md.
#pragma once

#include <map>

#include "engine/language/bands.h"
#include "engine/language/draw.h"
#include "engine/plan/expression.h"

namespace optest {

using Scope = std::unordered_map<std::string, IValue>;

// One one_of() of a case.
struct Choice {
  std::string binding;
  size_t position;
  auto operator<=>(const Choice&) const = default;
};

class Interpreter {
 public:
  // What the sweeps vary. They may change between one binding and the next.
  c10::ScalarType dtype = c10::kFloat;
  c10::ScalarType index_dtype = c10::kLong;
  Fill fill = Fill::plain;
  std::optional<double> special;  // as in Variation
  double scale = 1;               // of an unbounded rand() that is in no band
  std::optional<Band> band;
  std::map<Choice, size_t> picks;

  // What the bindings were seen to do.
  std::map<Choice, size_t> choices;   // with the number of alternatives
  std::vector<std::string> typed;     // those that depend on `dtype`
  std::vector<at::Tensor> drawn;      // straight from rand() or randint()
  std::vector<at::Tensor> unbounded;  // those of them that may hold any value
  Words free;                         // the bindings that drew those
  bool seeded = false;

  Interpreter(Aten aten, uint64_t seed) : aten_(aten), seed_(seed) {}

  IValue evaluate_binding(const std::string& name, const Expr& expr, const Scope& scope);

 private:
  IValue evaluate(const Expr& expr, const Scope& scope);
  IValue evaluate_name(const std::string& name, const Scope& scope);
  IValue evaluate_call(const Expr& call, const Scope& scope);
  Values evaluate_items(const std::vector<Expr>& items, const Scope& scope);
  IValue call_definition(const Expr& call, const Values& positional, const Keywords& keywords);
  IValue call_builtin(const std::string& name, const Values& positional, const Keywords& keywords);
  IValue raw_value(const std::string& key);
  c10::ScalarType swept_dtype();
  uint64_t next_seed();

  Aten aten_;
  uint64_t seed_;
  std::string binding_;
  uint64_t draws_ = 0;  // within the binding
};

}  // namespace optest
