#include "engine/run/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "engine/run/run.h"
#include "engine/run/worker.h"

namespace optest {
namespace {

constexpr size_t kOutputKept = 2000;

// The workers not yet collected, in a form that a signal handler can read.
std::atomic<pid_t> live_workers[kMaxJobs];

void replace_live_worker(pid_t from, pid_t to) {
  *std::find(std::begin(live_workers), std::end(live_workers), from) = to;
}

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  return result;
}

bool readable(int descriptor) {
  pollfd watched{descriptor, POLLIN, 0};
  return poll(&watched, 1, 0) > 0;
}

void leave_parents_streams(int output) {
  for (auto& sibling : live_workers) sibling = 0;  // so that a signal to this worker ends no other
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
}

std::string cause_of_death(int wait_status) {
  if (WIFEXITED(wait_status)) {
    return "the process exited with status " + std::to_string(WEXITSTATUS(wait_status));
  }
  const int number = WTERMSIG(wait_status);
  static const std::map<int, std::string> kCauses = {
      {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},
      {SIGFPE, "SIGFPE"},   {SIGILL, "SIGILL"},
      {SIGSEGV, "SIGSEGV"}, {SIGKILL, "SIGKILL, as happens when memory runs out"}};
  if (number == SIGPROF) return kTooSlow;
  if (kCauses.contains(number)) return "killed by " + kCauses.at(number);
  return "killed by signal " + std::to_string(number) + " (" + strsignal(number) + ")";
}

}  // namespace

void end_all_workers() {
  for (const pid_t pid : live_workers) {
    if (pid != 0) kill(pid, SIGKILL);
  }
  for (auto& worker : live_workers) {
    if (const pid_t pid = worker.exchange(0)) waitpid(pid, nullptr, 0);
  }
}

void end_workers_on_signals() {
  // Where it was inherited as ignored, no worker's exit status could be had.
  std::signal(SIGCHLD, SIG_DFL);
  const auto end = [](int number) {
    end_all_workers();
    std::signal(number, SIG_DFL);
    std::raise(number);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, end) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

Process::Process(const Plan& plan, const Options& options) : show_output_(options.show_output) {
  int sockets[2], pipe[2];
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets));
  checked(pipe2(pipe, O_CLOEXEC));
  void* page =
      mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  checked(page == MAP_FAILED ? -1 : 0);
  page_ = new (page) Page{.parent = getpid()};
  socket_ = sockets[0];
  output_ = pipe[0];
  std::fflush(nullptr);
  pid_ = checked(fork());
  if (pid_ == 0) {
    leave_parents_streams(pipe[1]);
    serve_parent(plan, options.settings, sockets[1], *page_);
  }
  close(sockets[1]);
  close(pipe[1]);
  replace_live_worker(0, pid_);
}

Process::~Process() {
  end();
  close(socket_);
  close(output_);
  munmap(page_, sizeof(Page));
}

void Process::assign(const Task& task) {
  read_output();
  printed_.clear();
  seconds_in_step_ = 0;
  send_message(socket_, task);
}

void Process::watch(std::vector<pollfd>& descriptors) const {
  for (const int descriptor : {socket_, output_}) descriptors.push_back({descriptor, POLLIN, 0});
}

std::optional<Reply> Process::receive() {
  // In this order, all that a dead worker sent is read before its death is reported.
  collect(WNOHANG);
  read_output();
  bool open = true;
  while (open && readable(socket_)) open = read_some(socket_, received_);
  if (auto message = take_message(received_)) {
    Reply reply = message->json;
    reply.result.stored = std::make_shared<std::string>(std::move(message->bytes));
    return reply;
  }
  if (open && !wait_status_) return std::nullopt;
  end();
  return Reply{Reply::Kind::abandoned, cause_of_death(*wait_status_)};
}

double Process::seconds_in_step(double passed) {
  const uint64_t entered = page_->steps_entered;
  seconds_in_step_ = entered == steps_seen_ ? seconds_in_step_ + passed : 0;
  steps_seen_ = entered;
  return seconds_in_step_;
}

std::optional<uint64_t> Process::end() {
  if (!wait_status_) kill(pid_, SIGKILL);
  collect(0);
  return page_->in_step ? std::optional(page_->step.load()) : std::nullopt;
}

std::string Process::last_output() {
  read_output();
  const std::string lines = indented(printed_, 2);
  return lines.empty() ? "" : "\nIts last output:\n" + lines;
}

// One read at a time, so that a kernel that prints for ever still meets its time limit.
void Process::read_output() {
  if (output_ < 0 || !readable(output_)) return;
  std::string text;
  if (!read_some(output_, text)) {
    close(output_);
    output_ = -1;
  }
  if (show_output_) std::fwrite(text.data(), 1, text.size(), stderr);
  printed_ += text;
  if (printed_.size() > kOutputKept) printed_.erase(0, printed_.size() - kOutputKept);
}

void Process::collect(int wait_options) {
  int status = 0;
  if (wait_status_ || TEMP_FAILURE_RETRY(waitpid(pid_, &status, wait_options)) == 0) return;
  wait_status_ = status;
  replace_live_worker(pid_, 0);
}

}  // namespace optest
