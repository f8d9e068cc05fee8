// Changes one argument of a case that has been evaluated.
#pragma once

#include "engine/cases/variation.h"

namespace optest {

// Throws where the twist does not apply to it.
IValue twisted_argument(const Variation& variation, const Aten& aten, const IValue& argument);

// The levels of some twists.
constexpr double kExtremeReals[] = {0.75, 100, -100, 0x1p-13, 0x1p17, 0x1p100, 0x1p-100};
constexpr int64_t kExtremeIntegers[] = {-2, 300, -70000, (int64_t{1} << 53) + 3};
enum OddItem { nan_item, large_item, zero_item, kOddItems };
constexpr int64_t kBadIntegers[] = {-1, 0, -100, 100, int64_t{1} << 31, INT64_MAX, INT64_MIN};
// A level of `bad_index` is the index. One of `bad_integer` is an index of kBadIntegers, or the
// next one for a list that lacks an item, or the one after for an empty list.
constexpr int kBadIntegerLevels = std::size(kBadIntegers) + 2;
enum BadRank { one_fewer, one_more, one_more_behind, rank_zero, kBadRanks };
// A level of `bad_size` is the dimension times kBadSizes, plus one of these.
enum BadSize { shorter, longer, length_zero, kBadSizes };

// A level of `neighbour` says which step is taken, and by which of a list's last three items.
constexpr int64_t kNeighbourSteps[] = {-1, 1, -2, 2, -11, 11, 41};
constexpr int kNeighbourLevels = 3 * std::size(kNeighbourSteps);

}  // namespace optest
