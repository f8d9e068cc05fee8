#include "harness/runtime/loaded.h"

#include <dlfcn.h>

#include <torch/library.h>

#include <atomic>
#include <set>

#include "kernels/file_holding.h"

namespace optest {
namespace {

using c10::DispatchKey;

constexpr DispatchKey kBackendKeys[] = {
    DispatchKey::CPU,  DispatchKey::SparseCPU,    DispatchKey::SparseCsrCPU, DispatchKey::MkldnnCPU,
    DispatchKey::CUDA, DispatchKey::QuantizedCPU, DispatchKey::Meta};

// Not thread-local: a kernel may call other ops from its OpenMP threads.
std::atomic<int> loaded_kernels_in_use = 0;
std::set<std::pair<std::string, c10::DeviceType>> replaced_kernels;
std::set<std::string> stock_ops;
std::string our_library;

struct StockKernel {
  c10::OperatorHandle op;
  DispatchKey key;
  c10::SafeKernelFunction kernel;
};

struct KernelSwitch final : c10::OperatorKernel {
  KernelSwitch(c10::SafeKernelFunction stock, c10::SafeKernelFunction loaded)
      : stock(std::move(stock)), loaded(std::move(loaded)) {}

  void operator()(const c10::OperatorHandle& op, c10::DispatchKeySet keys, c10::Stack* stack) {
    (loaded_kernels_in_use > 0 ? loaded : stock).callBoxed(op, keys, stack);
  }

  c10::SafeKernelFunction stock;
  c10::SafeKernelFunction loaded;
};

std::vector<StockKernel> capture_stock_kernels() {
  std::vector<StockKernel> kernels;
  for (const auto& name : c10::Dispatcher::singleton().getAllOpNames()) {
    const auto op = c10::Dispatcher::singleton().findSchema(name);
    if (!op) continue;
    stock_ops.insert(c10::toString(name));
    for (const auto key : kBackendKeys) {
      if (op->hasComputedKernelForDispatchKey(key)) {
        kernels.push_back({*op, key, op->getComputedKernelForDispatchKey(key)});
      }
    }
  }
  return kernels;
}

void switch_if_replaced(const StockKernel& stock) {
  auto current = stock.op.getComputedKernelForDispatchKey(stock.key);
  if (current.debug() == stock.kernel.debug()) return;
  const auto backend = c10::toBackendComponent(stock.key);
  replaced_kernels.emplace(c10::toString(stock.op.operator_name()),
                           backend == c10::BackendComponent::MetaBit   ? c10::kMeta
                           : backend == c10::BackendComponent::CUDABit ? c10::kCUDA
                                                                       : c10::kCPU);
  auto kernel = c10::KernelFunction::makeFromBoxedFunctor(
      std::make_unique<KernelSwitch>(stock.kernel, std::move(current)));
  // Never freed: the switch must outlive the libraries' own registrations at exit.
  new c10::RegistrationHandleRAII(c10::Dispatcher::singleton().registerImpl(
      stock.op.operator_name(), stock.key, std::move(kernel), std::nullopt, nullptr, "op_tests"));
}

void open_library(const std::string& path) {
  if (!dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    throw SetupError(std::string("cannot load a library: ") + dlerror());
  }
}

}  // namespace

void load_libraries(const Settings& settings) {
  if (!settings.libraries.empty()) {
    const auto stock = capture_stock_kernels();
    for (const auto& path : settings.libraries) open_library(path);
    for (const auto& kernel : stock) switch_if_replaced(kernel);
  }
  // Ours come last, so that they take only the names that users' libraries left alone.
  our_library = settings.kernels_library;
  if (!our_library.empty()) open_library(our_library);
}

bool has_loaded_kernel(const Operator& op, c10::DeviceType device) {
  if (stock_ops.empty()) return false;
  const std::string name = c10::toString(op.handle().operator_name());
  return !stock_ops.contains(name) || replaced_kernels.contains({name, device}) ||
         (device == c10::kPrivateUse1 && op.has_kernel(DispatchKey::PrivateUse1));
}

Kernel owner_of(const void* address) {
  static const auto libtorch = sr_kernels::file_holding(&c10::Dispatcher::singleton());
  const auto file = sr_kernels::file_holding(address);
  if (file == libtorch) return Kernel::stock;
  return !file.empty() && file == our_library ? Kernel::out : Kernel::loaded;
}

UseLoadedKernels::UseLoadedKernels() { ++loaded_kernels_in_use; }
UseLoadedKernels::~UseLoadedKernels() { --loaded_kernels_in_use; }

}  // namespace optest
