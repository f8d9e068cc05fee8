// Arguments that are invalid in one way each.
#include <set>

#include "engine/cases/twists.h"
#include "engine/libtorch/device.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

// An index is likely to be into one of the lengths at hand, so each is one just out of range.
std::set<int64_t> bad_indices(const Values& arguments, c10::ScalarType dtype) {
  std::set<int64_t> indices = {-1, -100, INT32_MAX, INT32_MIN};
  if (dtype == c10::kLong) indices.insert({INT64_MAX, INT64_MIN, int64_t{1} << 32});
  for (const auto& tensor : tensors_in(arguments)) {
    if (!is_dense(tensor)) continue;
    indices.insert(tensor.sizes().begin(), tensor.sizes().end());
    indices.insert(tensor.numel());
  }
  return indices;
}

}  // namespace

void sweep_misuses(Sweep& sweep) {
  if (!sweep.runs(Check::misuse) || !test_device().is_cpu()) return;
  Variation variation = sweep.stated;
  variation.aim = Aim::misuse;
  sweep.visit_small_and_large(variation);
  const auto visit = [&](Twist twist, int64_t level) {
    variation.twist = twist;
    variation.level = level;
    sweep.visit(variation);
  };
  // Such lengths broadcast, and so let a wrong rank past the checks of shapes.
  const auto visit_at_length_one = [&](int64_t level) {
    Variation shortest = variation;
    shortest.twist = Twist::bad_rank, shortest.level = level, shortest.size = Size::one;
    for (const SizeSymbol& symbol : variation.stated_case->symbols) {
      const std::vector<int64_t> ones(symbol.small.size(), 1);
      if (symbol.allows(ones)) shortest.lengths[symbol.name] = ones;
    }
    if (sweep.tensors.size() > 1 && !sweep.spec.broadcasts) sweep.visit(shortest);
  };
  const Values& arguments = sweep.inputs.arguments;
  for (variation.twisted = 0; variation.twisted < arguments.size(); ++variation.twisted) {
    const IValue& argument = arguments[variation.twisted];
    if (argument.isList() ||
        (argument.isInt() && holds_integers(sweep.op.arguments()[variation.twisted]))) {
      for (int level = 0; level < kBadIntegerLevels; ++level) visit(Twist::bad_integer, level);
    }
    const auto tensors = tensors_in(argument);
    if (tensors.empty() || !std::ranges::all_of(tensors, is_dense)) continue;
    for (int level = 0; level < kBadRanks; ++level) visit(Twist::bad_rank, level);
    for (int level = 0; level < kBadRanks; ++level) visit_at_length_one(level);
    for (int level = 0; level < tensors[0].dim() * kBadSizes; ++level)
      visit(Twist::bad_size, level);
    const auto dtype = tensors[0].scalar_type();
    if (dtype != c10::kLong && dtype != c10::kInt) continue;
    for (const int64_t index : bad_indices(arguments, dtype)) visit(Twist::bad_index, index);
  }
}

}  // namespace optest
