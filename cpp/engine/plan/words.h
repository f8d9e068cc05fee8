// The enums of words.def and checks.def, and their names.
#pragma once

#include <map>

#include "engine/common/text.h"

namespace optest {

#define WORDS(Enum, ...)                                       \
  enum class Enum { __VA_ARGS__ };                             \
  inline const Words& words_of(Enum) {                         \
    static const Words words = split(#__VA_ARGS__, ',', " _"); \
    return words;                                              \
  }
#include "engine/plan/words.def"
#undef WORDS

// The last four have no probes: they are about the op's test as a whole.
enum class Check {
#define CHECK_NAMED(name) name,
#include "engine/checks/checks.def"
#undef CHECK_NAMED
  test_values,
  isolation,
  reach,
  foundations
};

inline const Words& words_of(Check) {
  static const Words words = {
#define CHECK_NAMED(name) #name,
#include "engine/checks/checks.def"
#undef CHECK_NAMED
      "test_values", "isolation", "reach", "foundations"};
  return words;
}

// Those that --checks can name.
inline std::vector<Check> checks_with_probes() {
  std::vector<Check> checks;
  while (Check(checks.size()) < Check::test_values) checks.push_back(Check(checks.size()));
  return checks;
}

inline bool runs_by_default(Check check, bool is_custom) {
  return check < (is_custom ? Check::decomposition : Check::gradient);
}

template <class Enum>
concept Word = requires(Enum word) { words_of(word); };

const std::string& name_of(Word auto word) { return words_of(word)[static_cast<size_t>(word)]; }

// Of a failure, a trait has several words where dtypes are mixed. Of an entry, any of them will do.
using Traits = std::map<Trait, Words>;

// Conditions on traits that are not there yet, such as the symptom before a run, are passed over.
inline bool satisfies(const Traits& traits, const Traits& conditions) {
  return std::ranges::all_of(conditions, [&](const auto& condition) {
    const auto found = traits.find(condition.first);
    return found == traits.end() ||
           std::ranges::find_first_of(found->second, condition.second) != found->second.end();
  });
}

}  // namespace optest
