// The data that the generated files registered.
#pragma once

#include <vector>

#include "harness/op_test.h"

namespace optest {

struct Registry {
  std::vector<const Op*> ops;
  std::vector<Definition> definitions;
  std::vector<RawValue> raw_values;
  std::vector<KnownFailure> known_failures;
  std::vector<ToleranceOverride> tolerances;
  std::vector<SkippedRows> skipped_rows;
};

Registry& registry();

}  // namespace optest
