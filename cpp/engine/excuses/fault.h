// One fault of an op that nothing excuses, over all the inputs that show it.
#pragma once

#include <set>

#include "engine/excuses/traits.h"

namespace optest {

// An error or a crash without what varies from call to call or op to op. Nothing for a wrong
// result.
std::string gist_of(const Mismatch& mismatch, const std::string& op);

// Whether other random values show the fault too: on the smallest input that does, or, given a
// trait, on that input without the trait. It tries up to `draws` until the answer is `until`.
using Redraw = c10::function_ref<bool(std::optional<Trait> without, int draws, bool until)>;

class Fault {
 public:
  // `shrunk` are the traits of the smallest input that fails, and `stated` those of its stated
  // case.
  Fault(Traits shrunk, const Traits& stated, std::string gist);

  // Finds out whether it shows only by chance, and then which traits it does not need after all.
  void try_other_draws(Redraw fails);
  // Takes in a later failure if that is the same fault.
  bool absorb(const Traits& traits, const Traits& stated, const std::string& gist);
  // Whether it is a crash, and a probe with these traits would only cost another worker.
  bool would_crash_again(Traits traits, const Traits& stated) const;
  // Gives it its traits, cause and scope. `saw_all` says that no case was left out.
  void describe(Failure& failure, bool saw_all) const;

 private:
  bool is(Trait trait, const std::string& word) const { return traits_.at(trait).has(word); }
  std::string cause() const;
  Traits scope(bool saw_all) const;

  Traits traits_;
  std::set<Trait> needed_;  // of the traits of inputs
  std::string gist_;
  Words dtypes_seen_, layouts_seen_;
  bool by_chance_ = false;
};

}  // namespace optest
