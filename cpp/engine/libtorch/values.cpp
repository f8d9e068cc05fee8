#include "engine/libtorch/values.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ScalarOps.h>
#include <ATen/core/jit_type.h>
#include <ATen/ops/cat.h>
#include <c10/util/strides.h>

#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

void for_each_item(c10::ArrayRef<IValue> values, c10::function_ref<void(const IValue&)> visit) {
  for (const auto& value : values)
    value.isList() ? for_each_item(value.toListRef(), visit) : visit(value);
}

template <class Visit>
bool visit_floating(c10::ScalarType dtype, Visit visit) {
  return (dtype == c10::kFloat && visit(float())) || (dtype == c10::kDouble && visit(double())) ||
         (dtype == c10::kHalf && visit(c10::Half())) ||
         (dtype == c10::kBFloat16 && visit(c10::BFloat16()));
}

IValue coerce_to(const IValue& value, const c10::TypePtr& type, std::optional<int32_t> length) {
  switch (type->kind()) {
    case c10::TypeKind::OptionalType:
      return value.isNone() ? value : coerce_to(value, type->containedType(0), length);
    case c10::TypeKind::ListType: {
      const auto item_type = type->containedType(0);
      const Values items =
          value.isList() ? value.toListRef().vec() : Values(length.value_or(1), value);
      c10::impl::GenericList list(item_type);
      for (const auto& item : items) list.push_back(coerce_to(item, item_type, std::nullopt));
      return list;
    }
    case c10::TypeKind::TensorType:
      if (value.isScalar()) return at::native::wrapped_scalar_tensor(value.toScalar());
      if (value.isNone()) return at::Tensor();
      break;
    case c10::TypeKind::FloatType:
      if (value.isInt()) return value.toScalar().toDouble();
      break;
    case c10::TypeKind::BoolType:
      if (value.isInt()) return value.toInt() != 0;
      break;
    case c10::TypeKind::IntType:
      if (value.isBool()) return int64_t{value.toBool()};
      break;
    case c10::TypeKind::NumberType:
      if (value.isScalar()) return value;
      break;
    case c10::TypeKind::DeviceObjType:
      if (value.isString()) return c10::Device(value.toStringRef());
      break;
    default:
      break;
  }
  // Boxed kernels would take a value of another type unchecked.
  TORCH_CHECK(value.type()->isSubtypeOf(*type), "expected ", type->str(), ", got ",
              value.tagKind());
  return value;
}

}  // namespace

IValue make_list(c10::ArrayRef<IValue> items) {
  c10::impl::GenericList list(c10::AnyType::get());
  for (const auto& item : items) list.push_back(item);
  return list;
}

IValue make_int_list(c10::IntArrayRef items) {
  return make_list(Values(items.begin(), items.end()));
}

std::vector<int64_t> to_ints(const IValue& list) {
  TORCH_CHECK(list.isList(), "expected a list of integers, got ", list.tagKind());
  std::vector<int64_t> ints;
  for (const auto& item : list.toListRef()) {
    TORCH_CHECK(item.isInt(), "expected an integer, got ", item.tagKind());
    ints.push_back(item.toInt());
  }
  return ints;
}

Values flatten(c10::ArrayRef<IValue> values) {
  Values flat;
  flat.reserve(values.size());
  for_each_item(values, [&](const IValue& item) { flat.push_back(item); });
  return flat;
}

std::vector<at::Tensor> tensors_in(c10::ArrayRef<IValue> values) {
  std::vector<at::Tensor> tensors;
  tensors.reserve(values.size());
  for_each_item(values, [&](const IValue& item) {
    if (item.isTensor() && item.toTensor().defined()) tensors.push_back(item.toTensor());
  });
  return tensors;
}

IValue map_tensors(const IValue& value, TensorMap map) {
  if (value.isTensor()) return value.toTensor().defined() ? map(value.toTensor()) : value;
  if (!value.isList()) return value;
  c10::impl::GenericList list(value.toList().elementType());
  for (const auto& item : value.toListRef()) list.push_back(map_tensors(item, map));
  return list;
}

Values map_tensors(const Values& values, TensorMap map) {
  Values mapped;
  mapped.reserve(values.size());
  for (const auto& value : values) mapped.push_back(map_tensors(value, map));
  return mapped;
}

Values with_own_lists(Values values) {
  for (auto& value : values) {
    if (value.isList()) value = value.toList().copy();
  }
  return values;
}

IValue coerce(const IValue& value, const c10::Argument& argument) {
  if (value.isTensor() && argument.type()->kind() == c10::TypeKind::TensorType) return value;
  try {
    return coerce_to(value, argument.type(), argument.N());
  } catch (const c10::Error& error) {
    TORCH_CHECK(false, "argument '", argument.name(), "': ", brief(error));
  }
}

bool is_dense(const at::Tensor& tensor) {
  return tensor.defined() && tensor.layout() == at::kStrided && tensor.has_storage() &&
         !tensor.is_quantized() && !tensor.is_nested() && !tensor._is_zerotensor();
}

bool is_wrapped_number(const at::Tensor& tensor) {
  return tensor.unsafeGetTensorImpl()->is_wrapped_number();
}

bool is_inexact(c10::ScalarType dtype) {
  return c10::isFloatingType(dtype) || c10::isComplexType(dtype);
}

at::Tensor plain_values(const at::Tensor& tensor) {
  if (tensor.is_nested()) {
    std::vector<at::Tensor> parts = tensor.unbind();
    for (auto& part : parts) part = plain_values(part).flatten();
    return parts.empty() ? tensor.values().cpu() : at::cat(parts);
  }
  if (tensor.is_quantized()) return plain_values(tensor.dequantize());
  // In 16 bits a sum of many duplicates would stall, through no fault of the op that stored them.
  if (tensor.is_sparse() && c10::isReducedFloatingType(tensor.scalar_type()) &&
      tensor.element_size() == 2)
    return plain_values(tensor.cpu().to(c10::kFloat)).to(tensor.scalar_type());
  if (tensor.layout() != at::kStrided) return plain_values(tensor.cpu().to_dense());
  if (tensor._is_zerotensor()) return tensor.new_zeros(tensor.sizes()).cpu();
  if (tensor.is_cpu() && !tensor.is_conj() && !tensor.is_neg()) {
    if (tensor.is_contiguous()) return tensor;
    const auto copy =
        new_cpu_tensor(tensor, tensor.nbytes(), c10::contiguous_strides(tensor.sizes()), 0);
    copy_elements(copy, tensor);
    return copy;
  }
  return tensor.cpu().resolve_conj().resolve_neg().contiguous();
}

at::Tensor converted(const at::Tensor& tensor, c10::ScalarType dtype) {
  if (tensor.scalar_type() == dtype) return tensor;
  at::Tensor result;
  const bool is_done =
      tensor.is_contiguous() && visit_floating(tensor.scalar_type(), [&]<class From>(From) {
        return visit_floating(dtype, [&]<class To>(To) {
          result = at::detail::empty_cpu(tensor.sizes(), dtype);
          const auto* from = static_cast<const From*>(tensor.const_data_ptr());
          std::transform(from, from + tensor.numel(), static_cast<To*>(result.mutable_data_ptr()),
                         [](From value) -> To { return static_cast<double>(value); });
          return true;
        });
      });
  return is_done ? result : tensor.to(dtype);
}

}  // namespace optest
