#include "engine/comparison/uniformity.h"

#include <array>
#include <cmath>
#include <random>

#include "engine/comparison/formats.h"

namespace optest {

std::pair<at::Tensor, at::Tensor> cells_of(const at::Tensor& draws) {
  const at::Tensor wide = draws.to(c10::kDouble);
  if (!draws.is_floating_point()) return {wide.sub(0.5), wide.add(0.5)};
  const auto towards = [&](double end) {
    const at::Tensor next = draws.nextafter(draws.new_full({}, end));
    return draws.scalar_type() == c10::kDouble ? next : wide.add(next).div_(2);
  };
  const double largest = largest_of(draws.scalar_type());  // an infinity stands for all beyond it
  return {towards(-INFINITY).clamp_max_(largest), towards(INFINITY).clamp_min_(-largest)};
}

at::Tensor ranks_from(const at::Tensor& below, const at::Tensor& up_to) {
  const at::Tensor lows = below.to(c10::kDouble).contiguous(),
                   highs = up_to.to(c10::kDouble).contiguous();
  TORCH_CHECK(lows.is_same_size(highs), "the items of `distribution` differ in shape");
  at::Tensor ranks = lows.new_empty({lows.numel()});
  const double *low = lows.const_data_ptr<double>(), *high = highs.const_data_ptr<double>();
  double* rank = ranks.mutable_data_ptr<double>();
  std::mt19937_64 random;
  for (int64_t i = 0, count = ranks.numel(); i < count; ++i) {
    const bool is_outside = (low[i] >= 1 && high[i] > 1) || (high[i] <= 0 && low[i] < 0);
    const double part = random() * 0x1p-64;
    rank[i] = is_outside
                  ? NAN
                  : std::lerp(std::clamp(low[i], 0.0, 1.0), std::clamp(high[i], 0.0, 1.0), part);
  }
  return ranks;
}

Skew skew_of(const at::Tensor& ranks) {
  constexpr int kBins = 128;
  std::array<int64_t, kBins + 1> counts = {};
  const double* rank = ranks.const_data_ptr<double>();
  for (int64_t i = 0, count = ranks.numel(); i < count; ++i) ++counts[int(rank[i] * kBins)];
  Skew worst{0, 0};
  int64_t below = 0;
  for (int bin = 0; bin + 1 < kBins; ++bin) {
    below += counts[bin];
    const Skew skew{(bin + 1.0) / kBins, 1.0 * below / ranks.numel()};
    if (skew.size() > worst.size()) worst = skew;
  }
  return worst;
}

double skew_by_chance(int64_t count) { return std::sqrt(std::log(2e12) / (2 * count)); }

}  // namespace optest
