#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ops/rand.h>
#include <gtest/gtest.h>

#include <set>

#include "engine/sweeps/sweep.h"
#include "plans.h"

namespace optest {
namespace {

std::vector<Variation> swept(
    const Op& spec, bool (*is_valid)(const Variation&) = [](auto&) { return true; }) {
  const Operator& op = Operator::get(spec.name);
  const Variation stated{&spec.cases[0], c10::kFloat};
  const Inputs inputs = make_inputs(op, stated, /*seed=*/0);
  std::vector<Variation> seen;
  const auto visit = [&](const Variation& variation) {
    return is_valid(seen.emplace_back(variation));
  };
  const auto measure = [](const Variation&) { return std::optional<Extent>(); };
  Settings settings;
  settings.checks = CheckList("out");  // which leaves the ordinary sweeps
  Sweep(spec, settings, op, stated, inputs, visit, measure).run();
  return seen;
}

std::set<std::string> words_seen(const std::vector<Variation>& variations, Trait trait) {
  std::set<std::string> words;
  for (const auto& variation : variations) words.insert(traits_of(variation)[trait][0]);
  return words;
}

TEST(Sweeps, ReachEveryKindOfInput) {
  const Op spec = addition();
  const auto all = swept(spec);
  EXPECT_EQ(words_seen(all, Trait::dtype).size(), 12u);
  EXPECT_EQ(words_seen(all, Trait::layout).size(), size_t(LayoutTrait::traced));
  EXPECT_EQ(words_seen(all, Trait::arguments).size(), size_t(ArgumentsTrait::scalar));
  EXPECT_EQ(words_seen(all, Trait::choice), std::set<std::string>({"alpha", "none"}));
  EXPECT_EQ(
      words_seen(all, Trait::size),
      std::set<std::string>({"empty", "huge", "large", "one", "rank", "scalar", "small", "tail"}));
}

TEST(Sweeps, GiveACustomOpEveryKindOfValuesAndSmallCounts) {
  const Op spec = addition(R"("origin": "custom",)");
  const auto all = swept(spec);
  EXPECT_EQ(words_seen(all, Trait::values).size(), size_t(Fill::minute));
  for (const Fill fill : {Fill::tiny, Fill::big, Fill::outliers}) {
    EXPECT_TRUE(std::ranges::any_of(
        all, [&](auto& its) { return its.fill == fill && !its.picks.empty(); }));
  }
  for (int64_t width = 2; width <= 8; ++width) {
    EXPECT_TRUE(std::ranges::any_of(all, [&](auto& its) {
      return its.lengths_of(spec.cases[0].symbols[0]) == std::vector<int64_t>{3, width};
    }));
  }
}

TEST(Inputs, HaveWholeRowsOfZerosAndRunsOfMaskedScores) {
  const Draw draw{{}, make_int_list({4, 6}), c10::kFloat, 5};
  const auto zeros = draw.any(Fill::zeros).toTensor().eq(0);
  const auto masked = draw.any(Fill::masked).toTensor().isneginf();
  EXPECT_TRUE(zeros.narrow(0, 0, 2).all().item<bool>() && zeros.sum().item<int>() == 12);
  EXPECT_TRUE(masked.narrow(1, 0, 3).all().item<bool>() && masked.sum().item<int>() == 12);
  EXPECT_LT(draw.any(Fill::shifted_down).toTensor().max().item<float>(), -200);
}

TEST(Sweeps, TryARejectedDtypeOnce) {
  const Op spec = addition();
  const auto all = swept(spec, [](auto& variation) { return variation.dtype != c10::kLong; });
  EXPECT_EQ(std::ranges::count(all, c10::kLong, &Variation::dtype), 1);
}

TEST(Sweeps, AnExemptionLeavesOutTheSweepOrWhatItNames) {
  const Op whole = addition(R"("exempt": {"layouts": {}},)");
  EXPECT_EQ(words_seen(swept(whole), Trait::layout), std::set<std::string>({"contiguous"}));
  const Op narrow = addition(R"("exempt": {"layouts": {"when": {"layout": "gaps"}}},)");
  const auto layouts = words_seen(swept(narrow), Trait::layout);
  EXPECT_TRUE(layouts.contains("transposed") && !layouts.contains("gaps"));
}

TEST(Inputs, AreDrawnAsTheScriptDrawsThem) {
  for (const auto dtype : {c10::kDouble, c10::kFloat, c10::kHalf, c10::kBFloat16}) {
    const auto unit = at::rand({3, 67}, at::detail::createCPUGenerator(5), c10::kDouble);
    const auto drawn = Draw{{}, make_int_list({3, 67}), dtype, 5}.any(Fill::plain).toTensor();
    EXPECT_TRUE(drawn.equal(unit.mul(-6).add(3).to(dtype)));
  }
}

TEST(Sweeps, ALayoutKeepsTheValues) {
  const Op spec = addition();
  const Operator& op = Operator::get(spec.name);
  for (Variation variation : swept(spec)) {
    if (variation.layout == Layout::contiguous || variation.layout == Layout::expanded) continue;
    const auto strided = tensors_in(make_inputs(op, variation, 7).arguments);
    variation.layout = Layout::contiguous;
    const auto plain = tensors_in(make_inputs(op, variation, 7).arguments);
    EXPECT_TRUE(std::ranges::equal(strided, plain, &at::Tensor::equal));
  }
}

}  // namespace
}  // namespace optest
