#include "engine/comparison/compare.h"

#include "engine/comparison/elements.h"
#include "engine/language/constants.h"

namespace optest {
namespace {

Difference compare_structure(const IValue& actual, const IValue& expected, bool dtypes,
                             bool empty_is_free) {
  const auto differ = [](Symptom symptom, const char* what, const auto& a, const auto& e) {
    return Mismatch{symptom, c10::str(what, a, ", expected ", e)};
  };
  const auto kind = [](const IValue& value) {
    return value.isTensor() && !value.toTensor().defined() ? "None" : value.tagKind();
  };
  if (kind(actual) != kind(expected))
    return differ(Symptom::dtype, " is ", kind(actual), kind(expected));
  if (!actual.isTensor() || !holds_numbers(actual)) return std::nullopt;
  const auto &a = actual.toTensor(), &e = expected.toTensor();
  if (a.layout() != e.layout())
    return differ(Symptom::dtype, " has layout ", a.layout(), e.layout());
  if (a.is_nested() || e.is_nested()) {
    if (a.numel() != e.numel())
      return differ(Symptom::shape, " has elements: ", a.numel(), e.numel());
  } else if (a.sizes() != e.sizes() && !(empty_is_free && a.numel() == 0 && e.numel() == 0)) {
    return differ(Symptom::shape, " has shape ", a.sizes(), e.sizes());
  }
  if (dtypes && a.dtype() != e.dtype()) {
    return differ(Symptom::dtype, " has dtype ", name_of(a.scalar_type()),
                  name_of(e.scalar_type()));
  }
  return std::nullopt;
}

// A stated reference may leave its result in the dtype that it computed in.
bool is_only_wider(const Comparison& how, const IValue& actual, const IValue& expected) {
  if (!how.users_reference || !actual.isTensor() || !expected.isTensor() ||
      !holds_numbers(actual) || !holds_numbers(expected))
    return false;
  const auto own = actual.toTensor().scalar_type(), wide = expected.toTensor().scalar_type();
  return is_working_dtype(own) && is_working_dtype(wide) &&
         c10::isComplexType(own) == c10::isComplexType(wide) &&
         epsilon_of(wide) < epsilon_of(own) && epsilon_of(wide) <= epsilon_of(c10::kFloat) &&
         epsilon_of(own) <= epsilon_of(how.input_precision);
}

}  // namespace

std::string result_name(size_t index, size_t count) {
  return count == 1 ? "the result" : c10::str("result ", index);
}

Difference compare_strides(const Values& actual, const Values& expected) {
  const auto got = tensors_in(actual), wanted = tensors_in(expected);
  for (size_t i = 0; i < got.size(); ++i) {
    if (!is_dense(wanted[i]) || wanted[i].numel() == 0 || !wanted[i].is_non_overlapping_and_dense())
      continue;
    for (int64_t dim = 0; dim < wanted[i].dim(); ++dim) {
      if (wanted[i].size(dim) == 1 || got[i].stride(dim) == wanted[i].stride(dim)) continue;
      return Mismatch{Symptom::strides, c10::str("result ", i, " has strides ", got[i].strides(),
                                                 ", expected ", wanted[i].strides())};
    }
  }
  return std::nullopt;
}

Difference compare_predicted_strides(const Values& predicted, const Values& real) {
  for (size_t i = 0; i < real.size(); ++i) {
    if (!real[i].isTensor() || !is_dense(real[i].toTensor())) continue;
    const at::Tensor &said = predicted[i].toTensor(), &is = real[i].toTensor();
    for (int64_t dim = 0; dim < is.dim() && is.numel() > 0; ++dim) {
      if (is.size(dim) == 1 || said.stride(dim) == is.stride(dim)) continue;
      return Mismatch{Symptom::strides, c10::str("result ", i, " has strides ", said.strides(),
                                                 ", but the real one has ", is.strides())};
    }
  }
  return std::nullopt;
}

Difference Comparison::structure(const Values& actual, const Values& expected) const {
  if (actual.size() != expected.size()) {
    return Mismatch{Symptom::shape,
                    c10::str(actual.size(), " results, expected ", expected.size())};
  }
  const bool dtypes = path != Path::wider && !any_dtype;
  for (size_t i = 0; i < actual.size(); ++i) {
    if (auto mismatch = compare_structure(actual[i], expected[i],
                                          dtypes && !is_only_wider(*this, actual[i], expected[i]),
                                          users_reference)) {
      mismatch->message = result_name(i, actual.size()) + mismatch->message;
      return mismatch;
    }
  }
  return std::nullopt;
}

Difference Comparison::values(const Values& actual, const Values& expected) const {
  for (size_t i = 0; i < actual.size(); ++i) {
    Difference mismatch;
    if (holds_numbers(expected[i])) {
      mismatch = compare_elements(*this, values_of(actual[i]), values_of(expected[i]),
                                  leeway ? leeway->at(i) : Leeway());
    } else if (actual[i].isString() && actual[i] != expected[i]) {
      mismatch = {Symptom::values, c10::str(" is ", actual[i], ", expected ", expected[i])};
    }
    if (!mismatch) continue;
    mismatch->result = i;
    mismatch->message = result_name(i, actual.size()) + mismatch->message;
    return mismatch;
  }
  return std::nullopt;
}

Difference Comparison::structure_and_values(const Values& actual, const Values& expected) const {
  const Difference mismatch = structure(actual, expected);
  return mismatch ? mismatch : values(actual, expected);
}

bool Comparison::is_quantised(c10::ScalarType result) const {
  return path != Path::same &&
         (c10::isFloat8Type(result) || (quantises && is_eight_bit_number(result)));
}

}  // namespace optest
