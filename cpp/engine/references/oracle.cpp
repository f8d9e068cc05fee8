#include "engine/references/oracle.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ops/complex.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/comparison/formats.h"
#include "engine/language/python.h"

namespace optest {
namespace {

// The process ends when its socket does, and so with this worker.
int oracle_socket(const std::string& python) {
  int sockets[2];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const char* words[] = {python.c_str(), "-m", "codegen.exact.serve", nullptr};
  pid_t pid;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0 ||
      posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO) != 0 ||
      posix_spawn(&pid, words[0], &actions, nullptr, const_cast<char**>(words), environ) != 0)
    throw SetupError("cannot start " + python + " for the check `exact`");
  posix_spawn_file_actions_destroy(&actions);
  close(sockets[1]);
  return sockets[0];
}

void send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    bytes.remove_prefix(sent);
  }
}

}  // namespace

ExactValues exact_values(const Subject& subject, const Values& arguments, const at::Tensor& like) {
  static const int socket = oracle_socket(subject.settings.python);
  std::string header = c10::str(*subject.spec.exact, '\t', like.numel()), columns;
  for (size_t i = 0; i < arguments.size(); ++i) {
    header += '\t' + subject.op.arguments()[i].name() + '=';
    if (!arguments[i].isTensor() || !holds_numbers(arguments[i])) {
      header += Recipes().spell(arguments[i]);
      continue;
    }
    const auto column = widened(arguments[i]).expand(like.sizes()).contiguous();
    header += column.is_complex() ? "complex" : "real";
    columns.append(static_cast<const char*>(column.const_data_ptr()), column.nbytes());
  }
  send_all(socket, header + '\n' + columns);
  auto sizes = like.sizes().vec();
  sizes.push_back(3);
  const at::Tensor answer = at::detail::empty_cpu(sizes, c10::kDouble);
  const ssize_t bytes = answer.nbytes();
  if (bytes > 0 &&
      TEMP_FAILURE_RETRY(recv(socket, answer.mutable_data_ptr(), bytes, MSG_WAITALL)) != bytes)
    throw SetupError("the formula of " + subject.spec.name +
                     " cannot be evaluated; see --show-output");
  const auto real = answer.select(-1, 0).contiguous();
  return {like.is_complex() ? at::complex(real, answer.select(-1, 1)) : real,
          answer.select(-1, 2).contiguous()};
}

}  // namespace optest
