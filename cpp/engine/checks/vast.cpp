// An op that treats the items of a batch one by one does so among more than 2^31 elements.
#include "engine/checks/batching.h"
#include "engine/comparison/rounding.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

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
  const auto batch = batch_kernel(sample) ? batch_of(sample) : std::nullopt;
  if (!batch) return Finding::lacking("a batch of plain data that --vast can repeat");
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

}  // namespace

Probe vast_probe() {
  return {.check = Check::eager,
          .name = "vast",
          .situation = "with these inputs repeated past 2^31 elements, ",
          .aims = {Aim::vast},
          .kernel = eager_kernel,
          .run = check_vast,
          .script = write_vast};
}

}  // namespace optest
