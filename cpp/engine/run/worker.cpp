#include "engine/run/worker.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace optest {
namespace {

// No destructors run: after a faulty kernel they could crash or hang.
[[noreturn]] void leave_with(int socket, Reply::Kind kind, const std::string& cause) {
  std::fflush(stdout);
  send_message(socket, Reply{kind, cause});
  _exit(1);
}

class PageSteps final : public Steps {
 public:
  PageSteps(int socket, Page& page, const Task& task) : socket_(socket), page_(page), task_(task) {}
  ~PageSteps() override { page_.in_step = false; }

  std::optional<Fatal> enter(uint64_t step) override {
    const auto fatal = task_.fatal.find(step);
    const bool taken = fatal == task_.fatal.end();
    page_.step.store(step, std::memory_order_relaxed);
    page_.in_step.store(taken, std::memory_order_relaxed);
    page_.steps_entered.store(page_.steps_entered + 1, std::memory_order_relaxed);
    return taken ? std::nullopt : std::optional(fatal->second);
  }

  void abandon(const std::string& cause) override {
    leave_with(socket_, Reply::Kind::abandoned, cause);
  }

 private:
  int socket_;
  Page& page_;
  const Task& task_;
};

Task next_task(int socket) {
  std::string received;
  while (read_some(socket, received)) {
    if (auto message = take_message(received)) return message->json;
  }
  _exit(0);
}

void settle_in(const Page& page) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != page.parent) _exit(1);  // it died before the line above
  prctl(PR_SET_NAME, "op_tests");
  // Crashes are expected here, and each core file of libtorch is hundreds of megabytes.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // What a kernel printed just before it crashed must not be lost in a buffer.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

}  // namespace

void serve_parent(const Plan& plan, const Settings& settings, int socket, Page& page) {
  settle_in(page);
  try {
    send_message(socket, Reply{.loaded = prepare(plan, settings)});
    while (true) {
      const Task task = next_task(socket);
      Reply reply{Reply::Kind::finished};
      {
        PageSteps steps(socket, page, task);
        Settings its = settings;
        its.seconds_to_explore = task.scouts ? 0 : task.seconds_to_explore;
        if (task.scouts) its.checks = CheckList(kScoutedCheck);
        reply.result = task.op ? test_op(plan.ops[*task.op], its, steps)
                               : test_foundations(plan.foundations, its, steps);
      }
      send_message(socket, reply, reply.result.stored ? *reply.result.stored : "");
    }
  } catch (const DeviceAbsent& error) {
    leave_with(socket, Reply::Kind::device_absent, error.what());
  } catch (const SetupError& error) {
    leave_with(socket, Reply::Kind::setup_error, error.what());
  } catch (const std::exception& error) {
    leave_with(socket, Reply::Kind::abandoned, std::string("uncaught exception: ") + error.what());
  } catch (...) {
    // It must not unwind into the copy of the parent's stack.
    std::abort();
  }
}

}  // namespace optest
