// What a worker does. This includes nothing of libtorch.
#pragma once

#include "engine/common/setup_error.h"
#include "engine/testing/result.h"

namespace optest {

class CheckList {
 public:
  // Of a text such as "default,overlap". Throws SetupError for an unknown check.
  explicit CheckList(std::string text);

  const std::string& text() const { return text_; }
  bool has(Check check, bool is_custom) const;
  // By its own name, and not as one of `default` or `all`.
  bool names(Check check) const { return named_ >> static_cast<int>(check) & 1; }

 private:
  std::string text_;
  uint32_t named_ = 0;
  bool has_default_ = false;
  bool has_all_ = false;
};

// The cause of death of a worker that was past its Limits.
constexpr const char* kTooSlow = "it took too long";

constexpr int64_t kBytesIfVast = int64_t{16} << 30;

// What --snapshot stored.
struct Snapshot {
  std::string path;
  std::string torch;
  std::string device;
  std::map<std::string, std::string> cases;  // by op, as snapshots/encoding.h reads them

  std::string about() const { return "torch " + torch + " on " + device; }
};

struct Settings {
  std::string device = "cpu";
  uint64_t seed = 0;
  std::vector<std::string> libraries;  // --load, as absolute paths
  // Those of them that are Python modules, and what imports one. That gives an error, or null.
  Words imports;
  const char* (*importer)(const char* module) = nullptr;
  void (*start_worker)() = nullptr;  // may register the ops, and the device
  KernelsMode kernels = KernelsMode::generated;
  std::string kernels_library;     // that holds them, where the plan has any
  std::string raw_values_library;  // where they are not part of the program
  bool known_failures = true;
  // Enough to take parallel paths, and the same on every machine, so that results are too.
  int threads = 2;
  CheckList checks{"default"};
  std::string python;             // that can run codegen.exact; without one there is no `exact`
  bool is_inside_python = false;  // which serves the ops of libtorch/twins.h
  bool vast = false;
  double seconds_to_explore = 0;  // for each op
  bool wants_every_fault = true;  // of an op, and not just the first few soon
  bool stores_cases = false;
  std::shared_ptr<const Snapshot> against;

  bool has_our_kernels() const { return kernels != KernelsMode::stock; }
  Kernel promised_for(const Op& op) const {
    return kernels == KernelsMode::all ? op.kernel_of_all.value_or(op.kernel) : op.kernel;
  }
  bool can_run(Check check) const {
    if (check == Check::fake || check == Check::decomposition || check == Check::definition)
      return is_inside_python;
    return check != Check::exact || !python.empty();
  }
  bool runs(Check check, const Op& op) const {
    if (check == Check::drift) return against != nullptr;
    return checks.has(check, op.is_custom()) && can_run(check);
  }
};

// Note [Surviving a crash]
// The engine names each step before it takes it. When a worker dies or hangs, the parent gives
// the op to a new worker along with the fatal steps so far. That worker reports those steps as
// failures without taking them, so the op's other cases still count.
class Steps {
 public:
  struct Fatal {
    std::string cause;  // "killed by SIGSEGV", "no answer within the time limit of 60 s"
    bool hang = false;

    Symptom symptom() const { return hang ? Symptom::hang : Symptom::crash; }
  };

  virtual ~Steps() = default;
  // Returns how the step ended an earlier worker. Otherwise notes it and restarts the time limit.
  virtual std::optional<Fatal> enter(uint64_t step) = 0;
  // Ends this worker, with the current step as the fatal one: the process is past saving.
  [[noreturn]] virtual void abandon(const std::string& cause) = 0;
};

// The libtorch release that the engine was compiled against, such as "2.13.0".
std::string torch_release();

// Loads the libraries, finds the device and checks custom schemas. Call it once, before test_op.
// Gives the kernels that the libraries registered.
std::vector<LoadedKernel> prepare(const Plan& plan, const Settings& settings);

// Tests what every op's test on a device relies on: allocation, copies, views and scalars.
OpResult test_foundations(const Op& foundations, const Settings& settings, Steps& steps);

// Tests the stated cases, whether they mean anything, and then their sweeps.
OpResult test_op(const Op& op, const Settings& settings, Steps& steps);

}  // namespace optest
