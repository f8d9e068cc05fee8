// What an op's definition in NumPy gives. See docs/definitions.md, and Note [Twins].
#pragma once

#include "engine/cases/subject.h"

namespace optest {

// codegen/definitions/arrays.py has the same.
enum class Strictness { close, correctly_rounded, with_zero_signs };

// Why the definition takes these arguments for invalid, if it does.
std::optional<std::string> objection_to(const Values& arguments, const Subject& subject);

bool has_definition(const Op& spec, const Operator& op);

class Defined {
 public:
  // Throws where the definition says nothing, with an error that lack_in() knows.
  Defined(const Subject& subject, const Values& arguments);

  Strictness strictness() const { return strictness_; }
  // Its flat results, in which whatever it leaves free is as in `actual`.
  Values results_beside(const Values& actual) const;

 private:
  Values results_;  // None, or missing at the end, if one is free as a whole
  Values free_;     // for each, a mask or None
  Strictness strictness_;
};

}  // namespace optest
