#include "engine/snapshots/keepsakes.h"

#include "engine/comparison/bits.h"
#include "engine/snapshots/encoding.h"

namespace optest {
namespace {

// So that all of ATen's ops together stay under 200 MB.
constexpr size_t kMostBytesOfOp = 112 << 10;
constexpr size_t kMostCasesOfOp = 64;

enum Rank { small_stated, large_stated, first_of_dtype, any_other };

bool is_worth_storing(const Sample& sample) {
  const Variation& variation = sample.variation;
  return variation.aim == Aim::ordinary && !sample.subject.spec.random && !variation.is_invalid() &&
         can_encode(sample.inputs.arguments);
}

}  // namespace

void Keepsakes::offer(Sample& sample) try {
  if (!is_worth_storing(sample) || !can_encode(sample.actual().results)) return;
  // What differs between two calls would drift against itself.
  const Values& results = sample.actual().results;
  const Values again = sample.reference.is_subject() && !sample.rejection
                           ? sample.expected()
                           : sample.subject.call(sample.subject.op, sample.placed());
  if (same_bits(results, again)) keep(sample, &results);
} catch (const std::exception&) {
  // Nor is a case steady on which the op raises at the second call.
}

void Keepsakes::offer_refused(Sample& sample) {
  const Variation& variation = sample.variation;
  if (!is_worth_storing(sample) || dtypes_.contains(variation.dtype) || !variation.mixed.empty() ||
      !sample.reference.is_subject() || !sample.reference.device.is_cpu())
    return;
  try {
    sample.actual();
  } catch (const std::exception&) {
    keep(sample, nullptr);
  }
}

void Keepsakes::keep(const Sample& sample, const Values* results) {
  const Variation& variation = sample.variation;
  const bool is_first = dtypes_.insert(variation.dtype).second;
  Rank rank = is_first ? first_of_dtype : any_other;
  if (!variation.stated_case->traced() && !sample.stated) rank = small_stated;
  if (sample.stated && variation.draw == 1 && dtypes_.size() == 1) rank = large_stated;
  candidates_[{rank, sample.id}] = encode_case(sample, results);
  // Some of them will be too large for the room that is left.
  if (candidates_.size() > 4 * kMostCasesOfOp) candidates_.erase(std::prev(candidates_.end()));
}

std::string Keepsakes::encoded() const {
  std::string all;
  size_t count = 0;
  for (const auto& [rank, one] : candidates_) {
    if (count < kMostCasesOfOp && all.size() + one.size() <= kMostBytesOfOp) all += one, ++count;
  }
  return all;
}

}  // namespace optest
