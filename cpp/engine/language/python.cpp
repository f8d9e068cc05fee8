#include "engine/language/python.h"

#include <ATen/core/Generator.h>
#include <ATen/core/jit_type.h>
#include <c10/util/strides.h>

#include <charconv>
#include <cmath>

#include "engine/language/constants.h"

namespace optest {
namespace {

constexpr int64_t kLongestLiteral = 48;

std::string python_float(double number, bool single) {
  if (std::isnan(number)) return "nan";
  char digits[32];
  const auto end = single ? std::to_chars(digits, std::end(digits), static_cast<float>(number)).ptr
                          : std::to_chars(digits, std::end(digits), number).ptr;
  const std::string text(digits, end);
  return text.find_first_of(".ei") == std::string::npos ? text + ".0" : text;
}

std::string python_elements(const at::Tensor& tensor) {
  if (tensor.dim() == 0) return python_number(tensor.item(), tensor.scalar_type());
  std::vector<std::string> rows;
  for (const auto& row : tensor.unbind()) rows.push_back(python_elements(row));
  return "[" + c10::Join(", ", rows) + "]";
}

}  // namespace

std::string python_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    char escape[5];
    std::snprintf(escape, sizeof escape, "\\x%02x", letter);
    const bool special = letter < ' ' || letter == '"' || letter == '\\';
    quoted += letter == '\n' ? "\\n" : special ? escape : std::string(1, letter);
  }
  return quoted + '"';
}

std::string python_number(const c10::Scalar& number, c10::ScalarType precision) {
  const bool single = c10::toRealValueType(precision) != c10::kDouble;
  if (number.isBoolean()) return number.toBool() ? "True" : "False";
  if (number.isFloatingPoint()) return python_float(number.toDouble(), single);
  if (!number.isComplex()) return c10::str(number);
  const auto value = number.toComplexDouble();
  return c10::str("complex(", python_float(value.real(), single), ", ",
                  python_float(value.imag(), single), ")");
}

std::string python_layout(std::string text, const at::Tensor& tensor) {
  if (tensor.is_conj()) text += ".conj_physical()";
  if (tensor.is_neg()) text += ".neg()";
  if (tensor.storage_offset() != 0 ||
      !tensor.strides().equals(c10::contiguous_strides(tensor.sizes()))) {
    text = c10::str("restride(", text, ", ", tensor.strides(), ", ", tensor.storage_offset(), ")");
  }
  if (tensor.is_conj()) text += ".conj()";
  if (tensor.is_neg()) text += "._neg_view()";
  return text;
}

std::string python_op(const Operator& op) {
  std::string name = op.schema().name();
  name.replace(name.find("::"), 2, ".");
  const std::string& overload = op.schema().overload_name();
  name = "torch.ops." + name;
  // Some overloads and arguments are named like Python's keywords, such as `from`.
  return overload == "from" ? "getattr(" + name + ", \"from\")"
                            : name + "." + (overload.empty() ? "default" : overload);
}

std::string python_call(const Operator& op, const std::vector<std::string>& arguments) {
  std::vector<std::string> given;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto& argument = op.arguments()[i];
    const bool by_name = argument.kwarg_only() || given.size() < i;
    if (!arguments[i].empty())
      given.push_back((by_name ? argument.name() + "=" : "") + arguments[i]);
  }
  return python_op(op) + "(" + c10::Join(", ", given) + ")";
}

std::string python_returns(const Operator& op, const std::string& call) {
  return op.schema().returns().size() > 1 ? "list(" + call + ")" : "[" + call + "]";
}

void Recipes::name(const IValue& value, const std::string& text) {
  naming_ = true;
  note(value, text);
}

void Recipes::note(const IValue& value, const std::string& text) {
  if (value.isTensor()) {
    recipes_.try_emplace(value.unsafeToTensorImpl(), Recipe{value.toTensor(), text, naming_});
  } else if (value.isList()) {
    size_t index = 0;
    for (const auto& item : value.toListRef()) note(item, c10::str(text, "[", index++, "]"));
  }
}

std::string Recipes::spell_tensor(const at::Tensor& tensor) const {
  if (!tensor.defined()) return "None";
  if (is_wrapped_number(tensor)) return python_number(tensor.item());
  const auto found = recipes_.find(tensor.unsafeGetTensorImpl());
  if (found != recipes_.end() &&
      (found->second.named || !is_dense(tensor) || tensor.numel() > kLongestLiteral)) {
    return found->second.text;
  }
  const auto values = plain_values(tensor);
  const auto start = values.numel() == 0 ? c10::str("torch.empty(", values.sizes())
                                         : "torch.tensor(" + python_elements(values);
  const auto text = start + ", dtype=torch." + name_of(values.scalar_type()) + ")";
  return is_dense(tensor) ? python_layout(text, tensor) : text;
}

std::string Recipes::spell(const IValue& value) const {
  if (value.isTensor()) return spell_tensor(value.toTensor());
  if (value.isScalar()) return python_number(value.toScalar());
  if (value.isString()) return python_string(value.toStringRef());
  if (value.isDevice()) return "torch.device(" + python_string(value.toDevice().str()) + ")";
  if (value.isGenerator()) {
    return c10::str("torch.Generator().manual_seed(", value.toGenerator().current_seed(), ")");
  }
  if (value.isStorage()) {
    for (const auto& [impl, recipe] : recipes_) {
      if (impl->has_storage() && impl->storage().is_alias_of(value.toStorage())) {
        return spell_tensor(recipe.keep_alive) + ".untyped_storage()";
      }
    }
  }
  if (!value.isList()) return "None";
  std::vector<std::string> items;
  for (const auto& item : value.toListRef()) items.push_back(spell(item));
  return "[" + c10::Join(", ", items) + "]";
}

std::string Recipes::spell(const IValue& value, const c10::Argument& argument) const {
  auto type = argument.real_type();
  if (type->kind() == c10::TypeKind::OptionalType) type = type->containedType(0);
  const bool is_dtype = type->kind() == c10::TypeKind::ScalarTypeType && value.isInt();
  return is_dtype ? "torch." + name_of(value.toScalarType()) : spell(value);
}

}  // namespace optest
