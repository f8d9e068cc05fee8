// What passes between a run and its workers.
//
// A worker sends a Reply when it is ready, and then one to each Task. A message is a line of JSON,
// after the length of the bytes that follow that line.
// Steps are too many for messages: the worker notes them on a page that both have mapped.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <atomic>

#include "engine/run/result_json.h"

namespace optest {

struct Page {
  pid_t parent = 0;
  std::atomic<uint64_t> steps_entered = 0;
  std::atomic<uint64_t> step = 0;
  std::atomic<bool> in_step = false;
};

struct Task {
  std::optional<size_t> op = {};  // its position in the plan; none for the foundations
  std::map<uint64_t, Steps::Fatal> fatal = {};  // see Note [Surviving a crash]
  double seconds_to_explore = 0;
  bool scouts = false;  // it runs kScoutedCheck alone
};

constexpr const char* kScoutedCheck = "misuse";

struct Reply {
  enum class Kind { ready, finished, abandoned, setup_error, device_absent };
  Kind kind = Kind::ready;
  std::string cause = {};  // of the last three kinds
  OpResult result = {};
  std::vector<LoadedKernel> loaded = {};  // when it is ready
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Steps::Fatal, cause, hang)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, op, fatal, seconds_to_explore, scouts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, kind, cause, result, loaded)

struct Message {
  Json json;
  std::string bytes;
};

// A message to a process that has gone is dropped: the receiving side is the one that notices.
inline void send_message(int socket, const Json& message, const std::string& bytes = "") {
  const std::string line = std::to_string(bytes.size()) + ' ' + json_text(message) + '\n' + bytes;
  for (std::string_view left = line; !left.empty();) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, left.data(), left.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    left.remove_prefix(sent);
  }
}

// Each side waits for the other, so what has been received is at most one message.
inline std::optional<Message> take_message(std::string& received) {
  const size_t end = received.find('\n'), start = received.find(' ');
  if (end == received.npos || received.size() - end - 1 < std::stoul(received)) return std::nullopt;
  const std::string whole = std::exchange(received, {});
  return Message{Json::parse(whole.substr(start, end - start)), whole.substr(end + 1)};
}

// Appends what one read gives, and says whether it gave anything.
inline bool read_some(int descriptor, std::string& received) {
  char buffer[1 << 16];
  const ssize_t size = TEMP_FAILURE_RETRY(read(descriptor, buffer, sizeof buffer));
  if (size > 0) received.append(buffer, size);
  return size > 0;
}

}  // namespace optest
