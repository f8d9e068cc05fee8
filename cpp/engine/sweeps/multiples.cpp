// For kernels that refuse odd inputs: each variation differs in one thing from one that they take.
#include "engine/sweeps/ladder.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr int64_t kLongestMultiple = 8192;
constexpr int64_t kLongestMultipleIfNotHuge = 64;

std::vector<Variation> in_each_dtype_and_choice(Sweep& sweep, const Variation& base) {
  std::vector<Variation> variations;
  for (const auto dtype : sweep.dtypes) {
    if (dtype != base.dtype) variations.emplace_back(base).dtype = dtype;
  }
  for (const auto& pick : sweep.picks) variations.emplace_back(base).picks = {pick};
  return variations;
}

void pad(Sweep& sweep, const Variation& base) {
  if (!sweep.wants("layouts")) return;
  sweep.visit_each_and_all(base, Layout::padded);
  if (base.size == Size::long_) return;
  for (const auto layout : {Layout::padded_first, Layout::padded_rows, Layout::permuted}) {
    sweep.visit_each_and_all(base, layout);
  }
  if (sweep.tensors.size() < 3 || !base.lengths.empty()) return;
  // A kernel may want equal strides of its inputs, and a contiguous result.
  Variation variation = base;
  variation.all_but_that = true;
  for (const size_t position : sweep.tensors) {
    variation.laid_out = position;
    for (const auto layout : {Layout::padded, Layout::padded_first}) {
      variation.layout = layout;
      sweep.visit(variation);
    }
  }
}

void fill(Sweep& sweep, Variation variation) {
  if (!sweep.wants("values") || !sweep.inputs.takes_any_value()) return;
  for (const auto dtype : sweep.dtypes) {
    for (const auto fill : {Fill::tiny, Fill::shifted, Fill::big, Fill::ties, Fill::nonfinite,
                            Fill::shifted_down, Fill::zeros, Fill::masked}) {
      const bool for_all_floats = fill == Fill::tiny || fill == Fill::shifted;
      const bool for_any_dtype = fill == Fill::big || fill == Fill::ties || fill == Fill::nonfinite;
      // In 16 bits a shift is small, and so lands where activations rightly cancel, as 1 + tanh(x).
      const auto its = fill == Fill::shifted_down ? c10::kFloat : sweep.stated.dtype;
      if (!for_all_floats && dtype != its) continue;
      if (!for_any_dtype && !c10::isFloatingType(dtype)) continue;
      variation.dtype = dtype;
      variation.fill = fill;
      sweep.visit(variation);
    }
  }
}

// Kernels have code of their own for small counts and for usual widths, as in `switch (top_k)`.
void visit_special_lengths(Sweep& sweep) {
  for (const auto& symbol : sweep.stated.stated_case->symbols) {
    for (const int64_t length : {2, 3, 4, 5, 6, 7, 8, 16, 32, 64, 128, 256}) {
      auto lengths = symbol.small;
      if (lengths.empty() || (length > kLongestMultipleIfNotHuge && !sweep.wants("huge"))) continue;
      lengths.back() = length;
      Variation variation = sweep.stated;
      variation.size = Size::multiple;
      variation.lengths[symbol.name] = lengths;
      if (symbol.allows(lengths)) sweep.visit(variation);
    }
  }
}

// Each dtype and choice may clamp, square or add an epsilon in its own way.
void fill_with_extremes(Sweep& sweep, const Variation& base) {
  if (!sweep.wants("values") || !sweep.inputs.takes_any_value()) return;
  auto variations = in_each_dtype_and_choice(sweep, base);
  variations.push_back(base);
  for (Variation& variation : variations) {
    for (const auto fill : {Fill::tiny, Fill::big, Fill::outliers}) {
      variation.fill = fill;
      if (c10::isFloatingType(variation.dtype)) sweep.visit(variation);
    }
  }
}

// A sum over any dimension may stall in a narrow accumulator.
void visit_in_reduced_dtypes(Sweep& sweep, Variation variation) {
  if (sweep.wants("values")) variation.fill = Fill::shifted;
  for (const auto dtype : {c10::kHalf, c10::kBFloat16}) {
    variation.dtype = dtype;
    if (sweep.accepts(dtype)) sweep.visit(variation);
  }
}

}  // namespace

void sweep_multiples(Sweep& sweep) {
  // Such kernels tend to refuse the odd sizes and layouts that are enough for stock libtorch.
  if (!sweep.has_users_kernel()) return;
  Variation large = sweep.stated;
  large.size = Size::large;
  std::vector<Variation> bases = {sweep.stated, large};
  if (sweep.wants("sizes")) {
    for (const auto& edge : edge_sizes_at_stated_width(sweep.stated)) {
      if (sweep.visit(edge) && edge.size == Size::rank) pad(sweep, edge);
    }
    visit_special_lengths(sweep);
    const auto [modest, long_rows, longest] = visit_multiples(
        sweep.stated, sweep, sweep.wants("huge") ? kLongestMultiple : kLongestMultipleIfNotHuge);
    for (const auto& variation : longest) visit_in_reduced_dtypes(sweep, variation);
    bases.insert(bases.end(), modest.begin(), modest.end());
    bases.insert(bases.end(), long_rows.begin(), long_rows.end());
  }
  for (const auto& base : bases) {
    for (const auto& variation : in_each_dtype_and_choice(sweep, base)) sweep.visit(variation);
    pad(sweep, base);
    fill(sweep, base);
  }
  fill_with_extremes(sweep, large);
  // Each dtype and choice may have a loop of its own, with its own use of the strides.
  for (const auto& variation : in_each_dtype_and_choice(sweep, large)) {
    if (sweep.wants("layouts")) sweep.visit_each_and_all(variation, Layout::padded);
  }
}

}  // namespace optest
