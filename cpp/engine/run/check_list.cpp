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
    has_default_ |= name == "default";
    has_all_ |= name == "all";
    for (size_t i = 0; i < count; ++i) named_ |= (name == checks[i]) << i;
  }
  if (named_ == 0 && !has_default_ && !has_all_) throw SetupError("--checks names no check");
}

bool CheckList::has(Check check, bool is_custom) const {
  return names(check) || has_all_ || (has_default_ && runs_by_default(check, is_custom));
}

}  // namespace optest
