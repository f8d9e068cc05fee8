#include "engine/run/options.h"

#include <sched.h>

#include <fstream>

namespace optest {

int available_cores() {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : kMaxJobs;
  // A container often sees all of its host's cores, and may use only a few.
  long quota = 0, period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return std::clamp<long>(cores, 1, kMaxJobs);
}

int64_t available_memory() {
  int64_t kibibytes = 0, limit = 0;
  std::ifstream figures("/proc/meminfo");
  for (std::string word; figures >> word && word != "MemAvailable:";) {
  }
  figures >> kibibytes;
  const bool is_limited = static_cast<bool>(std::ifstream("/sys/fs/cgroup/memory.max") >> limit);
  return is_limited ? std::min(limit, kibibytes << 10) : kibibytes << 10;
}

std::string Options::rerun_command(const std::string& pattern) const {
  std::string command = rerun_prefix + " --ops " + shell_quoted(pattern);
  if (settings.device != Settings().device) command += " --device " + shell_quoted(settings.device);
  if (settings.seed != 0) command += " --seed " + std::to_string(settings.seed);
  for (const auto& library : settings.libraries) {
    command += (settings.imports.has(library) ? " --import " : " --load ") + shell_quoted(library);
  }
  if (settings.kernels != KernelsMode::generated)
    command += " --kernels " + name_of(settings.kernels);
  if (!settings.known_failures) command += " --no-known-failures";
  if (settings.checks.text() != Settings().checks.text())
    command += " --checks " + shell_quoted(settings.checks.text());
  if (settings.against) command += " --against " + shell_quoted(settings.against->path);
  if (settings.vast) command += " --vast";
  if (explore > 0) command += " --explore " + decimal(explore);
  if (timeout != kDefaultTimeout) command += " --timeout " + decimal(timeout);
  return command;
}

}  // namespace optest
