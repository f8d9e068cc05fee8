// A stated case, parsed.
#pragma once

#include "harness/language/syntax.h"
#include "harness/op_test.h"

namespace optest {

// A length, or with `is_shape` a whole list of them.
struct SizeSymbol {
  std::string name;
  bool is_shape = false;
  std::vector<int64_t> small = {};
  std::vector<int64_t> large = {};
  int64_t min = 0;
  int64_t max = std::numeric_limits<int64_t>::max();
  size_t min_rank = 0;

  bool allows(const std::vector<int64_t>& lengths) const;
};

struct Program {
  explicit Program(const Case& stated);

  const Case& stated;
  std::vector<SizeSymbol> symbols;
  std::vector<Binding> bindings;

  bool traced() const { return stated.source != nullptr; }
};

// The dtypes to try for an op's stated cases, in order.
std::vector<const char*> stated_dtypes(const Op& spec);

}  // namespace optest
