// A gradient is close to the reference's own in a wider dtype, element by element.
#include "engine/comparison/elements.h"
#include "engine/comparison/rounding.h"
#include "engine/comparison/spread.h"
#include "engine/derivatives/probes.h"
#include "engine/derivatives/trial.h"
#include "engine/language/constants.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/kernel_switch.h"

namespace optest {
namespace {

// A formula is a chain of ops, each of which rounds.
constexpr double kLeastRtol = 1e-3;
constexpr double kEpsilonsOfAFormula = 8;
constexpr double kLeastScale = 0.25;
constexpr int64_t kElementsToShowAScale = 16;
// As mixed-precision training multiplies its loss, to keep float16 gradients from underflowing.
constexpr double kLossScale = 1024;
constexpr double kHeadroom = 16;

Values as_values(const Tensors& tensors) {
  Values values;
  for (const auto& tensor : tensors) values.emplace_back(plain_values(tensor.detach()));
  return values;
}

// The gradient of the op or of its reference, for CPU tensors: the inputs, then what comes in.
class Gradient {
 public:
  Gradient(const Differentiable& op, bool of_reference, bool widened, bool second)
      : of_reference_(of_reference && op.has_other_reference()) {
    const Point point = of_reference ? op.of_reference({}, widened) : op.of_op(widened);
    const Differentiand first = first_derivative(op, point, Mode::reverse);
    like_ = first.point;
    const size_t count = point.varied.size();
    function_ = pullback(point.function, count, /*differentiable=*/false);
    if (!second) return;
    const Tensors directions = op.directions(point, 0);
    function_ = [=](const Tensors& all) {
      const Mapping of_inputs = [&](Tensors inputs) {
        for (size_t i = count; i < all.size(); ++i) inputs.push_back(all[i].mul(kLossScale));
        return first.function(inputs);
      };
      Tensors given(all.begin(), all.begin() + count);
      for (size_t i = 0; i < count; ++i) given.push_back(directions[i].to(all[i].device()));
      return pullback(of_inputs, count, false)(given);
    };
  }

  Values point() const { return as_values(like_); }

  Values operator()(const Values& point) const {
    Tensors tensors;
    for (const auto& like : like_) {
      const auto given = point[tensors.size()].toTensor();
      tensors.push_back(copy_to(given.to(like.scalar_type()), like.device()));
    }
    std::optional<UseLoadedKernels> in_the_backward_pass;
    if (!of_reference_) in_the_backward_pass.emplace();
    return as_values(function_(tensors));
  }

 private:
  const bool of_reference_;
  Tensors like_;
  Mapping function_;
};

bool is_zero(const IValue& gradient) { return !gradient.toTensor().any().item<bool>(); }

Mismatch named(const Differentiable& op, size_t input, Mismatch mismatch) {
  mismatch.message =
      c10::str("against ", op.has_other_reference() ? "the reference's in " : "",
               name_of(op.wide ? op.wide->dtype : op.sample.variation.dtype), ", the gradient of `",
               op.name_of_input(op.inputs[input]), "`", mismatch.message);
  mismatch.element = input;  // for the script; a case that is no band does not shrink by it
  return mismatch;
}

Finding check_wider(Sample& sample) {
  const WithAutograd with_autograd;
  const Differentiable& op = Differentiable::of(sample);
  const bool is_custom = sample.subject.spec.is_custom();
  if (!op.exists() || !(op.wide || op.has_other_reference()) ||
      (is_custom && !op.authors.user && !sample.subject.insists_on(Check::gradient)))
    return Finding::none();
  const Gradient own(op, false, false, false), wide(op, true, true, false);
  Values point = own.point(), wanted, got;
  // A sum of one sign stalls in a narrow accumulator.
  for (size_t i = op.inputs.size(); sample.variation.aim == Aim::thresholds && i < point.size();
       ++i)
    point[i] = point[i].toTensor().abs().to(point[i].toTensor().scalar_type());
  try {
    wanted = wide(point);
  } catch (const std::exception&) {
    return Finding::none();
  }
  try {
    got = own(point);
  } catch (const std::exception& error) {
    if (says_it_has_no_derivative(error)) return Finding::none();
    if (is_custom) sample.subject.last_error = brief(error);
    throw;
  }
  // A reference that is flat or detached says nothing of a surrogate gradient.
  for (size_t i = 0; i < got.size() && is_custom; ++i) {
    if (is_zero(wanted[i]) && !is_zero(got[i])) return Finding::none();
  }
  Comparison how = comparison_for(sample, Path::wider, wanted);
  if (epsilon_of(precision_of(point)) > epsilon_of(how.input_precision))
    how.input_precision = precision_of(point);
  how.elementwise = false;
  how.nan_is_undefined = true;
  how.sum_error =
      std::max({how.sum_error, kLeastRtol, kEpsilonsOfAFormula * epsilon_of(how.input_precision)});
  if (!how.values(got, wanted)) return Difference();

  std::vector<Leeway> leeway(got.size());
  const Values wide_point = map_tensors(point, [](const at::Tensor& x) { return widened(x); });
  Spread(how, wide_point, wanted, wide, leeway).sample_conditioning();
  Spread(how, point, got, own, leeway).sample_conditioning();
  for (size_t i = 0; i < got.size(); ++i) {
    // A small gradient keeps the rounding errors of terms as large as what came in.
    const at::Tensor truth = wanted[i].toTensor();
    leeway[i].scale =
        truth.numel() < kElementsToShowAScale || op.is_judged_wide() ? 1 : kLeastScale;
    const auto mismatch = compare_elements(how, got[i].toTensor(), truth, leeway[i]);
    if (!mismatch) continue;
    try {
      if (op.has_other_reference() &&
          compare_elements(how, Gradient(op, true, false, false)(point)[i].toTensor(), truth,
                           leeway[i]))
        return Finding::none();  // the reference is no better in this dtype
    } catch (const std::exception&) {
      // It has no gradient in this dtype.
    }
    return named(op, i, *mismatch);
  }
  return Difference();
}

// Second derivatives in 16 bits are too rough to compare, but they must not be lost.
Finding check_wider_second(Sample& sample) try {
  const WithAutograd with_autograd;
  const Differentiable& op = Differentiable::of(sample);
  if (!op.exists() || !op.wide) return Finding::none();
  const Gradient own(op, false, false, true);
  const Values point = own.point(), wanted = Gradient(op, true, true, true)(point);
  const Values first = Gradient(op, true, true, false)(point);
  const auto fits = [&](const Values& truth, double scale) {
    return std::ranges::all_of(tensors_in(truth), [&](const at::Tensor& its) {
      return its.abs().lt(largest_of(c10::kHalf) / kHeadroom / scale).all().item<bool>();
    });
  };
  if (!fits(wanted, 1) || !fits(first, kLossScale) || !fits(op.wide->call.results, 1))
    return Finding::none();
  const Values got = own(point);
  for (size_t i = 0; i < got.size(); ++i) {
    const auto lost = got[i].toTensor().isfinite().logical_not().flatten().nonzero();
    if (lost.numel() == 0) continue;
    return named(op, i,
                 wrong_element(got[i].toTensor(), wanted[i].toTensor(), lost[0].item<int64_t>()));
  }
  return Difference();
} catch (const std::exception&) {
  return Finding::none();  // the other probes report what raises
}

void write_wider(Sample& sample, Script& script, bool second) {
  const WithAutograd with_autograd;
  const Differentiable& op = Differentiable::of(sample, /*tries_backward=*/false);
  const Point point = op.of_op(false);
  const std::string own = python_definition(op, "f", point, false, false, Mode::reverse, false,
                                            second),
                    wide = python_definition(op, "g", point, op.has_other_reference(), true,
                                             Mode::reverse, false, second);
  const auto gradient = [&](const std::string& name) {
    if (!second) return c10::str(name, "(*", name, "_at)");
    Recipes recipes;
    const Tensors directions = op.directions(point, 0, &recipes);
    const size_t count = point.varied.size();
    return c10::str("pullback(lambda *x: ", name, "(*x, *(", kLossScale, " * u for u in ", name,
                    "_at[", count, ":])), ", count, ")(*", name, "_at[:", count, "], *beside(",
                    recipes.spell(make_list(Values(directions.begin(), directions.end()))), ", ",
                    name, "_at))");
  };
  const auto one_sign = [&](const std::string& name) {
    if (sample.variation.aim != Aim::thresholds) return std::string();
    const std::string incoming = c10::str(name, "_at[", point.varied.size(), ":]");
    return c10::str("\n", incoming, " = [u.abs().to(u.dtype) for u in ", incoming, "]");
  };
  script.add(own + one_sign("f") + "\ngot = " + gradient("f"));
  if (!script.element()) return;
  const std::string expected = wide + one_sign("g") + "\nexpected = " + gradient("g");
  op.has_other_reference() ? script.before_loading(expected) : script.add(expected);
  const std::string which = c10::str("[", *script.element(), "]");
  script.add(second ? "assert got" + which + ".isfinite().all(), (got, expected)"
                    : script.checking("got" + which, "expected" + which, /*dtypes=*/false));
}

// A result that is not unique may be another in another dtype.
bool is_smooth_and_plain(const Sample& sample) {
  const Op& spec = sample.subject.spec;
  const Variation& variation = sample.variation;
  const auto& exempt = spec.exempt.find(name_of(Check::precision));
  if (exempt != spec.exempt.end() && satisfies(traits_of(variation), exempt->second.when))
    return false;
  return suits_gradients(sample) && (!spec.compare || spec.differentiable) &&
         sample.variation.layout == Layout::contiguous && !sample.subject.spec.random &&
         sample.variation.twist != Twist::twice &&
         (sample.variation.mixed.empty() || sample.variation.twist != Twist::zero_dim);
}

// Stock libtorch's backward kernels meet these as ops of their own.
bool is_long_narrow_sum(const Sample& sample) {
  const Op& spec = sample.subject.spec;
  return spec.is_custom() && !spec.random && !spec.compare &&
         sample.variation.fill == Fill::shifted && sample.variation.dtype == c10::kBFloat16 &&
         has_own_formula(*sample.stated);
}

}  // namespace

Probes wider_gradient_probes() {
  return {{.check = Check::gradient,
           .name = "wider",
           .after = kReverseProbe,
           .aims = {Aim::ordinary, Aim::thresholds},
           .kernel =
               [](Sample& sample) {
                 return eager_kernel_if(
                     sample.variation.aim == Aim::thresholds
                         ? is_long_narrow_sum(sample)
                         : is_smooth_and_plain(sample) && sample.variation.fill == Fill::plain,
                     sample);
               },
           .run = check_wider,
           .script = [](Sample& sample, Script& script) { write_wider(sample, script, false); }},
          {.check = Check::gradient,
           .name = "wider_second",
           .situation = "at second order with a scaled loss, ",
           .aims = {Aim::derivatives},
           .kernel =
               [](Sample& sample) {
                 const Subject& subject = sample.subject;
                 return eager_kernel_if(
                     is_smooth_and_plain(sample) && sample.variation.dtype == c10::kHalf &&
                         (!subject.spec.is_custom() || subject.insists_on(Check::gradient)),
                     sample);
               },
           .run = check_wider_second,
           .script = [](Sample& sample, Script& script) { write_wider(sample, script, true); }}};
}

}  // namespace optest
