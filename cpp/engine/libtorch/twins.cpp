#include "engine/libtorch/twins.h"

#include "engine/libtorch/errors.h"

namespace optest {

const Operator* twin_of(const Operator& op, const std::string& question) {
  static std::map<std::pair<const Operator*, std::string>, const Operator*> known;
  const auto [entry, is_new] = known.try_emplace({&op, question});
  if (!is_new) return entry->second;
  const std::string name = c10::toString(op.handle().operator_name());
  const IValue twin = Operator::get("optest::twin").call({question, name}).at(0);
  return entry->second = twin.isNone() ? nullptr : &Operator::get(twin.toStringRef());
}

std::optional<std::string> lack_in(const std::exception& error) {
  constexpr std::string_view kSign = "Lacking: ";
  const std::string text = brief(error);
  return text.starts_with(kSign) ? std::optional(text.substr(kSign.size())) : std::nullopt;
}

}  // namespace optest
