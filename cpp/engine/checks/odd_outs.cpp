// An `out` of another dtype or size, or a negated view, is refused or gets the right result.
#include "engine/checks/given_outs.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

struct OddOut {
  const char* name;
  const char* situation;
  // From a float32 result, in C++ and as a Python expression of `x`.
  at::Tensor (*make)(const at::Tensor&);
  const char* python;
  bool is_compared = true;
  bool is_lazy = false;
};

const OddOut kOddOuts[] = {{"out_wider", "into an `out` of float64, ",
                            [](const at::Tensor& x) { return x.new_ones(x.sizes(), c10::kDouble); },
                            "x.new_ones(x.shape, dtype=torch.float64)"},
                           // Some ops compute in the dtype of `out`.
                           {"out_integer", "into an `out` of int16, ",
                            [](const at::Tensor& x) { return x.new_ones(x.sizes(), c10::kShort); },
                            "x.new_ones(x.shape, dtype=torch.int16)", false},
                           {"out_size", "into an `out` of another size, ",
                            [](const at::Tensor& x) { return x.new_ones({x.numel() / 2 + 1}); },
                            "x.new_ones(x.numel() // 2 + 1)"},
                           {"out_negated", "into an `out` that is a negated view, ",
                            [](const at::Tensor& x) { return x.new_ones(x.sizes())._neg_view(); },
                            "x.new_ones(x.shape)._neg_view()", true, true}};

// An op's stated cases are enough.
std::optional<Kernel> odd_out_kernel(const Sample& sample, const OddOut& odd) {
  return out_kernel_if(!sample.stated && test_device().is_cpu() &&
                           takes_its_results_as_outs(sample) && !sample.subject.spec.random &&
                           sample.expected().at(0).toTensor().scalar_type() == c10::kFloat &&
                           (!odd.is_lazy || sample.subject.out->can_write_lazy_views()),
                       sample);
}

Finding check_odd_out(Sample& sample, const OddOut& odd) {
  Values outs = sample.subject.call(sample.subject.op, sample.placed());
  outs[0] = odd.make(outs[0].toTensor());
  auto results = unless_refused([&] { return call_into(sample, outs); });
  if (!results || !odd.is_compared) return Difference();
  results->at(0) = results->at(0).toTensor().to(c10::kFloat);
  return sample.compare(*results, Path::other);
}

void write_odd_out(Sample& sample, Script& script, const OddOut& odd) {
  script.add("a, out = " + script.placed() + ", run(" + script.placed() + ")");
  script.add(c10::str("x = out[0]\nout[0] = ", odd.python));
  script.add("try:\n    results = " + script.results_of(*sample.subject.out));
  script.add("except Exception as error:\n    assert \"INTERNAL ASSERT\" not in str(error), error");
  script.add("    results = args_expected");
  if (odd.is_compared) script.expect("[results[0].float(), *results[1:]]");
}

}  // namespace

Probes odd_out_probes() {
  Probes probes;
  for (const OddOut& odd : kOddOuts) {
    probes.push_back(
        {.check = Check::misuse,
         .name = odd.name,
         .situation = odd.situation,
         .after = "out/poison",
         .kernel = [&](Sample& sample) { return odd_out_kernel(sample, odd); },
         .run = [&](Sample& sample) { return check_odd_out(sample, odd); },
         .script = [&](Sample& sample, Script& script) { write_odd_out(sample, script, odd); }});
  }
  return probes;
}

}  // namespace optest
