// Parses the test-value language, which the generator has already validated.
#pragma once

#include "harness/runtime/values.h"

namespace optest {

struct Expr {
  enum class Kind {
    literal,
    name,
    list,
    starred,
    call,
    attribute,
    index,
    slice,
    binary,
    conditional
  };

  Kind kind = Kind::literal;
  std::string text = {};  // a name, function, attribute or operator
  std::vector<Expr> parts = {};
  IValue value = {};
  std::string keyword = {};  // of a call's argument
  size_t position = 0;       // tells one call in a text from another

  bool calls(std::string_view function) const { return kind == Kind::call && text == function; }
};

struct Binding {
  std::string name;
  std::optional<Expr> value;  // a parameter may have none
};

Expr parse_expression(std::string_view text);
// "a = 1; b = a" and "a, b = 2" alike.
std::vector<Binding> parse_bindings(std::string_view text);

}  // namespace optest
