#include "harness/judge/compare.h"

#include <ATen/ScalarOps.h>

#include <cmath>
#include <complex>

#include "harness/language/constants.h"
#include "harness/language/python.h"
#include "harness/runtime/guarded_allocator.h"

namespace optest {
namespace {

using Complex = std::complex<double>;

// How many times the observed spread a result may be off, since a few samples understate it.
constexpr double kSpreadFactor = 4;

double rtol_of(c10::ScalarType dtype) {
  const auto real = c10::toRealValueType(dtype);
  return real == c10::kDouble ? 1e-10 : real == c10::kFloat ? 1e-5 : 2 * epsilon_of(real);
}

bool is_finite(Complex value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); }

double magnitude(Complex value) {
  return value.imag() == 0 ? std::abs(value.real()) : std::abs(value);
}

struct Elements {
  explicit Elements(const at::Tensor& values)
      : wide(widened(values)),
        complex(wide.is_complex()),
        data(static_cast<const double*>(wide.const_data_ptr())) {}

  Complex operator[](int64_t i) const {
    return complex ? Complex(data[2 * i], data[2 * i + 1]) : data[i];
  }

  double typical_magnitude() const {
    double mean = 0;
    const int64_t count = wide.numel();
    for (int64_t i = 0; i < count; ++i)
      mean += is_finite((*this)[i]) ? magnitude((*this)[i]) / count : 0;
    return mean;
  }

  at::Tensor wide;
  bool complex;
  const double* data;
};

at::Tensor values_of(const IValue& result) {
  return result.isTensor() ? plain_values(result.toTensor())
                           : c10::scalar_to_tensor(result.toScalar());
}

bool holds_numbers(const IValue& result) {
  return result.isScalar() || (result.isTensor() && result.toTensor().defined());
}

std::string result_name(size_t index, size_t count) {
  return count == 1 ? "the result" : c10::str("result ", index);
}

Mismatch wrong_element(const at::Tensor& actual, const at::Tensor& expected, int64_t flat_index) {
  std::vector<int64_t> index(expected.dim());
  for (int64_t dim = expected.dim() - 1, rest = flat_index; dim >= 0;
       rest /= expected.size(dim--)) {
    index[dim] = rest % expected.size(dim);
  }
  const auto text = [&](const at::Tensor& values) {
    return python_number(values.flatten()[flat_index].item(), values.scalar_type());
  };
  const auto* bytes = static_cast<const unsigned char*>(actual.const_data_ptr()) +
                      flat_index * actual.element_size();
  return {.symptom = "values",
          .message = c10::str(" at ", c10::IntArrayRef(index), " is ", text(actual), ", expected ",
                              text(expected)),
          .unwritten = std::count(bytes, bytes + actual.element_size(), kUnwrittenByte) ==
                       actual.element_size()};
}

Tolerance tolerance_for(const Comparison& how, c10::ScalarType dtype, const Elements& expected) {
  if (!is_inexact(dtype)) return how.at_least;
  double rtol = rtol_of(dtype);
  double scale = expected.typical_magnitude();
  // One large element must not excuse the others where each is computed on its own.
  if (how.elementwise) scale = std::min(scale, 1.0);
  if (how.path != Path::same) {
    rtol = std::max(rtol, rtol_of(how.input_precision)) * (how.path == Path::wider ? 4 : 2);
    scale = std::max(scale, 1.0);
  }
  return {std::max(rtol, how.at_least.rtol), std::max(rtol * scale, how.at_least.atol)};
}

Difference compare_elements(const Comparison& how, const at::Tensor& actual, at::Tensor expected,
                            const at::Tensor& spread) {
  if (same_bytes(actual, expected)) return std::nullopt;
  if (c10::isBitsType(actual.scalar_type())) return Mismatch{"values", " has other bits"};
  // Rounded as the actual values are, so that both overflow alike.
  if (how.path == Path::wider) expected = expected.to(actual.scalar_type());
  const Elements got(actual), wanted(expected);
  const Tolerance tolerance = tolerance_for(how, actual.scalar_type(), wanted);
  const double* moves = spread.defined() ? spread.const_data_ptr<double>() : nullptr;
  const auto real = c10::toRealValueType(actual.scalar_type());
  const double nearly_largest = real == c10::kHalf     ? 0x1p15
                                : real == c10::kDouble ? 0x1p1023
                                                       : 0x1p127;
  // A double cannot tell large integers apart.
  const bool is_long = actual.element_size() == 8 && !is_inexact(actual.scalar_type());
  const auto* got_long = static_cast<const int64_t*>(actual.const_data_ptr());
  const auto* wanted_long = static_cast<const int64_t*>(expected.const_data_ptr());
  for (int64_t i = 0, count = actual.numel(); i < count; ++i) {
    const Complex a = got[i], e = wanted[i];
    if (is_long ? got_long[i] == wanted_long[i] : a == e) continue;
    const double atol = tolerance.atol + (moves ? kSpreadFactor * moves[i] : 0);
    if (std::isinf(atol)) continue;
    // Close to the largest number, one order of operations overflows where another does not.
    if (is_inexact(actual.scalar_type()) && a.real() * e.real() > 0 &&
        is_finite(a) != is_finite(e) && std::min(magnitude(a), magnitude(e)) > nearly_largest) {
      continue;
    }
    if (is_finite(e)) {
      const double error = std::max(magnitude(a - e), is_long ? 1.0 : 0.0);
      if (error <= atol + tolerance.rtol * magnitude(e)) continue;
    } else if (got.complex ? !is_finite(a) : std::isnan(a.real()) && std::isnan(e.real())) {
      continue;  // C++ leaves open which part of a complex number is NaN and which infinite
    }
    Mismatch mismatch = wrong_element(actual, expected, i);
    mismatch.tolerance = {tolerance.rtol, atol};
    return mismatch;
  }
  return std::nullopt;
}

Difference compare_structure(const IValue& actual, const IValue& expected, bool dtypes) {
  const auto differ = [](const char* symptom, const char* what, const auto& a, const auto& e) {
    return Mismatch{symptom, c10::str(what, a, ", expected ", e)};
  };
  const auto kind = [](const IValue& value) {
    return value.isTensor() && !value.toTensor().defined() ? "None" : value.tagKind();
  };
  if (kind(actual) != kind(expected)) return differ("dtype", " is ", kind(actual), kind(expected));
  if (!actual.isTensor() || !holds_numbers(actual)) return std::nullopt;
  const auto &a = actual.toTensor(), &e = expected.toTensor();
  if (a.layout() != e.layout()) return differ("dtype", " has layout ", a.layout(), e.layout());
  if (a.is_nested() || e.is_nested()) {
    if (a.numel() != e.numel()) return differ("shape", " has elements: ", a.numel(), e.numel());
  } else if (a.sizes() != e.sizes()) {
    return differ("shape", " has shape ", a.sizes(), e.sizes());
  }
  if (dtypes && a.dtype() != e.dtype()) {
    return differ("dtype", " has dtype ", name_of(a.scalar_type()), name_of(e.scalar_type()));
  }
  return std::nullopt;
}

}  // namespace

Difference compare_strides(const Values& actual, const Values& expected) {
  const auto got = tensors_in(actual), wanted = tensors_in(expected);
  for (size_t i = 0; i < got.size(); ++i) {
    if (!is_dense(wanted[i]) || wanted[i].numel() == 0 || !wanted[i].is_non_overlapping_and_dense())
      continue;
    for (int64_t dim = 0; dim < wanted[i].dim(); ++dim) {
      if (wanted[i].size(dim) == 1 || got[i].stride(dim) == wanted[i].stride(dim)) continue;
      return Mismatch{"strides", c10::str("result ", i, " has strides ", got[i].strides(),
                                          ", expected ", wanted[i].strides())};
    }
  }
  return std::nullopt;
}

double epsilon_of(c10::ScalarType dtype) {
  if (!is_inexact(dtype)) return 0;
  const auto real = c10::toRealValueType(dtype);
  const int bits = real == c10::kDouble     ? 52
                   : real == c10::kFloat    ? 23
                   : real == c10::kHalf     ? 10
                   : real == c10::kBFloat16 ? 7
                                            : 3;
  return std::ldexp(1, -bits);
}

at::Tensor widened(const IValue& result) {
  if (!holds_numbers(result)) return {};
  const auto values = values_of(result);
  return values.to(values.is_complex() ? c10::kComplexDouble : c10::kDouble);
}

bool same_bytes(const at::Tensor& a, const at::Tensor& b) {
  return a.dtype() == b.dtype() && a.numel() == b.numel() &&
         (a.numel() == 0 || std::memcmp(a.const_data_ptr(), b.const_data_ptr(), a.nbytes()) == 0);
}

Difference Comparison::structure(const Values& actual, const Values& expected) const {
  if (actual.size() != expected.size()) {
    return Mismatch{"shape", c10::str(actual.size(), " results, expected ", expected.size())};
  }
  for (size_t i = 0; i < actual.size(); ++i) {
    if (auto mismatch = compare_structure(actual[i], expected[i], path != Path::wider)) {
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
                                  spread ? spread->at(i) : at::Tensor());
    } else if (actual[i].isString() && actual[i] != expected[i]) {
      mismatch = {"values", c10::str(" is ", actual[i], ", expected ", expected[i])};
    }
    if (!mismatch) continue;
    mismatch->message = result_name(i, actual.size()) + mismatch->message;
    return mismatch;
  }
  return std::nullopt;
}

}  // namespace optest
