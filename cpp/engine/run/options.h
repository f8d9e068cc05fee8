// How a plan is to be run.
#pragma once

#include "engine/testing/test_op.h"

namespace optest {

constexpr int kMaxJobs = 1024;
constexpr double kDefaultTimeout = 60;

int available_cores();
int64_t available_memory();

struct Shard {
  int index = 0;
  int total = 1;
};

struct NamedFile {
  std::string role;  // such as "the library"
  std::string path;
};

struct Options {
  Settings settings;
  std::vector<std::string> ops;
  std::string results;
  std::string snapshot;  // to write
  bool checks_foundations = true;
  int jobs = available_cores();
  double timeout = kDefaultTimeout;
  double explore = 0;  // seconds for the whole run
  Shard shard;
  std::string rerun_prefix;
  bool brief = false;
  bool show_output = false;
  std::vector<NamedFile> inputs;  // the files that the run reads

  // The shell command that runs these ops as this run did.
  std::string rerun_command(const std::string& pattern) const;
};

}  // namespace optest
