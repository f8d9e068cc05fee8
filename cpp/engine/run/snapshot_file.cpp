#include "engine/run/snapshot_file.h"

#include <cstring>
#include <fstream>
#include <sstream>

#include "engine/common/hash.h"
#include "engine/common/whole_file.h"
#include "engine/run/outputs.h"

namespace optest {
namespace {

const std::string kSnapshotOption = "--snapshot";
const std::string kSignature = "torch-op-tests snapshot ";
const std::string kFormat = "1";
// No op has these names.
const std::string kTorchPart = ".torch", kDevicePart = ".device", kLastPart = ".end";
constexpr size_t kLongestHeading = 1024;
constexpr uint64_t kMostSnapshotBytes = uint64_t{1} << 30;
constexpr uint64_t kMostPartBytes = 1 << 20;

std::string heading_in(std::istream& file) {
  char line[kLongestHeading] = "";
  return file.getline(line, sizeof line) && !file.eof() ? line : "";
}

// Each hash takes in the one before it, so that no part can go missing.
uint64_t hash_of_part(const std::string& name, const std::string& bytes, uint64_t before) {
  return stable_hash(bytes, stable_hash(name, before));
}

std::string printable(std::string text) {
  std::erase_if(text, [](char letter) { return letter < ' ' || letter > '~'; });
  return text.substr(0, 40);
}

}  // namespace

Snapshot read_snapshot(const std::string& path) {
  const auto refusal = [&](const std::string& cause) {
    return SetupError("--against: '" + path + "' " + cause);
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refusal("cannot be read: " + std::string(std::strerror(errno)));
  const std::string first = heading_in(file);
  if (!first.starts_with(kSignature)) throw refusal("is not a file that --snapshot wrote");
  if (first.ends_with('\r')) throw refusal("is damaged: it was copied as text, with CRLF endings");
  if (first != kSignature + kFormat) {
    throw refusal("has format " + printable(first.substr(kSignature.size())) +
                  ", and this release reads format " + kFormat);
  }
  std::map<std::string, std::string> parts;
  for (uint64_t total = 0, before = 0; !parts.contains(kLastPart);) {
    std::string name;
    uint64_t length = 0, hash = 0;
    const bool is_sound =
        std::istringstream(heading_in(file)) >> name >> length >> hash && length <= kMostPartBytes;
    if (is_sound && (total += length + kLongestHeading) > kMostSnapshotBytes)
      throw refusal("is larger than the limit of 1 GiB");
    std::string bytes(is_sound ? length : 0, '\0');
    if (file.read(bytes.data(), bytes.size()).eof()) throw refusal("is damaged: it is cut short");
    if (!is_sound || (before = hash_of_part(name, bytes, before)) != hash)
      throw refusal("is damaged: part " + std::to_string(parts.size() + 1) + " fails its checksum");
    parts[name] = std::move(bytes);
  }
  if (file.peek() != EOF) throw refusal("is damaged: something follows its end");
  return {path, printable(parts[kTorchPart]), printable(parts[kDevicePart]), std::move(parts)};
}

SnapshotFile::SnapshotFile(const std::string& path, std::vector<NamedFile>& spared) : path_(path) {
  if (path_.empty()) return;
  writing(kSnapshotOption, path_, [&] {
    check_spared(kSnapshotOption, path_, spared);
    check_writable(path_);
    spared.push_back({"the file of " + kSnapshotOption, path_});
    if (is_stream(path_)) return;
    std::ifstream earlier(path_, std::ios::binary);
    if (earlier.peek() != EOF && !heading_in(earlier).starts_with(kSignature)) {
      throw SetupError(kSnapshotOption + ": '" + path_ +
                       "' exists and is no snapshot; name another file");
    }
  });
}

void SnapshotFile::write(const Results& results) const {
  if (path_.empty()) return;
  std::string text = kSignature + kFormat + '\n';
  uint64_t hash = 0;
  const auto add = [&](const std::string& name, const std::string& bytes) {
    hash = hash_of_part(name, bytes, hash);
    text += name + ' ' + std::to_string(bytes.size()) + ' ' + std::to_string(hash) + '\n';
    text += bytes;
  };
  add(kTorchPart, torch_release());
  add(kDevicePart, results.options.settings.device);
  const size_t without_ops = text.size();
  for (const auto& [name, outcome] : results.ops) {
    if (outcome.result.stored && !outcome.result.stored->empty()) add(name, *outcome.result.stored);
  }
  if (text.size() == without_ops && results.options.shard.total == 1) {
    throw SetupError(kSnapshotOption +
                     ": there is nothing to store, which takes the check eager "
                     "and an op of dense tensors that is not random");
  }
  add(kLastPart, "");
  writing(kSnapshotOption, path_, [&] { write_whole(path_, text); });
}

}  // namespace optest
