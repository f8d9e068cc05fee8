#include "engine/libtorch/loaded.h"

#include <dlfcn.h>

#include <mutex>

#include "engine/libtorch/dispatch_keys.h"
#include "kernels/file_holding.h"

namespace optest {
namespace {

using c10::DispatchKey;

struct Inventory {
  std::vector<UsersKernel> kernels;
  std::unordered_multimap<std::string, const UsersKernel*> by_name;  // without the overload
  std::unordered_set<c10::OperatorName> stock_ops;                   // empty with no --load
  std::string our_library;

  std::mutex mutex;
  std::set<const UsersKernel*> run;
};
Inventory& inventory = *new Inventory;  // never destroyed: libraries may call ops at exit

void note_ran(const UsersKernel* kernel) {
  const std::lock_guard lock(inventory.mutex);
  inventory.run.insert(kernel);
}

void open_library(const std::string& path) {
  if (!dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    throw SetupError(std::string("cannot load a library: ") + dlerror());
  }
}

void list_kernels_of(const std::vector<std::string>& libraries, const Settings& settings) {
  Registrations before;
  bool opened_any = false;
  for (const auto& path : libraries) {
    const bool is_module = settings.imports.has(path);
    // It was given twice, or an earlier library needs it.
    if (!is_module && dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD)) continue;
    if (!is_module) open_library(path);
    if (const char* error = is_module ? settings.importer(path.c_str()) : nullptr)
      throw SetupError(error);
    Registrations after;
    // An earlier module may have imported this one.
    if (!is_module && !after.differs_from(before)) {
      throw SetupError(path +
                       " registers nothing: no op, kernel or fallback. Is its TORCH_LIBRARY_IMPL "
                       "compiled in, and not left behind in a static library?");
    }
    for (const auto& kernel : after.kernels_since(before))
      inventory.kernels.push_back({kernel, path});
    before = std::move(after);
    opened_any = true;
  }
  if (opened_any && inventory.kernels.empty()) {
    throw SetupError("no kernel is registered by " + c10::Join(" or ", libraries) +
                     ", so there is nothing of it to test");
  }
}

// Only once all are loaded, since a later library may define the op.
void require_known_names() {
  for (const UsersKernel& kernel : inventory.kernels) {
    if (const auto hint = misspelling_in(kernel)) {
      throw SetupError(c10::str(kernel.library, " registers a kernel at ", kernel.described().key,
                                " for '", kernel.op, "', but no op has that name", *hint));
    }
  }
}

void install_switches(std::unordered_map<c10::OperatorName, StockKernels> stock) {
  std::set<std::pair<std::string, std::optional<DispatchKey>>> taken;
  for (auto kernel = inventory.kernels.rbegin(); kernel != inventory.kernels.rend(); ++kernel) {
    // A later library's kernel hides an earlier one's.
    if (!taken.emplace(c10::toString(kernel->op), kernel->key).second) continue;
    inventory.by_name.emplace(kernel->op.name, &*kernel);
    const auto op = c10::Dispatcher::singleton().findSchema(kernel->op);
    if (!op || !kernel->key) continue;
    const StockKernels& its_stock = stock[kernel->op];
    kernel->replaces_stock = its_stock.contains(*kernel->key);
    kernel->serves = install_switch(*op, *kernel->key, its_stock, std::bind(note_ran, &*kernel));
  }
}

}  // namespace

LoadedKernel UsersKernel::described(int64_t cases) const {
  std::string name = c10::toString(op);
  if (name.starts_with("aten::")) name.erase(0, std::strlen("aten::"));
  return {library, name, key ? c10::toString(*key) : "static_runtime", cases};
}

bool UsersKernel::serves_calls_on(c10::DeviceType device, bool dense_only) const {
  return std::ranges::any_of(serves, [&](DispatchKey served) {
    if (served == key_on(device, DispatchKey::Dense) || served == DispatchKey::BackendSelect ||
        served == DispatchKey::Conjugate || served == DispatchKey::Negative) {
      return true;
    }
    return !dense_only && (served == key_on(device, DispatchKey::Sparse) ||
                           served == key_on(device, DispatchKey::SparseCsr) ||
                           served == key_on(device, DispatchKey::Quantized) ||
                           served == key_on(device, DispatchKey::NestedTensor) ||
                           (served == DispatchKey::MkldnnCPU && device == c10::kCPU));
  });
}

bool UsersKernel::serves_autograd_on(c10::DeviceType device) const {
  return !serves_calls_on(device) && std::ranges::any_of(serves, [&](DispatchKey served) {
    return served == key_on(device, DispatchKey::AutogradFunctionality) ||
           served == DispatchKey::ADInplaceOrView;
  });
}

bool UsersKernel::is_for_other_device_than(c10::DeviceType device) const {
  if (!key) return device != c10::kCPU;
  if (c10::isAliasDispatchKey(*key)) return false;
  // Such keys end with the name of their device's, as SparseCUDA and AutocastCPU do.
  const std::string_view name = c10::toString(*key);
  const bool is_for_one = c10::toBackendComponent(*key) != c10::BackendComponent::InvalidBit ||
                          c10::isBackendDispatchKey(*key) || name.starts_with("Autocast");
  return is_for_one && key != DispatchKey::Meta &&
         !name.ends_with(c10::toString(key_on(device, DispatchKey::Dense)));
}

void load_libraries(const Settings& settings) {
  if (settings.has_our_kernels()) inventory.our_library = settings.kernels_library;
  if (!settings.raw_values_library.empty()) open_library(settings.raw_values_library);
  std::vector<std::string> libraries = settings.libraries;
  std::erase(libraries, inventory.our_library);
  if (!libraries.empty()) {
    auto stock = capture_stock_kernels();
    for (const auto& [name, kernels] : stock) inventory.stock_ops.insert(name);
    list_kernels_of(libraries, settings);
    require_known_names();
    install_switches(std::move(stock));
  }
  // Ours come last, so that they take only the names that users' libraries left alone.
  if (!inventory.our_library.empty()) open_library(inventory.our_library);
}

const std::vector<UsersKernel>& users_kernels() { return inventory.kernels; }

std::vector<const UsersKernel*> users_kernels_of(const Operator& op) {
  std::vector<const UsersKernel*> kernels;
  const auto& name = op.handle().operator_name();
  for (auto [entry, end] = inventory.by_name.equal_range(name.name); entry != end; ++entry) {
    if (!entry->second->key || entry->second->op == name) kernels.push_back(entry->second);
  }
  return kernels;
}

const UsersKernel* users_kernel_at(const Operator& op, DispatchKey key) {
  for (const UsersKernel* kernel : users_kernels_of(op)) {
    if (kernel->key == key) return kernel;
  }
  return nullptr;
}

bool has_loaded_kernel(const Operator& op, c10::DeviceType device, bool dense_only) {
  if (inventory.stock_ops.empty()) return false;
  // A back end may register kernels later than it is loaded.
  if (device == c10::kPrivateUse1 && op.has_kernel(DispatchKey::PrivateUse1)) return true;
  return !inventory.stock_ops.contains(op.handle().operator_name()) ||
         std::ranges::any_of(users_kernels_of(op), [&](const UsersKernel* kernel) {
           return kernel->serves_calls_on(device, dense_only);
         });
}

Kernel owner_of(const void* address) {
  static const auto libtorch = sr_kernels::file_holding(&c10::Dispatcher::singleton());
  const auto file = sr_kernels::file_holding(address);
  if (file == libtorch) return Kernel::stock;
  return !file.empty() && file == inventory.our_library ? Kernel::out : Kernel::loaded;
}

std::set<const UsersKernel*> take_kernels_run() {
  const std::lock_guard lock(inventory.mutex);
  return std::exchange(inventory.run, {});
}

void note_static_runtime_kernel_ran(const std::string& name) {
  for (auto [entry, end] = inventory.by_name.equal_range(name); entry != end; ++entry) {
    if (!entry->second->key) note_ran(entry->second);
  }
}

}  // namespace optest
