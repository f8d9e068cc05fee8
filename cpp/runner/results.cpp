#include "runner/results.h"

#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runner/text.h"

namespace optest::runner {
namespace {

// Each of these functions takes and returns JSON text.
using Items = std::vector<std::string>;

std::string json_string(std::string_view bytes) {
  std::string json = "\"";
  for (const char letter : valid_utf8(bytes)) {
    if (letter == '"' || letter == '\\') {
      json += {'\\', letter};
    } else if (letter == '\n') {
      json += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      char escape[7];
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(letter));
      json += escape;
    } else {
      json += letter;
    }
  }
  return json + '"';
}

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string member(std::string_view key, const std::string& json) {
  return json_string(key) + ": " + json;
}

std::string joined(const Items& items, const char* separator) {
  std::string json;
  for (const auto& item : items) json.append(json.empty() ? "" : separator).append(item);
  return json;
}

std::string json_object(const Items& members, const char* separator = ", ") {
  return '{' + joined(members, separator) + '}';
}

std::string json_array(const Items& items, const char* separator = ", ") {
  return '[' + joined(items, separator) + ']';
}

std::string failure_json(const Failure& failure) {
  Items traits;
  for (const auto& [name, value] : failure.traits) {
    traits.push_back(member(name, json_string(value)));
  }
  return json_object({
      member("check", json_string(failure.check)),
      member("message", json_string(failure.message)),
      member("script", json_string(failure.script)),
      member("traits", json_object(traits)),
      member("known", string_or_null(failure.known)),
      member("known_source", string_or_null(failure.known_source)),
  });
}

std::string op_json(const Options& options, const Outcome& outcome) {
  const OpResult& result = outcome.result;
  Items checks, failures, stale;
  for (const auto& [check, status] : result.checks) {
    checks.push_back(member(check, json_string(name_of(status))));
  }
  for (const Failure& failure : result.failures) failures.push_back(failure_json(failure));
  for (const auto& source : result.stale) stale.push_back(json_string(source));
  const bool failed = result.status == Status::failed;
  return json_object({
      member("status", json_string(name_of(result.status))),
      member("reason", string_or_null(result.reason)),
      member("cases", std::to_string(result.cases)),
      member("kernel", string_or_null(result.kernel ? name_of(*result.kernel) : "")),
      member("family", json_string(outcome.op->family)),
      member("origin", json_string(outcome.op->origin)),
      member("device_fallback", json_bool(result.device_fallback)),
      member("seconds", decimal(std::round(outcome.seconds * 1000) / 1000)),
      member("checks", json_object(checks)),
      member("failures", json_array(failures)),
      member("stale", json_array(stale)),
      member("rerun", string_or_null(failed ? rerun_command(options, *outcome.op) : "")),
  });
}

std::string trace_json(const TraceCount& trace) {
  Items skipped;
  for (const auto& rows : trace.skipped) {
    skipped.push_back(json_object({
        member("source", json_string(rows.source)),
        member("reason", json_string(rows.reason)),
        member("rows", std::to_string(rows.rows)),
    }));
  }
  return json_object({
      member("rows", std::to_string(trace.rows)),
      member("run", std::to_string(trace.run)),
      member("skipped", json_array(skipped, ",\n  ")),
  });
}

std::string results_json(const Options& options, const Outcomes& outcomes) {
  Items ops;
  for (const auto& [name, outcome] : outcomes) {
    ops.push_back(member(name, op_json(options, outcome)));
  }
  Items members{
      member("format", "1"),
      member("torch", json_string(torch_release())),
      member("device", json_string(options.settings.device)),
      member("seed", std::to_string(options.settings.seed)),
      member("kernels", json_string(kernels_mode(options))),
      member("known_failures", json_bool(options.settings.known_failures)),
      member("shard", json_object({member("index", std::to_string(options.shard.index)),
                                   member("total", std::to_string(options.shard.total))})),
      member("ops", json_object(ops, ",\n  ")),
  };
  if (const auto trace = count_trace(outcomes, options.shard.index == 0)) {
    members.push_back(member("trace", trace_json(*trace)));
  }
  return json_object(members, ",\n ") + '\n';
}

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

void write_results(const Options& options, const Outcomes& outcomes) {
  const Destination to(options.results);
  const bool direct = to.draft == to.target;
  if (write_file(to.draft, results_json(options, outcomes)) &&
      (direct || std::rename(to.draft.c_str(), to.target.c_str()) == 0)) {
    return;
  }
  const int error = errno;
  if (!direct) std::remove(to.draft.c_str());
  refuse_path(options.results, error);
}

}  // namespace optest::runner
