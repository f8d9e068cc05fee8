#include "engine/comparison/formats.h"

#include <ATen/ScalarOps.h>

#include <cmath>

namespace optest {
namespace {

struct FloatFormat {
  int fraction_bits;
  int least_normal_exponent;
};

FloatFormat format_of(c10::ScalarType dtype) {
  switch (c10::toRealValueType(dtype)) {
    case c10::kDouble:
      return {52, -1022};
    case c10::kFloat:
      return {23, -126};
    case c10::kHalf:
      return {10, -14};
    case c10::kBFloat16:
      return {7, -126};
    case c10::kFloat8_e4m3fn:
      return {3, -6};
    case c10::kFloat8_e4m3fnuz:
      return {3, -7};
    case c10::kFloat8_e5m2:
      return {2, -14};
    case c10::kFloat8_e5m2fnuz:
      return {2, -15};
    default:  // powers of two alone
      return {0, -127};
  }
}

}  // namespace

double epsilon_of(c10::ScalarType dtype) { return is_inexact(dtype) ? step_at(1, dtype) : 0; }

double step_at(double magnitude, c10::ScalarType dtype) {
  if (!is_inexact(dtype)) return 1;
  const auto [fraction_bits, least_exponent] = format_of(dtype);
  return std::ldexp(1, std::clamp(std::ilogb(magnitude), least_exponent, 1023) - fraction_bits);
}

int least_exponent_of(c10::ScalarType dtype) { return format_of(dtype).least_normal_exponent; }

double largest_of(c10::ScalarType dtype) {
  return std::ldexp(2 - epsilon_of(dtype), 1 - least_exponent_of(dtype));
}

bool is_working_dtype(c10::ScalarType dtype) {
  return is_inexact(dtype) && c10::elementSize(dtype) > 1;
}

bool is_double_precision(c10::ScalarType dtype) {
  return c10::toRealValueType(dtype) == c10::kDouble;
}

bool is_eight_bit_number(c10::ScalarType dtype) {
  return c10::isFloat8Type(dtype) || dtype == c10::kChar || dtype == c10::kByte;
}

c10::ScalarType precision_of(const Values& arguments) {
  auto coarsest = c10::kDouble;
  for (const auto& tensor : tensors_in(arguments)) {
    const auto dtype = tensor.scalar_type();
    if (is_working_dtype(dtype) && epsilon_of(dtype) > epsilon_of(coarsest)) coarsest = dtype;
  }
  return coarsest;
}

bool holds_numbers(const IValue& result) {
  return result.isScalar() || (result.isTensor() && result.toTensor().defined());
}

at::Tensor values_of(const IValue& result) {
  return result.isTensor() ? plain_values(result.toTensor())
                           : c10::scalar_to_tensor(result.toScalar());
}

at::Tensor widened(const IValue& result) {
  if (!holds_numbers(result)) return {};
  const auto values = values_of(result);
  return converted(values, values.is_complex() ? c10::kComplexDouble : c10::kDouble);
}

double mean_magnitude(const at::Tensor& wide) {
  const auto real = wide.is_complex() ? wide.abs() : wide;
  const double* data = real.const_data_ptr<double>();
  double mean = 0;
  const double share = 1.0 / real.numel();
  for (int64_t i = 0, count = real.numel(); i < count; ++i)
    mean += std::isfinite(data[i]) ? std::abs(data[i]) * share : 0;
  return mean;
}

bool same_bytes(const at::Tensor& a, const at::Tensor& b) {
  return a.dtype() == b.dtype() && a.numel() == b.numel() &&
         (a.numel() == 0 || std::memcmp(a.const_data_ptr(), b.const_data_ptr(), a.nbytes()) == 0);
}

}  // namespace optest
