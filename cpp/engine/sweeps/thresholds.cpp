// Lengths at which kernels change their ways, and lengths at which a sum loses its way.
#include <cmath>

#include "engine/comparison/formats.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

constexpr int64_t kThresholds[] = {8, 16, 64, 256, 1024, 4096, 65536};
constexpr int64_t kWidestVector = 64;
constexpr int64_t kLeastLongThreshold = 1024;
constexpr double kMostElementsAtThresholds = 1.1 * (1 << 16);
constexpr int64_t kTermsOfALongSum = 1 << 24;
constexpr int64_t kMoreThanAHalfHolds = 70'000;

Variation with_length(Variation variation, const SizeSymbol& symbol, size_t dim, int64_t length) {
  auto lengths = variation.lengths_of(symbol);
  lengths[dim] = length;
  variation.lengths[symbol.name] = lengths;
  return variation;
}

Variation at_least_lengths(Variation variation, int64_t least) {
  for (const auto& symbol : variation.stated_case->symbols) {
    variation.lengths[symbol.name].assign(symbol.small.size(),
                                          std::max<int64_t>(symbol.min, least));
  }
  return variation;
}

// A sum of one sign stalls in a narrow accumulator.
void visit_in_16_bits(Sweep& sweep, Variation variation) {
  if (sweep.spec.broadcasts || !sweep.inputs.takes_any_value()) return;
  if (sweep.wants("values")) variation.fill = Fill::shifted;
  for (const auto dtype : {c10::kBFloat16, c10::kHalf}) {
    variation.dtype = dtype;
    if (sweep.accepts(dtype)) sweep.visit(variation);
  }
}

void visit_in_bfloat16_with_each_choice(Sweep& sweep, Variation variation, const SizeSymbol& symbol,
                                        size_t dim) {
  if (sweep.spec.broadcasts || !sweep.accepts(c10::kBFloat16) || !sweep.wants("values") ||
      !sweep.inputs.takes_any_value())
    return;
  variation.dtype = c10::kBFloat16;
  variation.fill = Fill::shifted;
  const double growth = variation.lengths_of(symbol)[dim] / 64.0;
  for (const auto& pick : sweep.picks) {
    variation.picks = {pick};
    // With this choice the result may be far larger, or smaller and so a sum.
    const auto extent = sweep.measure(with_length(variation, symbol, dim, 64));
    if (extent && extent->of_all * growth <= kMostElementsAtThresholds &&
        extent->of_floating_results < extent->of_inputs)
      sweep.visit(variation);
  }
}

// A vector holds another number of elements of each.
void visit_in_other_widths(Sweep& sweep, Variation variation) {
  for (const auto dtype : {c10::kDouble, c10::kBFloat16}) {
    variation.dtype = dtype;
    if (dtype != sweep.stated.dtype && sweep.accepts(dtype)) sweep.visit(variation);
  }
}

// Once the tensors grow too large, the other lengths give way.
void climb_thresholds(Sweep& sweep, const SizeSymbol& symbol, size_t dim) {
  Variation base = sweep.stated;
  base.aim = Aim::thresholds;
  std::optional<Variation> longest, long_enough;
  double elements = 0, growth = 1;  // at the last threshold, and its power of the length
  int64_t last = 0;
  for (const int64_t threshold : kThresholds) {
    const bool is_long = threshold >= kLeastLongThreshold;
    if (is_long && (!sweep.wants("huge") || (sweep.spec.is_custom() && threshold > 4096))) break;
    const auto is_too_large = [&] {
      return last > 0 &&
             elements * std::pow(1.0 * threshold / last, growth) > kMostElementsAtThresholds;
    };
    if (is_too_large() && base.lengths.empty() && !sweep.spec.is_custom()) {
      base = at_least_lengths(base, 2);
      const auto extent = sweep.measure(with_length(base, symbol, dim, last));
      if (extent) elements = extent->of_all;
    }
    if (is_too_large() || threshold - 1 > symbol.max) break;
    base.size = is_long ? Size::long_ : Size::tail;
    for (const int64_t length : {threshold - 1, threshold, threshold + 1}) {
      const Variation variation = with_length(base, symbol, dim, length);
      const bool is_worth_it = threshold < 65536 || length > threshold;
      if (!is_worth_it || length < symbol.min || length > symbol.max || !sweep.visit(variation))
        continue;
      longest = variation;
      if (is_long && threshold <= 4096) long_enough = variation;
      if (threshold <= kWidestVector && dim + 1 == symbol.small.size())
        visit_in_other_widths(sweep, variation);
    }
    const auto extent =
        longest ? sweep.measure(with_length(base, symbol, dim, threshold)) : std::nullopt;
    if (!extent) break;
    if (last > 0) {
      const double power =
          std::log((extent->of_all + 1) / (elements + 1)) / std::log(1.0 * threshold / last);
      growth = std::max(1.0, std::round(power));
    }
    elements = extent->of_all;
    last = threshold;
  }
  if (longest) visit_in_16_bits(sweep, *longest);
  if (long_enough) visit_in_bfloat16_with_each_choice(sweep, *long_enough, symbol, dim);
}

// Where each length is bounded, a sum is long only if all are at their bounds.
void visit_all_at_their_bounds(Sweep& sweep) {
  for (Variation variation : sweep.in_each_choice(Aim::thresholds)) {
    double growth = 1;
    for (const auto& symbol : variation.stated_case->symbols) {
      if (symbol.is_shape || symbol.max > 256) continue;
      variation.lengths[symbol.name] = {symbol.max};
      growth *= 1.0 * symbol.max / std::max<int64_t>(symbol.small[0], 1);
    }
    variation.size = Size::huge;
    if (variation.lengths.size() > 1 && growth < 256) visit_in_16_bits(sweep, variation);
  }
}

// Drawing so many indices would take longer than all of the op's other cases.
bool has_long_draw(const Sweep& sweep, const Variation& variation) {
  const auto tensors = tensors_in(make_inputs(sweep.op, variation, 0).arguments);
  return std::ranges::any_of(tensors, [](const at::Tensor& tensor) {
    return tensor.numel() >= 1024 &&
           (!is_dense_floating(tensor) || tensor.ne(tensor.flatten()[0]).any().item<bool>());
  });
}

}  // namespace

void sweep_thresholds(Sweep& sweep) {
  if (!sweep.wants("sizes") || !(sweep.runs(Check::eager) || sweep.runs(Check::precision))) return;
  for (const auto& symbol : sweep.stated.stated_case->symbols) {
    for (size_t dim = 0; dim < symbol.small.size(); ++dim) climb_thresholds(sweep, symbol, dim);
  }
  if (sweep.wants("huge") && !sweep.spec.is_custom()) visit_all_at_their_bounds(sweep);
}

// For an op whose results may be made of all of one length.
void sweep_long_sums(Sweep& sweep) {
  if (!sweep.runs(Check::precision) || !sweep.wants("sizes") || !sweep.wants("huge") ||
      !sweep.wants("values") || !sweep.accepts(c10::kFloat) || !sweep.inputs.takes_any_value() ||
      sweep.spec.broadcasts || sweep.spec.random)
    return;
  for (const auto& symbol : sweep.stated.stated_case->symbols) {
    if (symbol.max < kTermsOfALongSum || symbol.small.empty()) continue;
    Variation variation = at_least_lengths(sweep.with_dtype(c10::kFloat), 1);
    variation.aim = Aim::long_sums;
    variation.size = Size::long_;
    variation.fill = Fill::constant;
    const size_t dim = symbol.small.size() - 1;
    const auto extent = sweep.measure(with_length(variation, symbol, dim, 1024));
    if (!extent || extent->of_all != 1024 || extent->of_inputs != 1024 ||
        extent->of_floating_results == 0 ||
        has_long_draw(sweep, with_length(variation, symbol, dim, 1024)))
      continue;
    if (extent->of_floating_results <= 16)
      sweep.visit(with_length(variation, symbol, dim, kTermsOfALongSum));
    // Equal terms of 1, as a softmax makes of equal inputs, add up to more than float16 holds.
    variation.dtype = c10::kHalf;
    if (sweep.accepts(c10::kHalf) && !sweep.spec.is_custom())
      sweep.visit(with_length(variation, symbol, dim, kMoreThanAHalfHolds));
  }
}

}  // namespace optest
