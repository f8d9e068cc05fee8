#include "harness/judge/spread.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/view_as_real.h>

#include <cmath>

namespace optest {
namespace {

constexpr int kSpreadSamples = 8;

// The first two samples move everything up and everything down, and the others at random.
at::Tensor nudged(const at::Tensor& tensor, double epsilon, int sample, at::Generator& generator) {
  if (!is_dense(tensor) || !is_inexact(tensor.scalar_type()) || is_wrapped_number(tensor)) {
    return tensor;
  }
  const auto wide = widened(tensor).clone();
  const auto parts = wide.is_complex() ? at::view_as_real(wide) : wide;
  const auto up =
      at::randint(sample == 0, sample == 1 ? 1 : 2, parts.sizes(), generator, c10::kDouble);
  const double step = std::max(epsilon, epsilon_of(tensor.scalar_type()));
  parts.mul_(up.mul(2).sub(1).mul(step).mul(parts.mul(2).frac().ne(0)).add(1));
  return wide.to(tensor.scalar_type());
}

}  // namespace

std::vector<at::Tensor> measure_spread(const Values& arguments, const Values& expected,
                                       double epsilon,
                                       c10::function_ref<Values(const Values&)> evaluate) {
  std::vector<at::Tensor> spread(expected.size());
  auto generator = at::detail::createCPUGenerator(0);
  for (int sample = 0; sample < kSpreadSamples; ++sample) {
    Values moved;
    try {
      moved = evaluate(map_tensors(arguments, [&](const at::Tensor& tensor) {
        return nudged(tensor, epsilon, sample, generator);
      }));
    } catch (const std::exception&) {
      continue;  // the nudge left the op's domain
    }
    if (Comparison{}.structure(moved, expected)) continue;
    for (size_t i = 0; i < expected.size(); ++i) {
      const auto before = widened(expected[i]), after = widened(moved[i]);
      if (!before.defined()) continue;
      const auto steady = before.eq(after).logical_or(before.isnan().logical_and(after.isnan()));
      const auto distance =
          after.sub(before).abs().nan_to_num(INFINITY, INFINITY).masked_fill(steady, 0);
      spread[i] = (spread[i].defined() ? spread[i].maximum(distance) : distance).contiguous();
    }
  }
  return spread;
}

}  // namespace optest
