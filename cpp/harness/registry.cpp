#include "harness/registry.h"

namespace optest {
namespace {

template <class T>
void append(std::vector<T>& to, std::initializer_list<T> items) {
  to.insert(to.end(), items);
}

}  // namespace

Registry& registry() {
  static Registry instance;
  return instance;
}

Register::Register(std::initializer_list<const Op*> ops) { append(registry().ops, ops); }

Register::Register(std::initializer_list<Definition> definitions) {
  append(registry().definitions, definitions);
}

Register::Register(std::initializer_list<RawValue> values) {
  append(registry().raw_values, values);
}

Register::Register(std::initializer_list<KnownFailure> failures) {
  append(registry().known_failures, failures);
}

Register::Register(std::initializer_list<ToleranceOverride> tolerances) {
  append(registry().tolerances, tolerances);
}

Register::Register(std::initializer_list<SkippedRows> rows) {
  append(registry().skipped_rows, rows);
}

}  // namespace optest
