#include "engine/testing/test_op.h"

namespace optest {

CheckList::CheckList(std::string text) : text_(std::move(text)) {
  const Words& checks = words_of(Check());
  const size_t count = static_cast<size_t>(Check::test_values);
  Words valid(checks.begin(), checks.begin() + count);
  valid.insert(valid.end(), {"default", "all"});
  for (const std::string& name : split(text_, ',')) {
    if (!valid.has(name))
      throw SetupError("unknown check '" + name + "'" + nearest_hint(name, valid));
    for (size_t i = 0; i < count; ++i) {
      const bool by_default = name == "default" && runs_by_default(static_cast<Check>(i));
      if (name == checks[i] || name == "all" || by_default) bits_ |= 1 << i;
    }
  }
  if (bits_ == 0) throw SetupError("--checks names no check");
}

}  // namespace optest
