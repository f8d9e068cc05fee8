#include "engine/comparison/bits.h"

#include "engine/comparison/formats.h"

namespace optest {
namespace {

constexpr double kMostUlps = 0x1p53;  // which any reader of JSON can hold

bool have_one_outline(const at::Tensor& a, const at::Tensor& b) {
  return a.dtype() == b.dtype() && a.sizes() == b.sizes();
}

}  // namespace

bool same_bits(const Values& first, const Values& second) {
  return std::ranges::equal(flatten(first), flatten(second), [](const IValue& a, const IValue& b) {
    if (!holds_numbers(a) || !holds_numbers(b))
      return holds_numbers(a) == holds_numbers(b) && (!a.isString() || a == b);
    const at::Tensor x = values_of(a), y = values_of(b);
    return have_one_outline(x, y) && same_bytes(x, y);
  });
}

int64_t ulps_between(const Values& first, const Values& second) {
  const Values a = flatten(first), b = flatten(second);
  double most = 0;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!holds_numbers(a[i]) || !holds_numbers(b[i])) continue;
    const at::Tensor x = values_of(a[i]), y = values_of(b[i]);
    if (!have_one_outline(x, y)) continue;
    const Elements these(x), those(y);
    for (int64_t at = 0; at < x.numel(); ++at) {
      if (!is_finite(these[at]) || !is_finite(those[at]) || these[at] == those[at]) continue;
      const double smaller = std::min(magnitude(these[at]), magnitude(those[at]));
      most = std::max(most, magnitude(these[at] - those[at]) / step_at(smaller, x.scalar_type()));
    }
  }
  return std::ceil(std::min(most, kMostUlps));
}

}  // namespace optest
