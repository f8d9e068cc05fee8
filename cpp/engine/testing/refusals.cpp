#include "engine/testing/refusals.h"

#include <cctype>

namespace optest {
namespace {

constexpr int64_t kLongestShortSize = 1024;

bool has_unstated_size(const Variation& variation) {
  return !variation.lengths.empty() ||
         (variation.size != Size::small && variation.size != Size::large);
}

bool has_other_dtype(const Sample& sample) {
  return sample.stated && sample.variation.dtype != sample.stated->variation.dtype;
}

// The sweeps that took the sample beyond what the op's entry states.
std::vector<std::string> unstated_sweeps(const Sample& sample) {
  const Variation& variation = sample.variation;
  const Op& spec = sample.subject.spec;
  const bool guessed_choice = std::ranges::any_of(variation.picks, [&](const auto& pick) {
    return std::ranges::count(spec.guessed_choices, pick.first.binding) > 0;
  });
  if (variation.aim != Aim::ordinary) return {name_of(variation.aim)};
  std::vector<std::string> sweeps;
  if (variation.layout != Layout::contiguous) sweeps.push_back("layouts");
  if (!variation.mixed.empty()) sweeps.push_back("mixed");
  if (variation.twist != Twist::none) sweeps.push_back("arguments");
  if (has_other_dtype(sample) && spec.dtypes.size() == 0) sweeps.push_back("dtypes");
  if (guessed_choice) sweeps.push_back("choices");
  if (has_unstated_size(variation)) sweeps.push_back("sizes");
  const bool is_finite = variation.fill != Fill::nonfinite && variation.fill != Fill::masked;
  if (!is_finite) sweeps.push_back("values");
  if (spec.reference) return sweeps;
  // Only a reference can say that these are valid.
  if (variation.fill != Fill::plain && is_finite) sweeps.push_back("values");
  if (variation.stated_case->traced()) sweeps.push_back("traces");
  if (sweeps.empty() && variation.picks.size() + has_other_dtype(sample) > 1) {
    sweeps.push_back("combinations");
  }
  return sweeps;
}

// Those that give an empty or a strided `out` follow the one that gives a plain one.
bool gives_odd_out(const Probe& probe) {
  return probe.after && std::string_view(probe.after).starts_with("out/") &&
         std::string_view(probe.name) != kAutogradName;
}

bool has_long_rows(const Sample& sample) {
  return std::ranges::any_of(tensors_in(sample.inputs.arguments), [](const at::Tensor& tensor) {
    return is_dense(tensor) && tensor.dim() > 0 && tensor.size(-1) > kLongestShortSize;
  });
}

std::string without_digits(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isdigit(letter); });
  return text;
}

}  // namespace

bool may_refuse(const Probe& probe, const Sample& sample) {
  return gives_odd_out(probe) || !unstated_sweeps(sample).empty();
}

// The one length in which the sample differs from the small stated one, if that makes it long.
std::optional<Refusals::Axis> Refusals::long_axis_of(const Sample& sample) {
  const Variation& variation = sample.variation;
  if (!sample.stated || variation.aim != Aim::ordinary || variation.lengths.size() != 1 ||
      unstated_sweeps(sample).size() != 1 || has_other_dtype(sample) || !variation.picks.empty() ||
      variation.fill != Fill::plain) {
    return std::nullopt;
  }
  const auto& [name, lengths] = *variation.lengths.begin();
  const auto& symbol = *std::ranges::find(variation.stated_case->symbols, name, &SizeSymbol::name);
  const auto& small = symbol.small;
  if (lengths.size() != small.size()) return std::nullopt;
  std::vector<size_t> changed;
  for (size_t dim = 0; dim < small.size(); ++dim) {
    if (lengths[dim] != small[dim]) changed.push_back(dim);
  }
  if (changed.size() != 1) return std::nullopt;
  // The op has then taken a long one, as a stated case.
  if (symbol.large.size() == small.size() &&
      std::max(small[changed[0]], symbol.large[changed[0]]) > kLongestShortSize) {
    return std::nullopt;
  }
  const bool is_long = lengths[changed[0]] > kLongestShortSize ||
                       (variation.size == Size::long_ && !has_long_rows(*sample.stated));
  return is_long ? std::optional(Axis{variation.stated_case->text, name, changed[0]})
                 : std::nullopt;
}

void Refusals::count(const Probe& probe, const Sample& sample, const std::string& message) {
  if (sample.variation.is_invalid()) return;
  const std::string gist = without_digits(message);
  const auto sweeps = gives_odd_out(probe) ? std::vector<std::string>() : unstated_sweeps(sample);
  // Of several, it is put down to the one that has already drawn this message alone.
  const auto seen = std::ranges::find_if(
      sweeps, [&](const std::string& sweep) { return alike_.contains({sweep, gist}); });
  const std::string sweep = sweeps.empty()         ? name_of(probe.check)
                            : seen != sweeps.end() ? *seen
                            : sweeps.size() == 1   ? sweeps.front()
                                                   : "combinations";
  alike_.try_emplace({sweep, gist}, Alike{message, {}}).first->second.variations.insert(sample.id);

  // A huge size is odd, and may be refused for that.
  if (id_of(probe) != kEagerProbe || sample.variation.size == Size::huge) return;
  if (const auto axis = long_axis_of(sample)) {
    const std::string& symbol = std::get<1>(*axis);
    long_refused_.try_emplace(
        *axis,
        UnstatedLimit{sample.variation, c10::str("refuses every input with a long ", symbol,
                                                 "; if that limit is meant, state it as `sizes: {",
                                                 symbol, ": {max: ...}}`. It raises: ", message)});
  }
}

void Refusals::note_accepted(const Sample& sample) {
  if (const auto axis = long_axis_of(sample)) long_accepted_.insert(*axis);
}

std::vector<Refusal> Refusals::counts() const {
  std::vector<Refusal> counts;
  for (const auto& [key, alike] : alike_) {
    counts.push_back({key.first, alike.message, std::ssize(alike.variations)});
  }
  std::ranges::stable_sort(counts, std::greater(), &Refusal::cases);
  return counts;
}

std::vector<Refusals::UnstatedLimit> Refusals::unstated_limits() const {
  std::vector<UnstatedLimit> limits;
  for (const auto& [axis, limit] : long_refused_) {
    if (!long_accepted_.contains(axis)) limits.push_back(limit);
  }
  return limits;
}

}  // namespace optest
