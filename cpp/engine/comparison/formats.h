// What each dtype can hold.
#pragma once

#include <complex>

#include "engine/libtorch/values.h"

namespace optest {

// The gap between 1 and the next number; 0 for an exact dtype.
double epsilon_of(c10::ScalarType dtype);
// The gap between a number of this magnitude and the next; 1 for an exact dtype.
double step_at(double magnitude, c10::ScalarType dtype);
// Of the numbers of a floating or complex dtype.
int least_exponent_of(c10::ScalarType dtype);  // of the normal ones
double largest_of(c10::ScalarType dtype);
// Whether kernels do arithmetic in the dtype. They only store float8.
bool is_working_dtype(c10::ScalarType dtype);
// float64 and complex128, for which there is no wider dtype.
bool is_double_precision(c10::ScalarType dtype);
// float8, int8 and uint8, which quantised values are stored in.
bool is_eight_bit_number(c10::ScalarType dtype);

// The coarsest dtype to be computed in among the tensors; float64 if there is none.
c10::ScalarType precision_of(const Values& arguments);

// Whether a result is a tensor or a scalar.
bool holds_numbers(const IValue& result);
// Such a result as a contiguous CPU tensor.
at::Tensor values_of(const IValue& result);
// The same in doubles or complex doubles; undefined if the result is no number.
at::Tensor widened(const IValue& result);
// Of the finite elements of widened values.
double mean_magnitude(const at::Tensor& wide);
bool same_bytes(const at::Tensor& a, const at::Tensor& b);

using Complex = std::complex<double>;

inline bool is_finite(Complex value) {
  return std::isfinite(value.real()) && std::isfinite(value.imag());
}

inline double magnitude(Complex value) {
  return value.imag() == 0 ? std::abs(value.real()) : std::abs(value);
}

// Reads the elements of any dtype alike.
struct Elements {
  explicit Elements(const at::Tensor& values)
      : wide(widened(values)),
        complex(wide.is_complex()),
        data(static_cast<const double*>(wide.const_data_ptr())) {}

  Complex operator[](int64_t i) const {
    return complex ? Complex(data[2 * i], data[2 * i + 1]) : data[i];
  }

  at::Tensor wide;
  bool complex;
  const double* data;
};

// Real, and of a dtype that kernels compute in.
inline bool is_dense_floating(const at::Tensor& tensor) {
  return is_dense(tensor) && tensor.is_floating_point() && is_working_dtype(tensor.scalar_type());
}

}  // namespace optest
