// The out= form gives what the functional form gives, whatever `out` held and however it is laid
// out.
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <c10/util/strides.h>

#include <cmath>

#include "engine/checks/probe.h"
#include "engine/language/constants.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

// The layout of each `out`. With none, it is empty and must be resized.
using OutLayout = std::optional<Layout>;

Values expected_outs(Sample& sample) {
  const auto positions = sample.subject.out->positions_in(sample.subject.op);
  const size_t count = std::count(positions.begin(), positions.end(), std::nullopt);
  const Values expected = sample.criteria.shapes_differ_by_device
                              ? place(sample.actual().results, c10::kCPU)
                              : sample.expected();
  return {expected.begin(), expected.begin() + std::min(count, expected.size())};
}

// No element of it is the expected one, unless that is NaN.
at::Tensor poisoned_like(const at::Tensor& expected) {
  if (!is_inexact(expected.scalar_type())) return plain_values(expected).bitwise_not();
  static std::map<c10::ScalarType, at::Tensor> nans;
  auto& nan = nans[expected.scalar_type()];
  if (!nan.defined()) nan = at::full({1}, NAN, expected.dtype());
  const auto poison =
      new_cpu_tensor(expected, expected.nbytes(), c10::contiguous_strides(expected.sizes()), 0);
  fill_storage(poison, nan);
  return poison;
}

at::Tensor make_out(const at::Tensor& expected, OutLayout layout) {
  return layout ? lay_out(poisoned_like(expected), *layout) : at::empty({0}, expected.dtype());
}

std::optional<Kernel> out_kernel(Sample& sample, OutLayout layout) {
  if (!sample.subject.out) return std::nullopt;
  const bool strided = layout.value_or(Layout::contiguous) != Layout::contiguous;
  if (strided && sample.subject.spec.random) return std::nullopt;
  if (layout != Layout::contiguous && layout != Layout::gaps &&
      sample.variation.size == Size::huge) {
    return std::nullopt;
  }
  bool differs = !strided;
  for (const auto& result : flatten(expected_outs(sample))) {
    if (!result.isTensor() || !is_dense(result.toTensor())) return std::nullopt;
    const auto& tensor = result.toTensor();
    // Few kernels take these dtypes, so the engine cannot make such an `out`.
    if (c10::isBitsType(tensor.scalar_type()) ||
        c10::isBarebonesUnsignedType(tensor.scalar_type())) {
      return std::nullopt;
    }
    const int64_t rank = tensor.dim();
    differs |= tensor.numel() > 0 &&
               (layout == Layout::channels_last                            ? rank == 4 || rank == 5
                : layout == Layout::transposed || layout == Layout::padded ? rank >= 2
                                                                           : rank >= 1);
  }
  return out_kernel_if(differs, sample);
}

struct OutCall {
  OutCall(Sample& sample, OutLayout layout, c10::Device device)
      : inputs(place(sample.inputs.arguments, device, sample.subject.on_cpu)),
        arguments(sample.subject.arguments_for(*sample.subject.out, inputs)),
        outs(expected_outs(sample)) {
    for (size_t i = 0; i < outs.size(); ++i) {
      // Some results, such as lengths, stay on the CPU.
      const auto on_device =
          device.is_cpu() ? std::vector<at::Tensor>() : tensors_in(sample.actual().results[i]);
      const bool stays = std::ranges::all_of(on_device, &at::Tensor::is_cpu);
      outs[i] = map_tensors(outs[i], [&](const at::Tensor& expected) {
        const auto out = make_out(expected, layout);
        return stays ? out : copy_to(out, device);
      });
      arguments[sample.subject.out->written()[i]] = outs[i];
    }
  }

  Values inputs;
  Values arguments;
  Values outs;
};

Finding check_out(Sample& sample, OutLayout layout) {
  const Operator& form = *sample.subject.out;
  const bool strided = layout.value_or(Layout::contiguous) != Layout::contiguous;
  const OutCall call(sample, layout, test_device());
  // What the caller's buffers hold counts, even if the kernel points `out` elsewhere.
  const Values buffers = map_tensors(call.outs, same_memory);
  Values results;
  try {
    results = sample.subject.call(form, call.arguments);
  } catch (const std::exception&) {
    // Refusing a layout with an error misleads nobody.
    const auto again = [&](c10::Device device) {
      form.call(OutCall(sample, layout, device).arguments);
    };
    if ((strided || sample.inputs.is_strided()) && stock_refuses_too(sample, again))
      return Finding::none();
    throw;
  }
  const Path path = strided || sample.inputs.is_strided() ? Path::other : Path::same;
  if (auto mismatch = sample.compare(results, path)) return mismatch;
  if (layout) {
    std::ranges::copy(buffers, results.begin());
    if (auto mismatch = sample.compare(results, path)) {
      mismatch->message = "in the memory that was passed as `out`, " + mismatch->message;
      return mismatch;
    }
  }
  if (layout && leaves_gaps(*layout) && !std::ranges::all_of(tensors_in(buffers), gaps_survive)) {
    return Mismatch{Symptom::overwrites, "an element in a gap of `out` was overwritten"};
  }
  return sample.unchanged(call.inputs, form);
}

void write_out(Sample& sample, Script& script, OutLayout layout) {
  Recipes expected, made;
  const Values patterns = expected_outs(sample);
  expected.name(make_list(patterns), sample.criteria.shapes_differ_by_device
                                         ? "place(run(" + script.placed() + "), \"cpu\", [])"
                                         : "args_expected");
  const Values outs = map_tensors(patterns, [&](const at::Tensor& result) {
    const auto out = make_out(result, layout);
    made.name(out, layout ? python_layout("poison(" + expected.spell(result) + ")", out)
                          : "torch.empty(0, dtype=torch." + name_of(out.scalar_type()) + ")");
    return out;
  });
  const std::string making = "out = " + made.spell(make_list(outs));
  sample.criteria.shapes_differ_by_device ? script.add(making) : script.before_loading(making);
  if (!test_device().is_cpu())
    script.add("out = place(out, " + python_string(test_device().str()) + ", [])");
  const bool overwrites = script.symptom() == Symptom::overwrites;
  const bool in_passed_memory =
      layout && script.symptom() == Symptom::values && outs.size() == sample.expected().size();
  if (in_passed_memory) script.add("passed = each(lambda x: x[...], out)");
  script.add("a = " + script.placed());
  script.add_seeding();
  script.expect(script.results_of(*sample.subject.out));
  if (in_passed_memory) script.expect("passed");
  if (overwrites && layout && leaves_gaps(*layout)) script.add("each(assert_gaps_survive, out)");
  if (overwrites) script.expect_unchanged(*sample.subject.out);
}

Probe out_probe(const char* name, OutLayout layout, const char* after, const char* situation) {
  return {.check = Check::out,
          .name = name,
          .situation = situation,
          .after = after,
          .kernel = [=](Sample& sample) { return out_kernel(sample, layout); },
          .run = [=](Sample& sample) { return check_out(sample, layout); },
          .script = [=](Sample& sample, Script& script) { write_out(sample, script, layout); }};
}

}  // namespace

Probes out_probes() {
  Probes probes = {
      out_probe("poison", Layout::contiguous, kEagerProbe,
                "into an `out` that held other values, "),
      out_probe("resize", std::nullopt, "out/poison", "into an empty `out`, "),
      out_probe("gaps", Layout::gaps, "out/poison", "into an `out` with gaps, "),
      out_probe("padded", Layout::padded, "out/gaps", "into an `out` with padded rows, "),
      out_probe("transposed", Layout::transposed, "out/gaps", "into a transposed `out`, "),
      out_probe("channels_last", Layout::channels_last, "out/transposed",
                "into a channels-last `out`, "),
      behind_out_probe()};
  std::ranges::move(out_argument_probes(), std::back_inserter(probes));
  return probes;
}

}  // namespace optest
