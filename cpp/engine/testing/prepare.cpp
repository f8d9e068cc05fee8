#include <ATen/Parallel.h>
#include <torch/version.h>

#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/guarded_allocator.h"
#include "engine/libtorch/loaded.h"
#include "engine/testing/test_op.h"
#include "engine/torchscript/schemas.h"

namespace optest {

std::string torch_release() {
  return c10::str(TORCH_VERSION_MAJOR, ".", TORCH_VERSION_MINOR, ".", TORCH_VERSION_PATCH);
}

std::vector<LoadedKernel> prepare(const Plan& plan, const Settings& settings) {
  c10::WarningUtils::set_warning_handler(new IgnoreWarnings);
  install_guarded_allocator();
  at::set_num_threads(settings.threads);
  if (settings.start_worker) settings.start_worker();
  load_libraries(settings);
  select_device(settings.device);
  for (const Op& op : plan.ops) require_registered_schemas(op);
  std::vector<LoadedKernel> kernels;
  for (const UsersKernel& kernel : users_kernels()) kernels.push_back(kernel.described());
  return kernels;
}

}  // namespace optest
