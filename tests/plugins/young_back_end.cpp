// The simulated device with kernels of its own, which have the faults that FAULTS names.
#include <ATen/ops/cos.h>
#include <ATen/ops/sin.h>
#include <ATen/ops/tanh.h>
#include <ATen/ops/where.h>

#include "../../examples/simulated_device/device.cpp"

namespace {

bool has(const std::string& fault) {
  const char* faults = std::getenv("FAULTS");
  return faults && (" " + std::string(faults) + " ").find(" " + fault + " ") != std::string::npos;
}

Tensor as_if_contiguous(const Tensor& x) {
  const int64_t room = x.storage().nbytes() / x.element_size() - x.storage_offset();
  return room < x.numel() ? on_host(x) : at::from_blob(x.data_ptr(), x.sizes(), x.dtype());
}

Tensor faulty_copy(const Tensor& from, const Tensor& to, bool) {
  Tensor source = on_host(from);
  if (has("copy_strides") && !from.is_cpu()) source = as_if_contiguous(from);
  if (has("copy_doubles") && from.dtype() == c10::kDouble) source = source.to(c10::kFloat);
  if (has("copy_crash") && !from.is_cpu() && !to.is_cpu() && !to.is_contiguous()) std::abort();
  on_host(to).copy_(source);
  return to;
}

template <Tensor (*function)(const Tensor&)>
Tensor elementwise(const Tensor& self) {
  const bool is_plain = self.is_contiguous();
  TORCH_CHECK(!has("refuses") || self.dim() < 4, "rank ", self.dim(), " is not supported");
  if (has("crash") && self.numel() == 0) std::abort();
  const Tensor input = has("strides") && !is_plain ? as_if_contiguous(self) : on_host(self);
  Tensor result = function(input).contiguous();
  if (has("half") && self.dtype() == c10::kHalf) result.add_(1);
  if (has("float") && self.dtype() == c10::kFloat) result.add_(1);
  if (has("double") && self.dtype() == c10::kDouble) result.add_(1);
  if (has("tail") && result.numel() > 8 && result.numel() % 8 == 1 && !result.is_complex() &&
      result.is_floating_point())
    result.view(-1)[-1].add_(1);
  if (has("rare") && self.is_floating_point())
    result = at::where(input.gt(2.95).logical_and(input.lt(3)), result.add(1), result);
  return result.to(kSim);
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, m) {
  m.impl("_copy_from", faulty_copy);
  m.impl("sin", elementwise<at::sin>);
  m.impl("cos", elementwise<at::cos>);
  m.impl("tanh", elementwise<at::tanh>);
}

}  // namespace
