// A random op draws from the distribution that its entry states, and each number anew.
#include <ATen/ops/stack.h>

#include "engine/checks/probe.h"
#include "engine/comparison/uniformity.h"
#include "engine/language/python.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

constexpr int64_t kDraws = 1 << 15;
constexpr int64_t kFewestCalls = 4;
constexpr int64_t kMostCalls = 1 << 11;

at::Tensor first_result(const Values& results) { return tensors_in(results).at(0); }

int64_t calls_for(const Sample& sample) {
  return std::max(kFewestCalls, kDraws / first_result(sample.expected()).numel());
}

// The first results of many calls, stacked on the CPU.
at::Tensor draws_on(c10::Device device, const Sample& sample) {
  const Subject& subject = sample.subject;
  seed_generators(subject.fixed_seed);
  const auto fresh = [&] { return place(sample.inputs.arguments, device, subject.on_cpu); };
  const Values once = fresh();
  std::vector<at::Tensor> draws;
  for (int64_t call = calls_for(sample); call > 0; --call)
    draws.push_back(first_result(subject.op.call(subject.op.written().empty() ? once : fresh())));
  return at::stack(draws).cpu();
}

Values wide_arguments(const Sample& sample) {
  return map_tensors(sample.inputs.arguments, [](const at::Tensor& tensor) {
    return is_dense_floating(tensor) ? widened(tensor) : tensor;
  });
}

// Note [Ranks]. Undefined where the entry says nothing of these arguments.
at::Tensor ranks_of(const at::Tensor& draws, const Sample& sample) try {
  const Values arguments = wide_arguments(sample);
  const Expr& list = *sample.subject.spec.distribution;
  const auto at = [&](const at::Tensor& x) { return sample.evaluate_over(list, arguments, {x}); };
  const auto [lower, upper] = cells_of(draws);
  const Values below = at(lower);
  if (below.at(0).isNone()) return {};
  const Values both =
      below.size() > 1 ? at(draws.to(c10::kDouble)) : Values{below[0], at(upper)[0]};
  TORCH_CHECK(both[0].isTensor() && both[1].isTensor(), "it must give a tensor");
  const at::Tensor ranks = ranks_from(both[0].toTensor(), both[1].toTensor());
  TORCH_CHECK(ranks.numel() == draws.numel(), "it must have the shape of `result`");
  return ranks;
} catch (const c10::Error& error) {
  throw SetupError("the `distribution` of " + sample.subject.spec.name + ": " + brief(error));
}

// Neighbours, two threads' shares, and two calls.
std::vector<int64_t> lags_for(const Sample& sample) {
  const int64_t count = first_result(sample.expected()).numel();
  return {1, (count + 1) / 2, count};
}

// A kernel may draw in its own dtype, and so from a coarse grid.
double allowed_skew(const Sample& sample, int64_t count) {
  return skew_by_chance(count) + 2 * epsilon_of(precision_of(sample.expected()));
}

Finding judge(const at::Tensor& draws, const Sample& sample) {
  const at::Tensor ranks = ranks_of(draws, sample);
  if (!ranks.defined()) return Finding::none();
  const auto wrong = [](auto... parts) { return Mismatch{Symptom::values, c10::str(parts...)}; };
  if (const at::Tensor outside = ranks.isnan().nonzero(); outside.numel() > 0) {
    const at::Tensor draw = draws.flatten()[outside[0].item<int64_t>()];
    return wrong("it draws ", python_number(draw.item(), draw.scalar_type()),
                 ", which its distribution never gives");
  }
  const auto percent = [](double share) { return std::round(share * 1000) / 10; };
  const int64_t count = ranks.numel();
  if (const Skew skew = skew_of(ranks); skew.size() > allowed_skew(sample, count)) {
    return wrong(percent(skew.share), "% of ", count, " draws lie in the lowest ",
                 percent(skew.bound), "% of its distribution");
  }
  for (const int64_t lag : lags_for(sample)) {
    const at::Tensor gaps = ranks.slice(0, lag).sub(ranks.slice(0, 0, -lag)).add_(1).frac_();
    // A permutation's items know that much of each other.
    if (skew_of(gaps).size() > allowed_skew(sample, count - lag) + 1.0 / lags_for(sample).back())
      return wrong("draws that are ", lag, " apart depend on each other, at ",
                   lags_for(sample).back(), " a call");
  }
  return Difference();
}

Finding check_distribution(Sample& sample) {
  const Subject& subject = sample.subject;
  const Values draws = subject.run([&] { return Values{draws_on(test_device(), sample)}; });
  const Finding finding = judge(draws[0].toTensor(), sample);
  // A weakness that stock libtorch on the CPU shares is not the kernel's.
  const bool is_shared =
      finding.mismatch && !subject.spec.is_custom() && !subject.spec.needs &&
      (subject.kernel_of(subject.op) == Kernel::loaded || !test_device().is_cpu()) &&
      judge(draws_on(c10::kCPU, sample), sample).mismatch;
  return is_shared ? Finding::none() : finding;
}

void write_distribution(Sample& sample, Script& script) {
  const Subject& subject = sample.subject;
  script.add(c10::str("def draw():\n    a = ", script.placed(), "\n    return flat(",
                      script.results_of(subject.op), ")[0]\n"));
  script.add(c10::str("torch.manual_seed(", subject.fixed_seed,
                      ")\ndraws = torch.stack([draw() for _ in range(", calls_for(sample),
                      ")]).cpu()"));
  if (script.symptom() != Symptom::values) return;
  Recipes recipes;
  const Values arguments = wide_arguments(sample);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].isTensor()) recipes.name(arguments[i], c10::str("wide[", i, "]"));
  }
  const at::Tensor one = widened(first_result(sample.expected())).unsqueeze(0);
  const Values items =
      sample.evaluate_over(*subject.spec.distribution, arguments,
                           {one.repeat_interleave(calls_for(sample), 0)}, &recipes);
  script.add("wide = each(lambda x: x.double() if x.is_floating_point() else x, args())");
  script.add("distribution = lambda *result: " + recipes.spell(make_list(items)));
  const int64_t count = first_result(sample.expected()).numel();
  script.add(c10::str("assert_distributed(draws, distribution, ",
                      c10::IntArrayRef(lags_for(sample)), ", ",
                      allowed_skew(sample, count * calls_for(sample)), ")"));
}

bool has_enough_draws(const Sample& sample) {
  const auto results = tensors_in(sample.expected());
  return !results.empty() && is_dense(results[0]) && !results[0].is_complex() &&
         results[0].numel() * kMostCalls >= kDraws &&
         (is_working_dtype(results[0].scalar_type()) || !is_inexact(results[0].scalar_type()));
}

}  // namespace

Probes distribution_probes() {
  return {
      {.check = Check::distribution,
       .name = "draws",
       .aims = {Aim::draws},
       .kernel = [](Sample& sample) { return eager_kernel_if(has_enough_draws(sample), sample); },
       .run = check_distribution,
       .script = write_distribution}};
}

}  // namespace optest
