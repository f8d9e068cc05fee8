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

Variation twisted(Variation variation, Twist twist, int64_t level) {
  variation.twist = twist;
  variation.level = level;
  return variation;
}

// Such lengths broadcast, and so let a wrong rank past the checks of shapes.
Variation at_length_one(Variation variation) {
  variation.size = Size::one;
  variation.set_all_lengths(1);
  return variation;
}

bool has_several_shapes(const Sweep& sweep) {
  return sweep.tensors.size() > 1 && !sweep.spec.broadcasts;
}

void visit_bad_tensors(const Sweep& sweep, const Variation& variation, const at::Tensor& stated) {
  for (int level = 0; level < kBadRanks; ++level)
    sweep.visit(twisted(variation, Twist::bad_rank, level));
  for (int level = 0; level < kBadRanks && has_several_shapes(sweep); ++level)
    sweep.visit(twisted(at_length_one(variation), Twist::bad_rank, level));
  for (int level = 0; level < stated.dim() * kBadSizes; ++level) {
    Variation resized = twisted(variation, Twist::bad_size, level);
    sweep.visit(resized);
    // float32 often has a path of its own, with checks of its own.
    resized.dtype = c10::kDouble;
    if (level % kBadSizes == length_zero && has_several_shapes(sweep) &&
        sweep.accepts(c10::kDouble))
      sweep.visit(resized);
  }
  const auto dtype = stated.scalar_type();
  if (dtype != c10::kLong && dtype != c10::kInt) return;
  for (const int64_t index : bad_indices(sweep.inputs.arguments, dtype))
    sweep.visit(twisted(variation, Twist::bad_index, index));
  if (stated.dim() == 1) sweep.visit_small_and_large(twisted(variation, Twist::out_of_order, 0));
}

// Kernels return early for no elements, and often before they have checked their arguments.
void visit_wrong_dim_of_empty(const Sweep& sweep, Variation variation) {
  static const Words kNames = {"dim", "dims", "dim0", "dim1", "dim2", "axis"};
  if (sweep.spec.is_custom() || !kNames.has(sweep.op.arguments()[variation.twisted].name())) return;
  variation.twist = Twist::wrong_dim;
  variation.set_all_lengths(0);
  if (!variation.lengths.empty()) variation.size = Size::empty;
  sweep.visit(variation);
  for (const SizeSymbol& symbol : variation.stated_case->symbols) {
    if (symbol.is_shape && symbol.allows({0})) variation.lengths[symbol.name] = {0};
  }
  sweep.visit(variation);
}

}  // namespace

void sweep_misuses(Sweep& sweep) {
  if (!sweep.runs(Check::misuse) || !test_device().is_cpu()) return;
  Variation variation = sweep.stated;
  variation.aim = Aim::misuse;
  sweep.visit_small_and_large(variation);
  const Values& arguments = sweep.inputs.arguments;
  int64_t rank = 0;
  for (variation.twisted = 0; variation.twisted < arguments.size(); ++variation.twisted) {
    const IValue& argument = arguments[variation.twisted];
    if (argument.isList() ||
        (argument.isInt() && holds_integers(sweep.op.arguments()[variation.twisted]))) {
      for (int level = 0; level < kBadIntegerLevels; ++level)
        sweep.visit(twisted(variation, Twist::bad_integer, level));
    }
    visit_wrong_dim_of_empty(sweep, variation);
    const auto tensors = tensors_in(argument);
    if (tensors.empty() || !std::ranges::all_of(tensors, is_dense)) continue;
    visit_bad_tensors(sweep, variation, tensors[0]);
    rank = std::max(rank, tensors[0].dim());
  }
  // A length that no symbol names, such as the number of heads, is otherwise never 0 in all.
  variation.twisted = 0;
  for (int64_t dim = 0; dim < rank && has_several_shapes(sweep); ++dim)
    sweep.visit(twisted(variation, Twist::all_empty, dim));
}

}  // namespace optest
