#include "engine/sweeps/sweep.h"

#include "engine/comparison/formats.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/loaded.h"
#include "engine/torchscript/static_graph.h"

namespace optest {
namespace {

c10::TypeKind innermost_type(const c10::Argument& argument) {
  auto type = argument.real_type();
  while (!type->containedTypes().empty()) type = type->containedType(0);
  return type->kind();
}

}  // namespace

bool holds_integers(const c10::Argument& argument) {
  const auto type = innermost_type(argument);
  return type == c10::TypeKind::IntType || type == c10::TypeKind::SymIntType;
}

bool holds_scalar(const c10::Argument& argument) {
  return innermost_type(argument) == c10::TypeKind::NumberType;
}

Sweep::Sweep(const Op& spec, const Settings& settings, const Operator& op, const Variation& stated,
             const Inputs& inputs, Visit check, Measure measure)
    : spec(spec),
      settings(settings),
      op(op),
      stated(stated),
      inputs(inputs),
      check_(check),
      measure_(measure) {
  for (size_t i = 0; i < inputs.arguments.size(); ++i) {
    if (std::ranges::any_of(tensors_in(inputs.arguments[i]), is_dense)) tensors.push_back(i);
  }
}

void Sweep::run() {
#define SWEEP_NAMED(name) \
  if (wants(#name)) sweep_##name(*this);
#include "engine/sweeps/sweeps.def"
#undef SWEEP_NAMED
}

bool Sweep::is_exempt(const Variation& variation) const {
  return std::ranges::any_of(spec.exempt, [&](const auto& entry) {
    const auto& [name, exemption] = entry;
    // That of a sweep with an aim of its own is for that aim alone.
    return !exemption.when.empty() && !words_of(Check()).has(name) &&
           (!words_of(Aim()).has(name) || name == name_of(variation.aim)) &&
           satisfies(traits_of(variation), exemption.when);
  });
}

bool Sweep::visit(Variation variation) const {
  variation.draw = variation.id();
  return !is_exempt(variation) && check_(variation);
}

std::optional<Extent> Sweep::measure(const Variation& variation) const {
  return is_exempt(variation) ? std::nullopt : measure_(variation);
}

bool Sweep::visit_small_and_large(Variation variation) const {
  if (!visit(variation)) return false;
  variation.size = Size::large;
  visit(variation);
  return true;
}

void Sweep::visit_each_and_all(Variation variation, Layout layout) const {
  variation.layout = layout;
  visit(variation);
  if (tensors.size() < 2) return;
  for (const size_t position : tensors) {
    variation.laid_out = position;
    visit(variation);
  }
}

std::vector<size_t> Sweep::floating_arguments() const {
  auto positions = tensors;
  std::erase_if(positions, [&](size_t position) {
    return !std::ranges::all_of(tensors_in(inputs.arguments[position]), is_dense_floating);
  });
  return positions;
}

std::vector<Variation> Sweep::in_each_choice(Aim aim) const {
  std::vector variations(1 + picks.size(), stated);
  for (size_t i = 0; i < variations.size(); ++i) {
    variations[i].aim = aim;
    if (i > 0) variations[i].picks = {picks[i - 1]};
  }
  return variations;
}

bool Sweep::may_take_any_number(size_t position) const {
  auto type = op.arguments()[position].type();
  if (type->kind() == c10::TypeKind::OptionalType) type = type->containedType(0);
  return (type->kind() == c10::TypeKind::NumberType || type->kind() == c10::TypeKind::FloatType) &&
         !spec.is_custom();
}

bool Sweep::has_users_kernel() const {
  const auto is_loaded = [](const OptionalText& form) {
    return form && has_loaded_kernel(Operator::get(*form), test_device().type());
  };
  return spec.is_custom() || is_loaded(spec.name) || is_loaded(spec.out) ||
         is_loaded(spec.in_place) || is_claimed_by_loaded(op.schema());
}

Variation Sweep::with_dtype(c10::ScalarType dtype) const {
  Variation variation = stated;
  variation.dtype = dtype;
  return variation;
}

std::vector<c10::ScalarType> swept_dtypes() {
  return {c10::kFloat,        c10::kDouble,        c10::kHalf, c10::kBFloat16,
          c10::kComplexFloat, c10::kComplexDouble, c10::kLong, c10::kInt,
          c10::kShort,        c10::kChar,          c10::kByte, c10::kBool};
}

std::vector<c10::ScalarType> Sweep::candidate_dtypes() const {
  if (spec.dtypes.empty()) return swept_dtypes();
  std::vector<c10::ScalarType> candidates;
  for (const auto& name : spec.dtypes) candidates.push_back(dtype_named(name));
  return candidates;
}

}  // namespace optest
