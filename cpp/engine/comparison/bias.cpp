#include "engine/comparison/bias.h"

namespace optest {
namespace {

constexpr size_t kFewestLevels = 14;  // more than the sweep of ties has
constexpr double kMostLevelsOff = 1.0 / 3;
constexpr int64_t kFewestClamped = 8;

}  // namespace

bool fills_four_bits(const at::Tensor& wide) { return wide.abs().ge(7).any().item<bool>(); }

void Bias::add(int64_t index, double expected, bool is_off) {
  Level& level = levels_[expected];
  ++level.count;
  level.off += is_off;
  if (is_off) level.example = index;
}

std::optional<int64_t> Bias::example() const {
  if (levels_.empty()) return std::nullopt;
  // Clamped values are nowhere near a boundary.
  for (const Level& end : {levels_.begin()->second, levels_.rbegin()->second}) {
    if (end.off >= kFewestClamped && 2 * end.off > end.count) return end.example;
  }
  double votes = 0;
  std::optional<int64_t> largest_off;
  for (const auto& [value, level] : levels_) {
    votes += static_cast<double>(level.off) / level.count;
    if (level.example) largest_off = level.example;
  }
  const bool drifts = levels_.size() >= kFewestLevels && votes > kMostLevelsOff * levels_.size();
  return drifts ? largest_off : std::nullopt;
}

}  // namespace optest
