#include "engine/cases/shrink.h"

#include <gtest/gtest.h>

#include "plans.h"

namespace optest {
namespace {

using Shape = std::vector<int64_t>;

struct Shrinking : testing::Test {
  Variation shrunk(Variation failing, std::function<bool(const Variation&)> fails) const {
    shrink(failing, stated, std::nullopt,
           [&](const Variation& simpler) { return fails(simpler) && (failing = simpler, true); });
    return failing;
  }
  const Shape& shape(const Variation& variation) const {
    return variation.lengths_of(spec.cases[0].symbols[0]);
  }

  const Op spec = addition();
  const Variation stated{&spec.cases[0], c10::kFloat};
  const Variation elaborate{.stated_case = stated.stated_case,
                            .dtype = c10::kHalf,
                            .layout = Layout::gaps,
                            .fill = Fill::big,
                            .size = Size::huge,
                            .lengths = {{"S", {131, 251}}},
                            .picks = {{{"alpha", 0}, 1}}};
};

TEST_F(Shrinking, KeepsOnlyWhatTheFaultNeeds) {
  const auto least =
      shrunk(elaborate, [](auto& variation) { return variation.layout == Layout::gaps; });
  Traits expected = traits_of(stated);
  expected[Trait::layout] = {"gaps"};
  EXPECT_EQ(traits_of(least), expected);
  EXPECT_EQ(shape(least), Shape{2});
}

TEST_F(Shrinking, EndsWithinTwiceAThreshold) {
  for (int64_t threshold = 5; threshold <= 251; threshold += 41) {
    const auto least =
        shape(shrunk(elaborate, [&](auto& its) { return shape(its).back() >= threshold; }));
    ASSERT_EQ(least.size(), 1u);
    EXPECT_TRUE(least[0] >= threshold && least[0] < 2 * threshold) << threshold;
  }
}

TEST_F(Shrinking, KeepsAMultipleOfTheStatedLength) {
  Variation failing = stated;
  failing.size = Size::long_;
  failing.lengths["S"] = {3, 4 * 513};
  EXPECT_EQ(shape(shrunk(failing, [&](auto& its) { return shape(its).back() > 60; })), Shape{68});
}

}  // namespace
}  // namespace optest
