#include "engine/cases/inputs.h"

#include <algorithm>
#include <cmath>

#include "engine/cases/twists.h"
#include "engine/common/hash.h"

namespace optest {
namespace {

bool is_among(const std::vector<at::Tensor>& tensors, const IValue& value) {
  return value.isTensor() && std::ranges::any_of(tensors, [&](const at::Tensor& tensor) {
           return tensor.is_same(value.toTensor());
         });
}

bool is_laid_out(const at::Tensor& tensor) {
  return is_dense(tensor) && (!tensor.is_contiguous() || tensor.storage_offset() != 0 ||
                              tensor.is_conj() || tensor.is_neg());
}

void lay_out_arguments(const Operator& op, const Variation& variation, const Aten& aten,
                       const Interpreter& interpreter, Values& arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (variation.laid_out && (*variation.laid_out == i) == variation.all_but_that) continue;
    const bool lazy = variation.layout == Layout::conjugate || variation.layout == Layout::negative;
    if (lazy && op.writes(i) && !op.can_write_lazy_views()) continue;
    arguments[i] = map_tensors(arguments[i], [&](const at::Tensor& tensor) {
      // Repeating a slice would take a computed value, such as a sorted one, out of its domain.
      const bool allowed = variation.layout != Layout::expanded ||
                           (is_among(interpreter.drawn, tensor) && !op.writes(i));
      return allowed ? aten.noted(lay_out(tensor, variation.layout), tensor) : tensor;
    });
  }
}

// An argument can stand in for another that has its shape and dtype and takes any value.
size_t stand_in_for(size_t position, const Values& arguments, const Interpreter& interpreter) {
  TORCH_CHECK(is_among(interpreter.unbounded, arguments[position]), "it has a domain of its own");
  const auto& replaced = arguments[position].toTensor();
  for (size_t i = 0; i < position; ++i) {
    if (!is_among(interpreter.drawn, arguments[i])) continue;
    const auto& tensor = arguments[i].toTensor();
    if (tensor.sizes() == replaced.sizes() && tensor.dtype() == replaced.dtype()) return i;
  }
  TORCH_CHECK(false, "no other argument is like it");
}

}  // namespace

Inputs make_inputs(const Operator& op, const Variation& variation, uint64_t seed,
                   Recipes* recipes) {
  const Aten aten{recipes};
  Interpreter interpreter(aten, stable_hash("", seed + variation.draw));
  interpreter.fill = variation.fill;
  interpreter.special = variation.special;
  interpreter.picks = variation.picks;
  if (variation.fill >= Fill::minute && variation.fill <= Fill::infinite &&
      variation.scaled.empty())
    interpreter.band = {variation.fill, static_cast<size_t>(variation.level), variation.focus};
  if (variation.twist == Twist::int32_indices) interpreter.index_dtype = c10::kInt;

  Scope scope;
  for (const auto& symbol : variation.stated_case->symbols) {
    const auto& lengths = variation.lengths_of(symbol);
    scope[symbol.name] = symbol.is_shape ? make_int_list(lengths) : IValue(lengths[0]);
  }
  std::vector<std::optional<IValue>> given(op.arguments().size());
  const bool is_neighbour = variation.twist == Twist::neighbour;
  for (const auto& [name, expr] : variation.stated_case->bindings) {
    interpreter.dtype = name == variation.mixed ? variation.mixed_dtype : variation.dtype;
    interpreter.scale = name == variation.scaled ? std::ldexp(1, variation.level) : 1;
    IValue value = interpreter.evaluate_binding(name, *expr, scope);
    const auto position = op.schema().argumentIndexWithName(name);
    // At once, so that the values that are computed from it still suit it.
    if (is_neighbour && position == variation.twisted)
      value = twisted_argument(variation, aten, value);
    scope[name] = value;
    if (position) given[*position] = value;
  }

  Values arguments = complete_arguments(op, given);
  const size_t twisted = variation.twisted;
  const bool twice = variation.twist == Twist::twice;
  const size_t stand_in = twice ? stand_in_for(twisted, arguments, interpreter) : 0;
  if (variation.twist == Twist::all_empty) {
    for (IValue& argument : arguments) argument = twisted_argument(variation, aten, argument);
  } else if (variation.twist != Twist::none && !(is_neighbour && given.at(twisted))) {
    arguments.at(twisted) = twisted_argument(variation, aten, arguments.at(twisted));
    if (variation.twist == Twist::scalar)
      arguments[twisted] = coerce(arguments[twisted], op.arguments()[twisted]);
  }
  if (variation.layout != Layout::contiguous) {
    lay_out_arguments(op, variation, aten, interpreter, arguments);
  }
  if (twice) arguments[twisted] = arguments[stand_in];
  return {std::move(arguments),         std::move(scope),   std::move(interpreter.choices),
          std::move(interpreter.typed), interpreter.seeded, std::move(interpreter.free)};
}

uint64_t outline_of(c10::ArrayRef<IValue> arguments) {
  uint64_t hash = 0;
  const auto mix = [&](c10::IntArrayRef numbers) {
    for (const int64_t number : numbers) hash = stable_hash("", hash + number);
    hash = stable_hash(";", hash);
  };
  for (const auto& argument : arguments) {
    for (const auto& value : flatten(argument)) {
      if (value.isInt()) {
        mix(value.toInt());
      } else if (value.isScalar() || value.isString()) {
        hash = stable_hash(c10::str(value), hash);
      } else if (value.isTensor() && value.toTensor().defined()) {
        const auto& tensor = value.toTensor();
        mix({static_cast<int64_t>(tensor.scalar_type()), static_cast<int64_t>(tensor.layout()),
             tensor.is_conj(), tensor.is_neg(), is_dense(tensor) ? tensor.storage_offset() : 0});
        if (!tensor.is_nested()) mix(tensor.sizes());
        if (is_dense(tensor)) mix(tensor.strides());
      }
    }
    mix(argument.isNone());
  }
  return hash;
}

bool Inputs::is_strided() const { return std::ranges::any_of(tensors_in(arguments), is_laid_out); }

Values contiguous_copies(const Values& arguments) {
  return map_tensors(arguments, [](const at::Tensor& tensor) {
    return is_laid_out(tensor) ? tensor.clone(at::MemoryFormat::Contiguous) : tensor;
  });
}

}  // namespace optest
