#include "engine/derivatives/trial.h"

#include <cmath>

#include "engine/comparison/elements.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/kernel_switch.h"

namespace optest {
namespace {

Tensors beside(Tensors tensors, const Tensors& others) {
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i].defined()) tensors[i] = copy_to(tensors[i], others[i].device());
  }
  return tensors;
}

Tensors joined_tensors(Tensors first, const Tensors& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

uint64_t seed_of(const Differentiable& op, int draw) {
  return op.sample.subject.seed_for(op.sample.variation.aim) + 1000 * draw + 500;
}

Differentiand first_derivative(const Differentiable& op, const Point& point, Mode mode,
                               bool nested) {
  const Tensors inputs = point.inputs();
  if (mode == Mode::forward) {
    const Tensors directions = beside(op.directions(point, kOfFirstDerivative), inputs);
    return {pushforward(point.function, directions, nested), inputs};
  }
  const Tensors results = point.function(point.inputs());
  const Tensors incoming = drawn_like(results, seed_of(op, kOfFirstDerivative), nullptr);
  return {pullback(point.function, inputs.size(), true, nested),
          joined_tensors(inputs, beside(incoming, results))};
}

Trial::Trial(const Differentiable& op, const Derivative& derivative)
    : op_(op), derivative_(derivative), point_(op.of_op(op.is_judged_wide(), derivative.input)) {
  if (derivative.of) {
    truth_ = judged_ = first_derivative(op, point_, *derivative.of);
    if (derivative.is_nested)
      judged_ = first_derivative(op, point_, *derivative.of, /*nested=*/true);
    return;
  }
  const Point reference = op.of_reference(derivative.input);
  judged_ = {point_.function, point_.inputs()};
  truth_ = {reference.function, reference.inputs()};
}

Tensors Trial::along(int draw, Recipes* recipes) const {
  const size_t count = point_.varied.size();
  Tensors directions =
      joined_tensors(op_.directions(point_, draw, recipes),
                     drawn_like({judged_.point.begin() + count, judged_.point.end()},
                                seed_of(op_, draw), recipes));
  for (size_t i = 0; moving_ && i < directions.size(); ++i) {
    if (i != moving_) directions[i] = Aten{recipes}("mul.Scalar", {directions[i], 0}).toTensor();
  }
  return directions;
}

// A user's reference may give them in another dtype.
const Tensors& Trial::results_like() const {
  if (!results_)
    results_ = slopes_ && (derivative_.of || op_.is_judged_wide())
                   ? slopes_->results
                   : judged_.function(beside(judged_.point, judged_.point));
  return *results_;
}

// Zero where the function has a kink.
Tensors Trial::incoming(Recipes* recipes) const {
  const Aten aten{recipes};
  Tensors all = drawn_like(results_like(), seed_of(op_, kIncoming), recipes);
  size_t at = 0;
  for (size_t i = 0; i < all.size(); ++i) {
    at::Tensor& its = all[i];
    std::vector<int64_t> kinks;
    for (int64_t k = 0; slopes_ && k < its.numel(); ++k, at += its.is_complex() ? 2 : 1) {
      if (!slopes_->smooth.at(at)) kinks.push_back(k);
    }
    if (!kinks.empty()) {
      const IValue flat = aten(
          "index_fill.int_Scalar",
          {aten("flatten.using_ints", {its}), 0, aten.tensor(make_int_list(kinks), c10::kLong), 0});
      its = aten("reshape", {flat, make_int_list(its.sizes())}).toTensor();
    }
    if (derivative_.incoming != Layout::expanded) {
      its = aten.noted(lay_out(its, derivative_.incoming), its);
    } else if (kinks.empty() && its.numel() > 0) {
      its = aten("expand", {aten("mean", {its}), make_int_list(its.sizes())}).toTensor();
    }
    if (derivative_.result.value_or(i) != i) its = at::Tensor();
  }
  return all;
}

Tensors Trial::differentiate(const Differentiand& what, const Tensors& point,
                             const Tensors& given) const {
  const Tensors fresh = beside(point, point);
  if (derivative_.mode == Mode::forward)
    return pushforward(what.function, beside(direction_, point), derivative_.is_nested)(fresh);
  return pullback(what.function, point.size(),
                  false)(joined_tensors(fresh, beside(given, Tensors(given.size(), point[0]))));
}

Readings Trial::read(const Differentiand& what, const Tensors& point) const {
  Tensors given = derivative_.mode == Mode::reverse ? incoming() : Tensors();
  const Tensors derivatives = differentiate(what, point, given), &results = slopes_->results;
  const double epsilon = std::max({epsilon_of(precision_of(point_.arguments)),
                                   epsilon_among(derivatives), epsilon_among(results)});
  const Margin margin(epsilon, op_.sample.criteria.tolerance);
  if (derivative_.mode == Mode::forward)
    return read_tangents(numbers_of(derivatives), *slopes_, margin,
                         op_.sample.subject.spec.broadcasts);
  for (size_t i = 0; i < given.size(); ++i) {
    if (!given[i].defined()) given[i] = results[i].new_zeros(results[i].sizes());
  }
  return read_gradient(numbers_of(derivatives), numbers_of(direction_), numbers_of(given), *slopes_,
                       margin);
}

Readings Trial::read_at(const Tensors& point) const {
  const UseLoadedKernels in_the_backward_pass;
  return read(judged_, point);
}

// A result that is not unique may jump to another choice, while some of its elements look smooth.
bool Trial::has_anything_smooth() const {
  return slopes_ && (slopes_->are_all_smooth() ||
                     (slopes_->count_smooth() > 0 && !op_.sample.criteria.defining));
}

// How far a derivative moves with the last bits of its inputs is its own rounding error.
void Trial::allow_for_rounding() {
  const Numbers allowed = readings_.allowed;
  const bool is_narrow = !is_double_precision(precision_of(point_.arguments));
  for (int nudge = 0; is_narrow && nudge < kNudges && readings_.first_off(); ++nudge) {
    Tensors point = drawn_like(judged_.point, seed_of(op_, kNudge + nudge), nullptr);
    for (size_t i = 0; i < point.size(); ++i) {
      const at::Tensor& its = judged_.point[i];
      point[i] =
          moved_by(its, its.mul(point[i].to(its.device())), 2 * epsilon_of(its.scalar_type()));
    }
    const Numbers moved = read_at(point).got;
    for (size_t i = 0; i < moved.size(); ++i) {
      const double noise = kTimesError * std::abs(moved[i] - readings_.got[i]);
      if (std::isfinite(noise))
        readings_.allowed[i] = std::max(readings_.allowed[i], allowed[i] + noise);
    }
  }
}

Trial::Verdict Trial::judge_input(size_t input, const std::vector<bool>& smooth) {
  moving_ = input;
  direction_ = along(kAlong);
  if (!(slopes_ = slopes_of(truth_.function, truth_.point, direction_))) return Verdict::no_verdict;
  for (size_t i = 0; i < smooth.size(); ++i) slopes_->errors[i] += smooth[i] ? 0 : INFINITY;
  doubt_by_steps(*slopes_, truth_.function, truth_.point, direction_);
  readings_ = read_at(judged_.point);
  allow_for_rounding();
  const auto off = readings_.first_off();
  if (!off) return Verdict::no_verdict;
  if (!std::isfinite(readings_.got[*off])) return Verdict::lost;
  const bool is_flat = !derivative_.of && std::ranges::all_of(readings_.wanted, std::logical_not());
  return is_flat && op_.sample.subject.spec.is_custom() ? Verdict::surrogate : Verdict::wrong;
}

Trial::Verdict Trial::run() {
  direction_ = along(kAlong);
  slopes_ = slopes_of(truth_.function, truth_.point, direction_);
  // A first derivative that raises is for the checker to hear of, as it may never have been
  // written.
  if (!slopes_ && derivative_.of) judged_.function(judged_.point);
  if (!has_anything_smooth()) return Verdict::no_verdict;
  try {
    readings_ = read_at(judged_.point);
  } catch (const std::exception& error) {
    if (slopes_->are_all_smooth() || says_it_has_no_derivative(error)) throw;
    return Verdict::no_verdict;
  }
  if (!readings_.first_off()) return readings_.got.empty() ? Verdict::no_verdict : Verdict::right;

  for (int draw = 0; draw < kOtherDirections && has_anything_smooth(); ++draw)
    doubt_by_sums(*slopes_, truth_.function, truth_.point, direction_, along(kAlongOther + draw));
  if (!has_anything_smooth()) return Verdict::no_verdict;
  const std::vector<bool> smooth = slopes_->smooth;
  std::optional<size_t> first_wrong;
  for (size_t input = 0; input < judged_.point.size(); ++input) {
    const Verdict verdict = judge_input(input, smooth);
    if (verdict == Verdict::surrogate) return verdict;
    if (verdict != Verdict::no_verdict && !first_wrong) first_wrong = input;
    if (first_wrong && !op_.sample.subject.spec.is_custom()) return verdict;
  }
  return first_wrong ? judge_input(*first_wrong, smooth) : Verdict::no_verdict;
}

bool Trial::is_shared_with_reference() const try {
  if (!op_.has_other_reference() || derivative_.of) return false;
  const Point own = op_.of_reference(derivative_.input, /*widened=*/op_.is_judged_wide());
  Readings its = read({own.function, {}}, own.inputs());
  const size_t off = readings_.first_off().value();
  return std::isfinite(readings_.got[off])
             ? std::abs(its.got.at(off) - readings_.got[off]) <= readings_.allowed[off]
             : !std::isfinite(its.got.at(off));
} catch (const std::exception&) {
  return false;
}

Mismatch Trial::mismatch() const {
  const size_t off = readings_.first_off().value(), count = point_.varied.size();
  const std::string by = *moving_ < count ? "`" + op_.name_of_input(point_.varied[*moving_]) + "`"
                                          : "the incoming gradient";
  return {.symptom = Symptom::values,
          .message = c10::str("the derivative by ", by, " along a random direction is ",
                              python_number(readings_.got[off], c10::kFloat),
                              ", but finite differences give ",
                              python_number(readings_.wanted[off], c10::kFloat)),
          .tolerance = {0, readings_.allowed[off]},
          .unwritten = std::isnan(readings_.got[off]) && !derivative_.of};
}

}  // namespace optest
