// What a planted fault is: a function around a call of the stock kernel.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/core/function_schema.h>
#include <ATen/core/ivalue.h>

#include <functional>
#include <map>

namespace mutation {

using at::Tensor;
using c10::IValue;
using Values = std::vector<IValue>;

struct Call {
  const c10::FunctionSchema& schema;
  Values arguments;
  std::function<Values(Values)> stock;
  std::string parameter;  // the argument that the fault is about, if it names one

  // Only in a Static Runtime kernel.
  Values earlier_results = {};  // what the node's outputs still hold; empty on a first run
  Values* memory = nullptr;     // the node's own, kept from one run to the next
  bool has_constants = false;
  bool is_graph_output = false;

  Values run() const { return stock(arguments); }
  IValue& named() { return arguments.at(schema.argumentIndexWithName(parameter).value()); }
};

using Fault = std::function<Values(Call&)>;
using Faults = std::map<std::string, Fault>;
using Change = std::function<Tensor(const Tensor&)>;
using Test = std::function<bool(const Tensor&)>;

inline bool holds_tensor(const IValue& value) {
  return value.isTensor() ? value.toTensor().defined()
                          : value.isTensorList() && !value.toListRef().empty();
}

inline Tensor tensor_of(const IValue& value) {
  return value.isTensor() ? value.toTensor() : value.toListRef().front().toTensor();
}

inline void change_tensor(IValue& value, const Change& change) {
  if (value.isTensor()) {
    value = change(value.toTensor());
  } else {
    auto tensors = value.toTensorVector();
    tensors.front() = change(tensors.front());
    value = tensors;
  }
}

// The argument that the fault names, or else the first that holds data.
inline IValue& victim(Call& call) {
  if (!call.parameter.empty()) return call.named();
  return *std::ranges::find_if(call.arguments, holds_tensor);
}

// The kernel reads other values than it was given.
inline Fault misread(Test when, Change change) {
  return [=](Call& call) {
    IValue& input = victim(call);
    if (holds_tensor(input) && when(tensor_of(input))) change_tensor(input, change);
    return call.run();
  };
}

// The first result is spoilt for some inputs.
inline Fault miswrite(Test when, Change change) {
  return [=](Call& call) {
    const bool applies = holds_tensor(victim(call)) && when(tensor_of(victim(call)));
    Values results = call.run();
    if (applies && holds_tensor(results.front())) change_tensor(results.front(), change);
    return results;
  };
}

inline bool always(const Tensor&) { return true; }

inline Test has_dtype(c10::ScalarType dtype) {
  return [=](const Tensor& x) { return x.scalar_type() == dtype; };
}

// A copy with one element off by an eighth of its size and an eighth more, or by 1 in an integer.
inline Tensor with_last_element_wrong(const Tensor& result) {
  if (result.numel() == 0) return result;
  const Tensor copy = result.clone(at::MemoryFormat::Contiguous);
  const Tensor last = copy.view(-1)[-1];
  if (result.scalar_type() == c10::kBool) return last.logical_not_(), copy;
  if (c10::isIntegralType(result.scalar_type(), false)) return last.add_(1), copy;
  last.add_(last.abs().add(1).mul(0.125));
  return copy;
}

// The memory that a kernel touches if it takes the tensor for contiguous.
inline Tensor as_if_contiguous(const Tensor& x, int64_t offset) {
  const int64_t held = x.storage().nbytes() / x.element_size();
  const Tensor storage = x.as_strided({held}, {1}, 0);
  if (offset + x.numel() <= held) return storage.narrow(0, offset, x.numel()).view(x.sizes());
  // What lies past the storage's end is anyone's guess.
  const Tensor padded = x.new_zeros({offset + x.numel()});
  padded.narrow(0, 0, held).copy_(storage);
  return padded.narrow(0, offset, x.numel()).view(x.sizes());
}

}  // namespace mutation
