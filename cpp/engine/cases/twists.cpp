#include "engine/cases/twists.h"

#include <cmath>

namespace optest {
namespace {

constexpr int64_t kWrongDim = 9;

IValue narrowed(const Aten& aten, const IValue& tensor, int64_t dim, int64_t length) {
  return aten("narrow_copy", {aten("contiguous", {tensor}), dim, 0, length});
}

IValue first_item(const Aten& aten, const IValue& tensor) {
  return aten("select_copy.int", {tensor, 0, 0});
}

IValue first_element(const Aten& aten, const IValue& tensor) {
  return first_item(aten, aten("flatten.using_ints", {tensor}));
}

IValue with_odd_item(const Aten& aten, const IValue& tensor, int64_t kind) {
  const double large = tensor.toTensor().element_size() > 2 ? 4096 : 16;
  const double factor = kind == nan_item ? NAN : kind == large_item ? large : 0;
  return aten("select_scatter",
              {tensor, aten("mul.Scalar", {first_item(aten, tensor), factor}), 0, 0});
}

IValue made_orthogonal(const Aten& aten, const at::Tensor& matrix) {
  TORCH_CHECK(matrix.size(-2) >= matrix.size(-1), "its columns cannot be orthogonal");
  const IValue any = Draw{aten, make_int_list(matrix.sizes()), c10::kDouble, 0}.any(Fill::plain);
  const IValue q = aten("linalg_qr", {any}).toListRef()[0];
  return aten("contiguous", {aten("to.dtype", {q, matrix.scalar_type()})});
}

// The last matrix of a batch gets a column of zeros, so that its rank is not in doubt.
IValue made_singular(const Aten& aten, const at::Tensor& matrices, int64_t column) {
  const auto singular = [&](const IValue& matrix) {
    return aten("index_fill.int_Scalar",
                {matrix, -1, aten.tensor(make_list({column}), c10::kLong), 0});
  };
  if (matrices.dim() == 2) return singular(matrices);
  return aten("select_scatter",
              {matrices, singular(aten("select_copy.int", {matrices, 0, -1})), 0, -1});
}

IValue with_bad_size(const Aten& aten, const IValue& tensor, int64_t level) {
  const int64_t dim = level / kBadSizes, kind = level % kBadSizes;
  if (kind == longer) return aten("cat", {make_list({tensor, tensor}), dim});
  return narrowed(aten, tensor, dim, kind == shorter ? tensor.toTensor().size(dim) - 1 : 0);
}

IValue with_last_integer(const IValue& argument, int64_t integer) {
  if (argument.isInt()) return integer;
  TORCH_CHECK(argument.isList() && !argument.toListRef().empty() && argument.toListRef()[0].isInt(),
              "it holds no integers");
  auto items = argument.toList().copy();
  items.set(items.size() - 1, integer);
  return items;
}

IValue with_bad_integer(const IValue& argument, size_t level) {
  if (level < std::size(kBadIntegers)) return with_last_integer(argument, kBadIntegers[level]);
  TORCH_CHECK(argument.isList() && !argument.toListRef().empty(), "it has no item to lose");
  auto items = argument.toList().copy();
  level == std::size(kBadIntegers) ? items.pop_back() : items.clear();
  return items;
}

IValue neighbour_of(const IValue& argument, size_t level) {
  const int64_t step = kNeighbourSteps[level % std::size(kNeighbourSteps)];
  if (argument.isInt()) return argument.toInt() + step;
  if (argument.isDouble()) return argument.toDouble() + step;
  TORCH_CHECK(argument.isList() && !argument.toListRef().empty(), "it holds no number");
  auto items = argument.toList().copy();
  const size_t item = items.size() - 1 - level / std::size(kNeighbourSteps) % items.size();
  items.set(item, neighbour_of(items.get(item), level));
  return items;
}

IValue twisted_tensor(const Variation& variation, const Aten& aten, const at::Tensor& tensor) {
  const int64_t level = variation.level;
  switch (variation.twist) {
    case Twist::broadcast_last:
      return narrowed(aten, tensor, -1, 1);
    case Twist::broadcast_first:
      return narrowed(aten, tensor, 0, 1);
    case Twist::wrong_shape:
      return narrowed(aten, tensor, -1, tensor.size(-1) - 1);
    case Twist::drop_first:
      return first_item(aten, tensor);
    case Twist::zero_dim:
      return first_element(aten, tensor);
    case Twist::all_nan:
      return aten("full_like", {tensor, NAN});
    case Twist::zero:
      return aten("full_like", {tensor, 0});
    case Twist::identity:
      return aten("add.Tensor",
                  {aten("full_like", {tensor, 0}), aten("eye.m", {tensor.size(-2), tensor.size(-1)},
                                                        {{"dtype", tensor.scalar_type()}})});
    case Twist::odd_item:
      return with_odd_item(aten, tensor, level);
    case Twist::orthogonal:
      return made_orthogonal(aten, tensor);
    case Twist::singular:
      return made_singular(aten, tensor, level);
    case Twist::bad_index:
      return aten("full_like", {tensor, level});
    case Twist::out_of_order:
      return aten("cat", {make_list({aten("slice_copy.Tensor", {tensor, -1, 0, 1}),
                                     aten("flip", {aten("slice_copy.Tensor", {tensor, -1, 1}),
                                                   make_int_list({-1})})}),
                          -1});
    case Twist::bad_rank:
      // This passes a check of the leading lengths.
      if (level == one_more_behind)
        return aten("stack", {make_list(Values(tensor.size(-1), tensor)), -1});
      return level == one_more    ? aten("unsqueeze_copy", {tensor, 0})
             : level == one_fewer ? first_item(aten, tensor)
                                  : first_element(aten, tensor);
    case Twist::all_empty:
      return is_dense(tensor) && level < tensor.dim() ? narrowed(aten, tensor, level, 0) : tensor;
    case Twist::bad_size:
      return with_bad_size(aten, tensor, level);
    default:
      return tensor;
  }
}

}  // namespace

IValue twisted_argument(const Variation& variation, const Aten& aten, const IValue& argument) {
  switch (variation.twist) {
    case Twist::twice:
    case Twist::int32_indices:
      return argument;
    case Twist::wrong_dim:
      return with_last_integer(argument, kWrongDim);
    case Twist::scalar:
      if (variation.special) return *variation.special;
      return is_inexact(variation.dtype) ? IValue(kExtremeReals[variation.level])
                                         : IValue(kExtremeIntegers[variation.level]);
    case Twist::neighbour:
      return neighbour_of(argument, variation.level);
    case Twist::bad_integer:
      return with_bad_integer(argument, variation.level);
    default:
      return map_tensors(argument, [&](const at::Tensor& tensor) {
        return twisted_tensor(variation, aten, tensor).toTensor();
      });
  }
}

}  // namespace optest
