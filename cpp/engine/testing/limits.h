// What a step may take where its inputs are extreme or invalid, and so may ask for anything.
#pragma once

#include <chrono>

#include "engine/cases/variation.h"
#include "engine/comparison/compare.h"
#include "engine/testing/test_op.h"

namespace optest {

// Note [Slow or stuck]
// Some sweeps grow inputs until a right op may take minutes. Such a step is given up after a few
// CPU seconds, which is no failure. But that limit is set only where the last sample's time, grown
// with the cube of each length, could come near it. Any other step has the ordinary time limit, so
// an op that never returns at one size fails.
class Pace {
 public:
  // Its time is that since begin().
  void note_finished(const Variation& variation);
  void begin() { began_ = std::chrono::steady_clock::now(); }
  bool may_be_slow(const Variation& variation) const;

 private:
  std::chrono::steady_clock::time_point began_;
  std::optional<Variation> last_;
  double seconds_ = 0;
};

// While it lives, a large allocation is refused, and a step that may be slow ends the worker with
// kTooSlow after some CPU time.
class Limits {
 public:
  explicit Limits(Aim aim, bool may_be_slow = true);
  ~Limits();
  Limits(const Limits&) = delete;

 private:
  const bool limits_blocks_;
  const int milliseconds_;
};

inline bool is_too_slow(const Mismatch& fatal) { return fatal.message.starts_with(kTooSlow); }

}  // namespace optest
