#include "engine/testing/limits.h"

#include <sys/time.h>

#include <cmath>

#include "engine/libtorch/guarded_allocator.h"
#include "engine/testing/test_op.h"

namespace optest {
namespace {

constexpr size_t kLargestBlockAtExtremes = size_t{512} << 20;
constexpr double kSecondsNearTheLimit = 1;

// 0 for no limit.
int cpu_milliseconds_for(Aim aim, bool may_be_slow) {
  switch (aim) {
    case Aim::misuse:
      return 200;  // any integer may be a count
    case Aim::thresholds:
    case Aim::long_sums:
    case Aim::matrices:
    case Aim::far:
      return may_be_slow ? 4000 : 0;
    default:
      return 0;
  }
}

void end_worker_after(int milliseconds) {
  const itimerval timer{{}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

void Pace::note_finished(const Variation& variation) {
  seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  last_ = variation;
}

bool Pace::may_be_slow(const Variation& variation) const {
  if (!last_ || last_->stated_case != variation.stated_case) return true;
  double growth = 1;
  for (const auto& symbol : variation.stated_case->symbols) {
    const auto &now = variation.lengths_of(symbol), &before = last_->lengths_of(symbol);
    for (size_t dim = 0; dim < now.size(); ++dim) {
      const int64_t was = dim < before.size() ? std::max<int64_t>(before[dim], 1) : 1;
      growth *= std::max(1.0, 1.0 * now[dim] / was);
    }
  }
  return seconds_ * std::pow(growth, 3) > kSecondsNearTheLimit;
}

Limits::Limits(Aim aim, bool may_be_slow)
    : limits_blocks_(aim != Aim::ordinary && aim != Aim::vast),
      milliseconds_(cpu_milliseconds_for(aim, may_be_slow)) {
  if (limits_blocks_) limit_blocks_to(kLargestBlockAtExtremes);
  // An op's own copies must not get its worker killed, which would look like a crash.
  if (aim == Aim::vast) limit_all_blocks_to(kBytesIfVast);
  if (milliseconds_ > 0) end_worker_after(milliseconds_);
}

Limits::~Limits() {
  if (limits_blocks_) limit_blocks_to(kLargestBlock);
  limit_all_blocks_to(SIZE_MAX);
  if (milliseconds_ > 0) end_worker_after(0);
}

}  // namespace optest
