// An `out` shares its storage with something else: with what lies behind it, or with another `out`.
#include <ATen/ops/ones.h>
#include <c10/util/strides.h>

#include "engine/checks/given_outs.h"
#include "engine/libtorch/copies.h"

namespace optest {
namespace {

// The stated cases and their choices.
bool has_plain_outs(const Sample& sample) {
  const Variation& variation = sample.variation;
  const bool is_stated =
      !sample.stated ||
      (variation.dtype == sample.stated->variation.dtype && variation.size == Size::small &&
       variation.layout == Layout::contiguous && variation.fill == Fill::plain &&
       variation.twist == Twist::none && variation.mixed.empty());
  return is_stated && takes_its_results_as_outs(sample);
}

// Room for an op that takes its `out` for scratch space of an input's size.
int64_t room_behind(const Sample& sample) {
  int64_t room = 1;
  for (const auto& tensor : tensors_in(sample.inputs.arguments)) room += tensor.numel();
  return room;
}

Finding check_behind(Sample& sample) {
  Values outs = sample.subject.call(sample.subject.op, sample.placed());
  const at::Tensor result = outs[0].toTensor();
  const at::Tensor ones = at::ones({result.numel() + room_behind(sample)}, result.dtype());
  const at::Tensor buffer = copy_to(ones, result.device());
  outs[0] = buffer.as_strided(result.sizes(), c10::contiguous_strides(result.sizes()));
  call_into(sample, outs);
  if (same_bytes(buffer.cpu().slice(0, result.numel()), ones.slice(0, result.numel())))
    return Difference();
  return Mismatch{Symptom::overwrites, "what lies behind `out` was overwritten"};
}

void write_behind(Sample& sample, Script& script) {
  script.add("a, out = " + script.placed() + ", run(" + script.placed() + ")");
  script.add(c10::str("count = out[0].numel()\nbuffer = torch.ones(count + ", room_behind(sample),
                      ", dtype=out[0].dtype).to(out[0].device)"));
  script.add("out[0] = buffer[:count].view(out[0].shape)");
  script.add(script.results_of(*sample.subject.out));
  script.add("assert (buffer.cpu()[count:] == 1).all(), buffer");
}

bool has_two_like_results(const Sample& sample) {
  const Values& results = sample.expected();
  if (results.size() < 2) return false;
  const auto &first = results[0].toTensor(), &second = results[1].toTensor();
  return first.dtype() == second.dtype() && first.is_same_size(second) &&
         !same_bytes(values_of(first), values_of(second));
}

// One tensor cannot hold both, so the op must refuse.
Finding check_twice(Sample& sample) {
  Values outs = sample.subject.call(sample.subject.op, sample.placed());
  outs[1] = outs[0];
  if (!unless_refused([&] { return call_into(sample, outs); })) return Difference();
  return Mismatch{Symptom::accepts, "it raises nothing, and loses one of them"};
}

void write_twice(Sample& sample, Script& script) {
  script.add("a, out = " + script.placed() + ", run(" + script.placed() + ")\nout[1] = out[0]");
  script.expect_to_raise(script.results_of(*sample.subject.out));
}

}  // namespace

Probe behind_out_probe() {
  return {.check = Check::out,
          .name = "behind",
          .situation = "into the start of a larger buffer, ",
          .after = "out/poison",
          .kernel = [](Sample& sample) { return out_kernel_if(has_plain_outs(sample), sample); },
          .run = check_behind,
          .script = write_behind};
}

Probe out_twice_probe() {
  return {.check = Check::overlap,
          .name = "out_twice",
          .situation = "with one tensor as the `out` of two results, ",
          .kernel =
              [](Sample& sample) {
                return out_kernel_if(has_plain_outs(sample) && has_two_like_results(sample),
                                     sample);
              },
          .run = check_twice,
          .script = write_twice};
}

}  // namespace optest
