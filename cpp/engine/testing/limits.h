// What a step may take where its inputs are extreme or invalid, and so may ask for anything.
#pragma once

#include <sys/time.h>

#include "engine/libtorch/guarded_allocator.h"
#include "engine/plan/words.h"

namespace optest {

// While it lives, a large allocation is refused. Where only the size of the job can make a step
// slow, the worker ends with kTooSlow after some CPU time, which is no failure.
class Limits {
 public:
  explicit Limits(Aim aim) : applies_(aim != Aim::ordinary && aim != Aim::vast) {
    if (!applies_) return;
    limit_blocks_to(size_t{512} << 20);
    if (aim == Aim::misuse) end_after(200);
    if (aim == Aim::thresholds || aim == Aim::long_sums || aim == Aim::matrices || aim == Aim::far)
      end_after(4000);
  }
  ~Limits() {
    if (applies_) limit_blocks_to(kLargestBlock);
    if (is_timed_) end_after(0);
  }
  Limits(const Limits&) = delete;

 private:
  void end_after(int milliseconds) {
    const itimerval timer{{}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    is_timed_ = setitimer(ITIMER_PROF, &timer, nullptr) == 0;
  }

  const bool applies_;
  bool is_timed_ = false;
};

}  // namespace optest
