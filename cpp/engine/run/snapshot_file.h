// The file of --snapshot and --against. docs/upgrades.md describes its format.
#pragma once

#include "engine/run/outcome.h"

namespace optest {

// Throws SetupError for a file that is not a whole snapshot.
Snapshot read_snapshot(const std::string& path);

class SnapshotFile {
 public:
  // Checks that it can be written, and would replace nothing but a snapshot that is not `spared`.
  SnapshotFile(const std::string& path, std::vector<NamedFile>& spared);

  void write(const Results& results) const;

 private:
  std::string path_;  // empty where none is wanted
};

}  // namespace optest
