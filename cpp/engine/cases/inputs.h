// Turns a variation into the op's arguments.
#pragma once

#include "engine/cases/variation.h"

namespace optest {

struct Inputs {
  Values arguments;  // on the CPU, in the schema's order; never handed to a kernel, only copies are
  Scope locals;
  std::map<Choice, size_t> choices;
  std::vector<std::string> typed;  // the bindings that take the swept dtype
  bool seeded = false;             // another draw would give other values
  Words free;                      // the bindings that may hold any value

  bool takes_any_value() const { return !free.empty(); }
  // Whether some dense tensor is not simply contiguous.
  bool is_strided() const;
};

// Equal for arguments that differ in their random values at most.
uint64_t outline_of(c10::ArrayRef<IValue> arguments);

// Throws where the variation has no such inputs, as with indices into an empty dimension.
Inputs make_inputs(const Operator& op, const Variation& variation, uint64_t seed,
                   Recipes* recipes = nullptr);

// The same values in contiguous tensors.
Values contiguous_copies(const Values& arguments);

}  // namespace optest
