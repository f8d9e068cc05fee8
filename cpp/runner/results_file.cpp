#include "runner/results_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "harness/harness.h"

namespace optest::runner {
namespace {

// A file is written beside its place and renamed, so that no reader sees half of it. Anything
// else, such as /dev/stdout, is written as it is.
struct Destination {
  explicit Destination(const std::string& path) : target(path) {
    struct stat status;
    if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
      draft = path;
      is_folder = S_ISDIR(status.st_mode);
      return;
    }
    if (char resolved[PATH_MAX]; realpath(path.c_str(), resolved)) target = resolved;
    draft = target + '.' + std::to_string(getpid()) + ".tmp";
  }

  std::string target;
  std::string draft;
  bool is_folder = false;
};

bool write_file(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (!file) return false;
  const bool whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  return std::fclose(file) == 0 && whole;
}

[[noreturn]] void refuse_path(const std::string& path, int error) {
  throw SetupError("--results: cannot write '" + path + "': " + std::strerror(error));
}

}  // namespace

void check_results_path(const std::string& path) {
  const Destination to(path);
  if (to.is_folder) refuse_path(path, EISDIR);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_path(path, errno);
  if (to.draft == to.target) return;
  if (!write_file(to.draft, "")) refuse_path(path, errno);
  std::remove(to.draft.c_str());
}

void write_results(const std::string& path, const std::string& text) {
  const Destination to(path);
  const bool direct = to.draft == to.target;
  if (write_file(to.draft, text) &&
      (direct || std::rename(to.draft.c_str(), to.target.c_str()) == 0)) {
    return;
  }
  const int error = errno;
  if (!direct) std::remove(to.draft.c_str());
  refuse_path(path, error);
}

}  // namespace optest::runner
