#include "engine/excuses/known_failures.h"

#include <gtest/gtest.h>

#include "plans.h"

namespace optest {
namespace {

Traits failure_in(Words dtypes, const char* of_kernel = "stock", const char* with_layout = "gaps") {
  return {{Trait::check, {"out"}},
          {Trait::dtype, dtypes},
          {Trait::layout, {with_layout}},
          {Trait::kernel, {of_kernel}},
          {Trait::symptom, {"values"}}};
}

struct Excuses : testing::Test {
  const Op spec = addition(R"(
      "known_failures": [
          {"when": {"check": "out", "dtype": "float16 bfloat16"}, "source": "a:1", "built_in": true},
          {"when": {"layout": "offset"}, "message": "is nan", "source": "b:2"}],
      "tolerances": [{"when": {"dtype": "float16", "layout": "gaps"}, "rtol": 0.5}, {"rtol": 0.1}],)");
  KnownFailures known{spec, Settings()};
};

TEST_F(Excuses, EveryConditionMustHoldWithAnyOfItsWords) {
  EXPECT_TRUE(known.excuse_for(failure_in({"bfloat16"}), ""));
  EXPECT_TRUE(known.excuse_for(failure_in({"float32", "float16"}), ""));
  EXPECT_FALSE(known.excuse_for(failure_in({"float32"}), ""));
  EXPECT_TRUE(known.excuse_for(failure_in({"float32"}, "loaded", "offset"), "[0] is nan"));
  EXPECT_FALSE(known.excuse_for(failure_in({"float32"}, "loaded", "offset"), "[0] is 3"));
}

TEST_F(Excuses, ABuiltInEntryIsForPyTorchsKernelsAlone) {
  for (const auto& name : words_of(Kernel())) {
    EXPECT_EQ(known.excuse_for(failure_in({"float16"}, name.c_str()), "") != nullptr,
              name == "stock" || name == "fallback");
  }
}

TEST_F(Excuses, AnEntryIsStaleOnceItsCasesHaveRunAndNotFailed) {
  const auto stale = [&] {
    OpResult result;
    known.note_stale(result);
    return result.stale;
  };
  EXPECT_TRUE(stale().empty());
  EXPECT_FALSE(known.skip_of(failure_in({"float16"})));
  EXPECT_EQ(stale(), std::vector<std::string>{"a:1"});
  known.confirm(spec.known_failures[0], /*fatal=*/true);
  EXPECT_TRUE(stale().empty());
  EXPECT_TRUE(known.skip_of(failure_in({"float16"})));  // a crash is not repeated
}

TEST_F(Excuses, TheMoreSpecificToleranceWins) {
  EXPECT_EQ(stated_tolerance(spec, failure_in({"float16"})).rtol, 0.5);
  EXPECT_EQ(stated_tolerance(spec, failure_in({"float32"})).rtol, 0.1);
}

TEST(SameFault, AddsItsDtypeButNeedsTheOtherTraits) {
  const Traits stated = failure_in({"float32"}, "stock", "contiguous");
  Traits first = failure_in({"float16"});
  EXPECT_TRUE(absorb_same_fault(first, failure_in({"bfloat16"}), stated));
  EXPECT_EQ(first[Trait::dtype], Words({"bfloat16", "float16"}));
  EXPECT_FALSE(absorb_same_fault(first, failure_in({"float32"}), stated));
  EXPECT_FALSE(absorb_same_fault(first, failure_in({"float16"}, "stock", "offset"), stated));
}

TEST(SameFault, IsNotOneThatNeedsMixedDtypes) {
  Traits stated = failure_in({"float32"}), first = failure_in({"bool"}),
         mixed = failure_in({"float32", "float64"});
  stated[Trait::mixed] = first[Trait::mixed] = {"false"};
  mixed[Trait::mixed] = {"true"};
  EXPECT_FALSE(absorb_same_fault(first, mixed, stated));
}

}  // namespace
}  // namespace optest
