#include "engine/derivatives/slopes.h"

#include <ATen/EmptyTensor.h>
#include <gtest/gtest.h>

#include "engine/derivatives/differentiable.h"

namespace optest {
namespace {

at::Tensor drawn(uint64_t seed) {
  return drawn_like({at::detail::empty_cpu({32}, c10::kDouble)}, seed, nullptr)[0];
}

Mapping of_one(std::function<at::Tensor(const at::Tensor&)> function) {
  return [=](const Tensors& inputs) { return Tensors{function(inputs[0])}; };
}

TEST(Slopes, LieWithinTheirErrorsOfTheDerivative) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const auto x = drawn(seed).mul(3), direction = drawn(seed + 100);
    // The second computes in float32, and so needs a longer step.
    for (const auto dtype : {c10::kDouble, c10::kFloat}) {
      const auto sine =
          of_one([&](const at::Tensor& x) { return x.to(dtype).sin().to(c10::kDouble); });
      const Slopes slopes = slopes_of(sine, {x}, {direction}).value();
      const Numbers truth = numbers_of({x.cos().mul(direction)});
      ASSERT_TRUE(slopes.are_all_smooth());
      for (size_t i = 0; i < truth.size(); ++i)
        ASSERT_NEAR(slopes.values[i], truth[i], dtype == c10::kDouble ? 1e-9 : 1e-4);
    }
  }
}

TEST(Slopes, AreSmoothEverywhereButAtKinksAndJumps) {
  const auto x = drawn(0).mul(3).round(), direction = drawn(1).sign();
  const Numbers points = numbers_of({x});
  for (const Mapping& function : {of_one(&at::Tensor::abs), of_one(&at::Tensor::sign)}) {
    const Slopes slopes = slopes_of(function, {x}, {direction}).value();
    for (size_t i = 0; i < points.size(); ++i) EXPECT_EQ(slopes.smooth[i], points[i] != 0);
  }
}

TEST(Slopes, OfAMedianOfTiesAreStraightButDoNotAddUp) {
  const auto median = of_one([](const at::Tensor& x) { return x.narrow(0, 0, 31).median(); });
  const Tensors ties = {drawn(0).mul(0)}, direction = {drawn(1)};
  Slopes slopes = slopes_of(median, ties, direction).value();
  EXPECT_TRUE(slopes.are_all_smooth());
  doubt_by_sums(slopes, median, ties, direction, {drawn(2)});
  EXPECT_FALSE(slopes.are_all_smooth());
}

}  // namespace
}  // namespace optest
