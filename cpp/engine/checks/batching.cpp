#include "engine/checks/batching.h"

#include <numeric>

#include "engine/comparison/rounding.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

// The positions at which `one` has a batch of 1 for that of `all`, unless they differ otherwise.
std::optional<std::vector<int64_t>> batched(const Values& all, const Values& one, int64_t length) {
  std::vector<int64_t> positions;
  for (size_t i = 0; i < all.size(); ++i) {
    if (outline_of(all[i]) == outline_of(one.at(i))) continue;
    if (!all[i].isTensor() || !is_dense(all[i].toTensor())) return std::nullopt;
    const auto whole = all[i].toTensor(), item = one[i].toTensor();
    if (whole.dim() == 0 || whole.size(0) != length ||
        whole.narrow(0, 0, 1).sizes() != item.sizes())
      return std::nullopt;
    positions.push_back(i);
  }
  return positions.empty() ? std::nullopt : std::optional(positions);
}

Values item_of_batch(Values values, const std::vector<int64_t>& positions, int64_t index) {
  for (const int64_t position : positions)
    values[position] = values[position].toTensor().narrow(0, index, 1).clone();
  return values;
}

std::optional<Batch> batch_along(const Sample& sample, const SizeSymbol& symbol) try {
  const Subject& subject = sample.subject;
  Variation variation = sample.variation;
  variation.twist = Twist::none;
  const Values arguments = make_inputs(subject.op, variation, subject.fixed_seed).arguments;
  auto lengths = variation.lengths_of(symbol);
  const int64_t length = std::exchange(lengths.at(0), 1);
  variation.lengths[symbol.name] = lengths;
  if (!symbol.allows(lengths)) return std::nullopt;
  const Values one = make_inputs(subject.op, variation, subject.fixed_seed).arguments;
  const auto of_arguments = batched(arguments, one, length);
  const bool has_odd_one =
      sample.variation.twist == Twist::none ||
      (of_arguments && std::ranges::count(*of_arguments, variation.twisted) > 0);
  if (!of_arguments || !has_odd_one) return std::nullopt;
  const auto of_results =
      batched(flat(sample.expected()), flat(sample.reference_on(one).value().results), length);
  if (!of_results) return std::nullopt;
  const Batch batch{length, *of_arguments, *of_results};
  const Values results = subject.call(subject.op, place(arguments, test_device(), subject.on_cpu));
  for (const int64_t index : items_to_try(length)) {
    if (compare_item(sample, batch, arguments, results, index)) return std::nullopt;
  }
  return batch;
} catch (const std::exception&) {
  return std::nullopt;
}

// Cutting the arguments apart must not leave an index or a size pointing outside them.
bool has_only_data(const Sample& sample) {
  const auto is_data = [](const at::Tensor& tensor) {
    return is_dense(tensor) && (is_inexact(tensor.scalar_type()) || tensor.element_size() == 1);
  };
  return std::ranges::all_of(tensors_in(sample.inputs.arguments), is_data);
}

}  // namespace

std::optional<Batch> batch_of(const Sample& sample) {
  for (const SizeSymbol& symbol : sample.variation.stated_case->symbols) {
    if (auto batch = batch_along(sample, symbol)) return batch;
  }
  return std::nullopt;
}

// With no reference, nothing says that an odd item should leave the others alone.
std::optional<Kernel> batch_kernel(Sample& sample) {
  const Op& spec = sample.subject.spec;
  return eager_kernel_if(has_only_data(sample) && !spec.compare &&
                             (!spec.lacks_reference() || sample.variation.aim == Aim::vast),
                         sample);
}

Values flat(const Values& results) {
  const auto tensors = tensors_in(results);
  return {tensors.begin(), tensors.end()};
}

Values only_those(const Values& values, const std::vector<int64_t>& positions) {
  Values kept;
  for (const int64_t position : positions) kept.push_back(values.at(position));
  return kept;
}

std::vector<int64_t> items_to_try(int64_t length) {
  std::vector<int64_t> items(std::min<int64_t>(length, 4));
  std::iota(items.begin(), items.end(), 0);
  items.back() = length - 1;
  return items;
}

Difference compare_item(const Sample& sample, const Batch& batch, const Values& arguments,
                        const Values& results, int64_t index) {
  const Subject& subject = sample.subject;
  const Values item = item_of_batch(arguments, batch.arguments, index);
  const Values alone = only_those(
      flat(subject.call(subject.op, place(item, test_device(), subject.on_cpu))), batch.results);
  const Values together =
      only_those(item_of_batch(flat(results), batch.results, index), batch.results);
  Comparison how = comparison_for(sample, Path::other, alone);
  // A small item keeps the rounding errors of terms of ordinary size.
  const std::vector<Leeway> leeway(alone.size(), Leeway{.spread = {}, .wider = {}, .scale = 1});
  how.leeway = &leeway;
  how.sum_error *= 8;
  return how.structure_and_values(together, alone);
}

std::string python_items(const std::string& list, const std::vector<int64_t>& positions,
                         const std::string& of_x) {
  return c10::str("[", of_x, " if i in ", c10::IntArrayRef(positions),
                  " else x for i, x in enumerate(", list, ")]");
}

}  // namespace optest
