#include "engine/derivatives/differentiable.h"

#include <regex>

#include "engine/common/hash.h"
#include "engine/derivatives/slopes.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/kernel_switch.h"

namespace optest {
namespace {

bool can_vary(const at::Tensor& tensor) {
  return is_dense(tensor) && is_working_dtype(tensor.scalar_type()) && !is_wrapped_number(tensor);
}

Tensors picked(const Tensors& tensors, const std::vector<int64_t>& positions) {
  Tensors some;
  for (const int64_t position : positions) some.push_back(tensors.at(position));
  return some;
}

Values with_tensors(const Values& arguments, const std::vector<int64_t>& positions,
                    const Tensors& tensors) {
  int64_t position = 0;
  return map_tensors(arguments, [&](const at::Tensor& tensor) {
    const auto found = std::ranges::find(positions, position++);
    return found == positions.end() ? tensor : tensors[found - positions.begin()];
  });
}

// Unlike the comparison's widening it keeps the layout, which a formula may get wrong.
Values widened_arguments(const Sample& sample, const Widened& wide) {
  Values arguments = place(sample.inputs.arguments, c10::kCPU);
  for (const int64_t position : wide.positions) {
    arguments[position] = map_tensors(arguments[position], [&](const at::Tensor& tensor) {
      if (!is_narrower(tensor, wide.dtype)) return tensor;
      auto copy = storage_of(tensor)
                      .to(tensor.is_complex() ? c10::toComplexType(wide.dtype) : wide.dtype)
                      .as_strided(tensor.sizes(), tensor.strides(), tensor.storage_offset());
      copy._set_conj(tensor.is_conj());
      copy._set_neg(tensor.is_neg());
      return copy;
    });
  }
  return arguments;
}

}  // namespace

bool says_it_has_no_derivative(const std::exception& error) {
  static const std::regex kSigns(
      "^$|^python_error$|not (yet |currently )?(implemented|supported|differentiable)|"
      "(n't|not) support|unsupported|only support|no (autograd|backward|gradient)|must implement|"
      "ill-defined|inference.only|forward.only|could not run|nyi|"
      "cannot access data pointer|do not have strides",
      std::regex::icase);
  return dynamic_cast<const c10::NotImplementedError*>(&error) ||
         (!is_internal_assert(brief(error)) && std::regex_search(brief(error), kSigns));
}

Tensors drawn_like(const Tensors& tensors, uint64_t seed, Recipes* recipes) {
  const Aten aten{recipes};
  Tensors drawn;
  for (const auto& tensor : tensors) {
    seed = stable_hash("", seed + 1);
    const Draw draw{aten, make_int_list(tensor.sizes()), tensor.scalar_type(), seed};
    drawn.push_back(draw.between(-1, 1).toTensor());
  }
  return drawn;
}

Tensors Point::inputs() const {
  Tensors copies = picked(tensors_in(arguments), varied);
  for (auto& tensor : copies) tensor = copy_to(tensor, tensor.device());
  return copies;
}

const Differentiable& Differentiable::of(Sample& sample, bool tries_backward) {
  if (!sample.differentiable)
    sample.differentiable = std::make_shared<Differentiable>(sample, tries_backward);
  return *sample.differentiable;
}

Differentiable::Differentiable(Sample& sample, bool tries_backward) : sample(sample) {
  if (std::ranges::none_of(tensors_in(sample.expected()), can_vary)) return;
  Point all{sample.inputs.arguments, {}, {}};
  const Tensors tensors = tensors_in(all.arguments);
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (can_vary(tensors[i])) all.varied.push_back(i);
  }
  const Tensors allowed = directions(all, 0);
  std::vector<int64_t> candidates;
  for (size_t i = 0; i < allowed.size(); ++i) {
    if (allowed[i].defined()) candidates.push_back(all.varied[i]);
  }
  if (candidates.empty()) return;
  if (!try_inputs(candidates, tries_backward) && candidates.size() > 1) {
    std::erase_if(candidates, [&](int64_t one) { return !try_inputs({one}, tries_backward); });
    if (candidates.empty() || !try_inputs(candidates, tries_backward)) inputs.clear();
  }
  if (!exists()) return;
  lack.reset();
  // With no formula to say that it may, a kernel can hold unchecked indices in a floating tensor.
  if (sample.subject.spec.is_custom() && !authors.user &&
      !sample.subject.insists_on(Check::gradient)) {
    std::erase_if(inputs, [&](int64_t input) {
      const std::string name = name_of_input(input);
      return !sample.inputs.free.has(name.substr(0, name.find('[')));
    });
  }
  const c10::InferenceMode as_the_sample_was_made;
  wide = ask_in_wider_dtype(sample, sample.inputs.arguments);
  // One kernel fills in a result that was not asked for, where that of another dtype does not.
  if (wide && tensors_in(wide->call.results).size() != tensors_in(sample.expected()).size())
    wide.reset();
}

bool Differentiable::try_inputs(const std::vector<int64_t>& some, bool tries_backward) {
  inputs.clear(), results.clear(), constants.clear();
  const Point at = point(false, false, some);
  Tensors varied = at.inputs(), values;
  for (auto& tensor : varied) tensor = tensor.detach().set_requires_grad(true);
  const auto lacking = [&](const std::string& why) { return lack = why, false; };
  try {
    const Tensors all = results_of(false, with_tensors(at.arguments, some, varied));
    for (size_t i = 0; i < all.size(); ++i) {
      if (all[i].requires_grad() && is_dense(all[i])) results.push_back(i);
    }
    values = picked(all, results);
  } catch (const std::exception& error) {
    // A function that only serves inference may raise anything here.
    if (!sample.subject.spec.is_custom() && !says_it_has_no_derivative(error)) throw;
    return lacking(brief(error));
  }
  if (results.empty()) return lacking("its results are detached");
  authors = authors_of(values);
  if (authors.nobody) return lacking("no autograd kernel is registered");
  inputs = some;
  if (!tries_backward) return true;
  try {
    Tensors ones;
    for (const auto& value : values) ones.push_back(value.detach().new_ones(value.sizes()));
    const UseLoadedKernels loaded;
    const Tensors gradients = gradients_of(values, varied, ones, false);
    // A user's formula that returns None for an argument declares it a constant.
    for (size_t i = some.size(); i-- > 0;) {
      if (gradients[i].defined()) continue;
      constants.add(name_of_input(some[i]));
      inputs.erase(inputs.begin() + i);
    }
  } catch (const std::exception& error) {
    // The probe reports any other, where the function is smooth.
    if (says_it_has_no_derivative(error)) return inputs.clear(), lacking(brief(error));
  }
  return !inputs.empty() || lacking("no gradient reaches its arguments");
}

bool Differentiable::is_smooth() const {
  if (!is_smooth_) {
    const Point at = of_reference();
    const auto slopes = slopes_of(at.function, at.inputs(), directions(at, 0));
    const Values results =
        slopes ? Values(slopes->results.begin(), slopes->results.end()) : Values();
    // The derivative of a result that is rounded further is a staircase.
    is_smooth_ = slopes && slopes->are_all_smooth() &&
                 epsilon_of(precision_of(results)) <= epsilon_of(precision_of(at.arguments));
  }
  return *is_smooth_;
}

bool Differentiable::has_other_reference() const {
  const Subject& subject = sample.subject;
  return !subject.spec.random && sample.reference.differs_from_subject();
}

bool Differentiable::is_judged_wide() const {
  return sample.subject.kernel_of(sample.subject.op) == Kernel::stock;
}

Tensors Differentiable::results_of(bool of_reference, const Values& given) const {
  const Subject& subject = sample.subject;
  Values arguments = given;
  for (const size_t position : subject.op.written())
    arguments[position] = map_tensors(arguments[position], [](const auto& x) { return x.clone(); });
  if (of_reference) seed_generators(subject.seed);
  Values all =
      of_reference ? sample.reference.call(arguments) : subject.call(subject.op, arguments);
  const auto& listed = subject.spec.differentiable;
  // Forward mode may fill in a result that was not asked for.
  for (size_t i = 0; i < std::min(all.size(), sample.expected().size()); ++i) {
    if (tensors_in(sample.expected()[i]).empty() && all[i].isTensor()) all[i] = at::Tensor();
  }
  return tensors_in(listed ? sample.evaluate_over(*listed, sample.inputs.arguments, all) : all);
}

Point Differentiable::point(bool of_reference, bool widened, std::vector<int64_t> varied) const {
  const Values arguments =
      place(widened && wide ? widened_arguments(sample, *wide) : sample.inputs.arguments,
            of_reference ? sample.reference.device : test_device(), sample.subject.on_cpu);
  return {arguments, varied, [=, this](const Tensors& tensors) {
            return picked(results_of(of_reference, with_tensors(arguments, varied, tensors)),
                          results);
          }};
}

Point Differentiable::of_op(bool widened, std::optional<size_t> only) const {
  return point(false, widened, only ? std::vector{inputs[*only]} : inputs);
}

Point Differentiable::of_reference(std::optional<size_t> only, bool widened) const {
  return point(has_other_reference(), widened, only ? std::vector{inputs[*only]} : inputs);
}

Tensors Differentiable::directions(const Point& point, int draw, Recipes* recipes) const {
  const Subject& subject = sample.subject;
  const uint64_t seed = subject.seed_for(sample.variation.aim) + 1000 * draw;
  Tensors drawn = drawn_like(picked(tensors_in(point.arguments), point.varied), seed, recipes);
  if (!subject.spec.directions) return drawn;
  const Values free = with_tensors(sample.inputs.arguments, point.varied, drawn);
  const Values kept = sample.evaluate_over(*subject.spec.directions, free, {}, recipes);
  Tensors all;
  for (size_t i = 0; i < free.size(); ++i) {
    Tensors its = tensors_in(kept.at(i));
    its.resize(tensors_in(free[i]).size());
    all.insert(all.end(), its.begin(), its.end());
  }
  return picked(all, point.varied);
}

std::string Differentiable::name_of_input(int64_t varied) const {
  const Values& arguments = sample.inputs.arguments;
  for (size_t i = 0;; varied -= tensors_in(arguments[i++]).size()) {
    const int64_t count = tensors_in(arguments.at(i)).size();
    const std::string& name = sample.subject.op.arguments()[i].name();
    if (varied < count) return arguments[i].isList() ? c10::str(name, "[", varied, "]") : name;
  }
}

}  // namespace optest
