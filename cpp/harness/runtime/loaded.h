// Loads users' libraries while keeping stock libtorch as the reference.
//
// Note [Stock unless asked]
// A library that replaces a dispatcher kernel would make eager, out= and Static Runtime agree on a
// wrong answer, and could bend the harness's own arithmetic. So each replaced kernel is covered by
// a switch that runs the stock one, except while a UseLoadedKernels is alive.
#pragma once

#include "harness/harness.h"
#include "harness/runtime/operator.h"

namespace optest {

void load_libraries(const Settings& settings);

// Whether a loaded library gave the op a kernel that would run on this type of device.
bool has_loaded_kernel(const Operator& op, c10::DeviceType device);

// Whose code or data lies at the address: Kernel::stock, Kernel::out for ours, or Kernel::loaded.
Kernel owner_of(const void* address);

struct UseLoadedKernels {
  UseLoadedKernels();
  ~UseLoadedKernels();
  UseLoadedKernels(const UseLoadedKernels&) = delete;
};

}  // namespace optest
