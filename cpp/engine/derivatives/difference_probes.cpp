// Derivatives in both modes and to second order agree with finite differences.
#include "engine/derivatives/probes.h"
#include "engine/derivatives/trial.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

using Derivatives = std::function<std::vector<Derivative>(const Differentiable&)>;
constexpr size_t kMostAlone = 6;

std::string name_of_mode(const Derivative& derivative) {
  return derivative.of                      ? "second derivatives"
         : derivative.mode == Mode::forward ? "forward mode"
                                            : "a backward formula";
}

// Where a user's op goes wrong only for want of a formula, this says of which.
OptionalText unwritten_formula(const Differentiable& op, const Derivative& derivative,
                               Trial::Verdict verdict) {
  if (!op.sample.subject.spec.is_custom()) return std::nullopt;
  if (derivative.of)
    return "second derivatives: its own are wrong, as where saved tensors are detached";
  if (derivative.mode == Mode::forward && op.authors.custom_op)
    return "forward mode: custom_op gives a zero tangent";
  const bool is_lost = verdict == Trial::Verdict::lost && op.sample.variation.aim == Aim::ordinary;
  if (op.authors.user || is_lost) return std::nullopt;
  return "a formula of its own: autograd's is not the derivative, as where a part is detached";
}

// As a layer does that is there to reverse, scale or clip the gradient.
bool returns_its_input(const Sample& sample) {
  const auto inputs = tensors_in(sample.inputs.arguments);
  return std::ranges::all_of(tensors_in(sample.expected()), [&](const at::Tensor& result) {
    return std::ranges::any_of(inputs, [&](const at::Tensor& input) {
      return same_bytes(plain_values(input), plain_values(result));
    });
  });
}

// A trial that fails is left in `failed`.
Finding judge(const Differentiable& op, const Derivative& derivative,
              std::optional<Trial>& failed) {
  const Subject& subject = op.sample.subject;
  const bool is_basic = !derivative.of && derivative.mode == Mode::reverse;
  if (derivative.of && !op.is_smooth()) return Finding::none();
  Trial::Verdict verdict;
  try {
    verdict = failed.emplace(op, derivative).run();
  } catch (const std::exception& error) {
    if (says_it_has_no_derivative(error) ? !(is_basic && op.authors.user)
                                         : subject.spec.is_custom() && !is_basic)
      return Finding::lacking(name_of_mode(derivative));
    // An op is free to refuse an input in its backward pass too, but no incoming gradient.
    if (derivative.incoming == Layout::contiguous) subject.last_error = brief(error);
    throw;
  }
  if (verdict == Trial::Verdict::right) return Difference();
  if (verdict == Trial::Verdict::no_verdict || failed->is_shared_with_reference())
    return Finding::none();
  if (verdict == Trial::Verdict::surrogate)
    return Finding::lacking("a slope: it is flat, so its gradient is taken for a surrogate");
  if (subject.spec.lacks_reference() &&
      returns_its_input(op.sample.stated ? *op.sample.stated : op.sample))
    return Finding::lacking(
        "an effect: it returns its input, so its gradient is taken for a surrogate");
  const auto unwritten = unwritten_formula(op, derivative, verdict);
  if (unwritten && !subject.insists_on(Check::gradient)) return Finding::lacking(*unwritten);
  return failed->mismatch();
}

Finding judge_all(Sample& sample, const Derivatives& derivatives, bool reports_lack) {
  const WithAutograd with_autograd;
  const Differentiable& op = Differentiable::of(sample);
  if (!op.exists()) {
    if (!reports_lack || !op.lack) return Finding::none();
    if (sample.subject.insists_on(Check::gradient) && !sample.stated)
      return Mismatch{Symptom::raises, "it has no derivative: " + *op.lack};
    return Finding::lacking("a backward formula" +
                            (sample.subject.spec.is_custom() ? ": " + *op.lack : ""));
  }
  Finding all = Finding::none();
  for (const Derivative& derivative : derivatives(op)) {
    std::optional<Trial> trial;
    const Finding finding = judge(op, derivative, trial);
    if (finding.mismatch || finding.lack) return finding;
    all.compared |= finding.compared;
  }
  if (reports_lack && all.compared && !op.constants.empty() && op.authors.user)
    all.lack = "a gradient for " + joined(op.constants, ", ");
  return all;
}

void write_all(Sample& sample, Script& script, const Derivatives& derivatives) {
  const WithAutograd with_autograd;
  const bool is_fatal = script.symptom() == Symptom::crash || script.symptom() == Symptom::hang;
  const Differentiable* op = nullptr;
  try {
    op = &Differentiable::of(sample, /*tries_backward=*/!is_fatal);
  } catch (const std::exception&) {
    // It raises as soon as its arguments require a gradient, as it does below.
  }
  if (!op || !op->exists()) {
    script.add("a = each(lambda x: x.requires_grad_(x.is_floating_point() or x.is_complex()), " +
               script.placed() + ")");
    if (!sample.subject.op.written().empty()) script.add("a = each(torch.clone, a)");
    script.add(
        "import warnings\nwarnings.filterwarnings(\"error\", \".*autograd kernel was not "
        "registered\")");
    script.add("sum(y.abs().sum() for y in flat(run(a))).backward()");
    return;
  }
  for (const Derivative& derivative : derivatives(*op)) {
    std::optional<Trial> trial;
    if (script.symptom() != Symptom::values) {
      Trial(*op, derivative).write(script);
    } else if (judge(*op, derivative, trial).mismatch) {
      return trial->write(script);
    }
  }
}

std::vector<Derivative> each_alone(const Differentiable& op, Mode mode) {
  std::vector<Derivative> all;
  for (size_t i = 0; op.inputs.size() > 1 && i < std::min(op.inputs.size(), kMostAlone); ++i)
    all.push_back({.mode = mode, .input = i});
  for (size_t i = 0; mode == Mode::reverse && op.results.size() > 1 &&
                     i < std::min(op.results.size(), kMostAlone);
       ++i)
    all.push_back({.mode = mode, .result = i});
  return all;
}

std::vector<Derivative> with_each_incoming_layout(const Differentiable& op) {
  std::vector<Derivative> all = {{.mode = Mode::reverse, .incoming = Layout::expanded}};
  const Variation& variation = op.sample.variation;
  if (!variation.mixed.empty() || variation.twist != Twist::none ||
      variation.size == Size::multiple)
    return all;
  for (const Layout layout :
       {Layout::transposed, Layout::gaps, Layout::padded, Layout::offset, Layout::channels_last}) {
    const auto is_changed = [&](const at::Tensor& result) {
      return is_dense(result) && !lay_out(result, layout).is_same(result);
    };
    if (std::ranges::any_of(tensors_in(op.sample.expected()), is_changed))
      all.push_back({.mode = Mode::reverse, .incoming = layout});
  }
  return all;
}

Derivatives only(Derivative derivative) {
  return [=](const Differentiable&) { return std::vector{derivative}; };
}

Probe probe_of(const char* name, const char* situation, const char* after,
               bool (*suits)(const Sample&), Derivatives derivatives) {
  const bool is_first = after == std::string_view(kEagerProbe);
  return {
      .check = Check::gradient,
      .name = name,
      .situation = situation,
      .after = after,
      .aims = {Aim::ordinary, Aim::derivatives},
      .kernel = [=](Sample& sample) { return eager_kernel_if(suits(sample), sample); },
      .run = [=](Sample& sample) { return judge_all(sample, derivatives, is_first); },
      .script = [=](Sample& sample, Script& script) { write_all(sample, script, derivatives); }};
}

}  // namespace

Probes difference_probes() {
  using enum Mode;
  constexpr const char* kForward = "gradient/forward";
  return {
      probe_of("reverse", "in reverse mode, ", kEagerProbe, suits_reverse_mode, only({reverse})),
      probe_of("incoming", "with an incoming gradient that is expanded or strided, ", kReverseProbe,
               suits_other_requests, with_each_incoming_layout),
      probe_of("reverse_alone", "in reverse mode with one argument or result alone, ",
               kReverseProbe, suits_other_requests,
               std::bind(each_alone, std::placeholders::_1, reverse)),
      probe_of("forward", "in forward mode, ", kReverseProbe, suits_forward_mode, only({forward})),
      probe_of("forward_alone", "in forward mode with a tangent for one argument alone, ", kForward,
               suits_other_requests, std::bind(each_alone, std::placeholders::_1, forward)),
      probe_of("reverse_reverse", "in reverse mode over reverse mode, ", kReverseProbe,
               suits_second_order, only({reverse, reverse})),
      probe_of("forward_reverse", "in forward mode over reverse mode, ", "gradient/reverse_reverse",
               suits_outer_forward, only({forward, reverse})),
      probe_of("reverse_forward", "in reverse mode over forward mode, ", kForward,
               suits_second_order, only({reverse, forward})),
      probe_of("forward_forward", "in forward mode over forward mode, ", kForward, suits_nesting,
               only({.mode = forward, .of = forward, .is_nested = true})),
      probe_of("hessian", "in torch.func's forward mode over its reverse mode, ",
               "gradient/forward_reverse", suits_hessian,
               only({.mode = forward, .of = reverse, .is_nested = true}))};
}

}  // namespace optest
