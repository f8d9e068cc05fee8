// An op that treats the items of an ordinary batch one by one does so when one of them is odd, and
// when there are more than 2^31 elements in all.
#include <numeric>

#include "engine/checks/probe.h"
#include "engine/comparison/rounding.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

// No schema says what is a batch. It is a size of the case that sets the first dimension of some
// arguments and results, and nothing else, so that an item alone is valid too.
struct Batch {
  int64_t length = 0;
  std::vector<int64_t> arguments;
  std::vector<int64_t> results;
};

// The tensors among an op's results, which is what `Batch::results` counts.
Values flat(const Values& results) {
  const auto tensors = tensors_in(results);
  return {tensors.begin(), tensors.end()};
}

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

// Throws if the op refuses the item alone.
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

std::optional<Batch> batch_of(const Sample& sample) {
  for (const SizeSymbol& symbol : sample.variation.stated_case->symbols) {
    if (auto batch = batch_along(sample, symbol)) return batch;
  }
  return std::nullopt;
}

// Cutting the arguments apart must not leave an index or a size pointing outside them.
bool has_only_data(const Sample& sample) {
  const auto is_data = [](const at::Tensor& tensor) {
    return is_dense(tensor) && (is_inexact(tensor.scalar_type()) || tensor.element_size() == 1);
  };
  return std::ranges::all_of(tensors_in(sample.inputs.arguments), is_data);
}

Finding check_batch(Sample& sample) {
  const auto batch = batch_of(sample);
  if (!batch) return Finding::none();
  const Values& results = sample.actual().results;
  for (const int64_t index : items_to_try(batch->length)) {
    if (index == 0) continue;  // the odd one
    Difference mismatch;
    try {
      mismatch = compare_item(sample, *batch, sample.inputs.arguments, results, index);
    } catch (const std::exception&) {
      return Finding::none();
    }
    if (!mismatch) continue;
    if (sample.reference.differs_from_subject() && !sample.compare(results, Path::other))
      return Finding::none();
    mismatch->message =
        c10::str("unlike for item ", index, " alone, in that item ", mismatch->message);
    return mismatch;
  }
  return Difference();
}

std::string python_items(const std::string& list, const std::vector<int64_t>& positions,
                         const std::string& of_x) {
  return c10::str("[", of_x, " if i in ", c10::IntArrayRef(positions),
                  " else x for i, x in enumerate(", list, ")]");
}

void write_batch(Sample& sample, Script& script) {
  script.add("together = flat(run(" + script.placed() + "))");
  if (script.symptom() == Symptom::crash || script.symptom() == Symptom::hang) return;
  const Batch batch = batch_of(sample).value();
  script.add(c10::str("for k in range(1, ", batch.length, "):"));
  script.add("    alone = flat(run(" +
             python_items(script.placed(), batch.arguments, "x[k : k + 1].clone()") + "))");
  script.add(c10::str("    for i in ", c10::IntArrayRef(batch.results), ":"));
  script.add("        " + script.checking("together[i][k : k + 1]", "alone[i]"));
}

// The arguments and the results that grow with the batch.
std::vector<at::Tensor> batched_tensors(const Sample& sample, const Batch& batch) {
  Values all = only_those(sample.inputs.arguments, batch.arguments);
  std::ranges::move(only_those(flat(sample.expected()), batch.results), std::back_inserter(all));
  return tensors_in(all);
}

int64_t repeats_to_be_vast(const Sample& sample, const Batch& batch) {
  int64_t most = 1;
  for (const auto& tensor : batched_tensors(sample, batch)) most = std::max(most, tensor.numel());
  return (int64_t{1} << 31) / most + 2;
}

Finding check_vast(Sample& sample) {
  const auto batch = batch_of(sample);
  if (!batch) return Finding::none();
  const int64_t repeats = repeats_to_be_vast(sample, *batch);
  int64_t bytes = 0;
  for (const auto& tensor : batched_tensors(sample, *batch)) bytes += tensor.nbytes();
  if (bytes * repeats > kBytesIfVast * 7 / 8)
    return Finding::refused("its tensors would not fit the memory");
  Values arguments = sample.placed(), results;
  try {
    for (const int64_t position : batch->arguments) {
      const auto tensor = arguments[position].toTensor();
      auto sizes = tensor.sizes().vec();
      sizes.insert(sizes.begin(), repeats);
      arguments[position] = tensor.expand(sizes).contiguous().flatten(0, 1);
    }
    results = only_those(flat(sample.subject.call(sample.subject.op, arguments)), batch->results);
  } catch (const std::exception& error) {
    if (is_internal_assert(brief(error))) throw;
    return Finding::refused(brief(error));
  }
  const Values alone = only_those(flat(sample.actual().results), batch->results);
  const Comparison how = comparison_for(sample, Path::other, alone);
  for (const int64_t repeat : {int64_t{0}, repeats / 2, repeats - 1}) {
    const Values part = map_tensors(results, [&](const at::Tensor& result) {
      return result.narrow(0, repeat * batch->length, batch->length);
    });
    Difference mismatch = how.structure_and_values(part, alone);
    if (!mismatch) continue;
    mismatch->message = c10::str("in repeat ", repeat, " of ", repeats, ", ", mismatch->message);
    return mismatch;
  }
  return Difference();
}

void write_vast(Sample& sample, Script& script) {
  const Batch batch = batch_of(sample).value();
  script.add(c10::str("repeats = ", repeats_to_be_vast(sample, batch), "\nalone = flat(run(",
                      script.placed(), "))"));
  script.add(
      "vast = flat(run(" +
      python_items(script.placed(), batch.arguments, "x.expand(repeats, *x.shape).flatten(0, 1)") +
      "))");
  script.add(c10::str("for i in ", c10::IntArrayRef(batch.results),
                      ":\n    for k in (0, repeats // 2, -1):"));
  script.add("        " + script.checking("vast[i].unflatten(0, (repeats, -1))[k]", "alone[i]"));
}

// With no reference, nothing says that an odd item should leave the others alone.
std::optional<Kernel> batch_kernel(Sample& sample) {
  const Op& spec = sample.subject.spec;
  return eager_kernel_if(has_only_data(sample) && !spec.compare &&
                             (!spec.lacks_reference() || sample.variation.aim == Aim::vast),
                         sample);
}

}  // namespace

Probes batch_probes() {
  return {{.check = Check::eager,
           .name = "batch",
           .aims = {Aim::batches, Aim::matrices},
           .kernel = batch_kernel,
           .run = check_batch,
           .script = write_batch},
          {.check = Check::eager,
           .name = "vast",
           .situation = "with these inputs repeated past 2^31 elements, ",
           .aims = {Aim::vast},
           .kernel = batch_kernel,
           .run = check_vast,
           .script = write_vast}};
}

}  // namespace optest
