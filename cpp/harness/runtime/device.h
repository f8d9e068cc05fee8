// The device under test, and moving values to it.
#pragma once

#include "harness/runtime/operator.h"

namespace optest {

// Throws DeviceAbsent with the cause if the device cannot hold a tensor.
void select_device(const std::string& name);
c10::Device test_device();
// Its type, as known failures and `needs` spell it.
std::string test_device_name();

// Waits for the device, and throws what its kernels reported.
void synchronize();
void seed_generators(uint64_t seed);

// A dense tensor's whole storage, gaps included, as a vector of its dtype.
at::Tensor storage_of(const at::Tensor& tensor);
// A copy that keeps strides, offset, what lies in the gaps, and the conjugate and negative bits.
at::Tensor copy_to(const at::Tensor& tensor, c10::Device device);
// Copies of the arguments on the device, but for those that `on_cpu` marks. Device arguments name
// the device, and a tensor that is passed twice stays one tensor.
Values place(const Values& arguments, c10::Device device, const std::vector<bool>& on_cpu = {});

// Whether an error says that the device has no kernel for a call, not that the call went wrong.
bool is_lack_of_kernel(const std::exception& error);
// Throws if the device has no tensors of the values' layouts, such as sparse ones.
void require_layouts_of(const Values& values);

// Whether the op has a CPU kernel but reaches the device only through its generic fallback.
bool uses_device_fallback(const Operator& op, const Operator* out);

}  // namespace optest
