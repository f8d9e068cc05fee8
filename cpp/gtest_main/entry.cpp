// op_tests. GoogleTest decides which tests run and in what order, and writes the JUnit file; the
// tests themselves only wait for the engine.
#include <fnmatch.h>
#include <gtest/gtest.h>

#include <csignal>
#include <fstream>

#include "engine/run/failure_text.h"
#include "engine/run/run.h"
#include "engine/run/selection.h"
#include "gtest_main/command_line.h"
#include "gtest_main/entry.h"
#include "gtest_main/op_test.h"
#include "gtest_main/report_file.h"

namespace optest {
namespace {

constexpr int kBadUsage = 2;
constexpr int kSkipped = 77;  // as CTest's SKIP_RETURN_CODE is usually set

[[noreturn]] void exit_with(const std::exception& error, bool skip_absent_device) {
  const bool skipped = skip_absent_device && dynamic_cast<const DeviceAbsent*>(&error);
  end_all_workers();
  std::fflush(stdout);
  std::fprintf(stderr, "%s: %s\n", skipped ? "Skipped" : "Error", error.what());
  std::_Exit(skipped ? kSkipped : kBadUsage);
}

std::vector<std::string_view>& compiled_parts() {
  static std::vector<std::string_view> parts;
  return parts;
}

struct PlannedTest final : testing::Test {
  void TestBody() override { expect_op_passes(); }
};

Plan plan_with_tests(const std::string& file) {
  if (file.empty()) return read_plan(compiled_parts());
  std::ostringstream text;
  if (!(text << std::ifstream(file).rdbuf())) throw SetupError("cannot read the plan " + file);
  Plan plan = read_plan({text.view()});
  for (const Op& op : plan.ops) {
    const Words names = split(op.test, '.');
    testing::RegisterTest(names[0].c_str(), names[1].c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          []() -> testing::Test* { return new PlannedTest; });
  }
  return plan;
}

// GoogleTest's syntax: patterns to run, then after a dash patterns to leave out.
bool filter_matches(const std::string& filter, const std::string& test) {
  const auto any_matches = [&](const std::string& list) {
    const auto patterns = split(list, ':');
    return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
      return fnmatch(pattern.c_str(), test.c_str(), FNM_NOESCAPE) == 0;
    });
  };
  const size_t dash = filter.find('-');
  if (dash == filter.npos) return any_matches(filter);
  return (dash == 0 || any_matches(filter.substr(0, dash))) &&
         !any_matches(filter.substr(dash + 1));
}

Ops narrowed_by_filter(Ops ops, bool by_name) {
  const std::string filter = testing::GTEST_FLAG(filter);
  std::vector<std::string> tests;
  for (const Op* op : ops) tests.push_back(op->test);
  std::erase_if(ops, [&](const Op* op) { return !filter_matches(filter, op->test); });
  if (!ops.empty()) return ops;
  throw SetupError("--gtest_filter: no test" + std::string(by_name ? " of --ops" : "") +
                   " matches '" + filter + "'" + nearest_hint(filter, tests));
}

std::string full_name(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + '.' + test.name();
}

// Its errors end the program, since GoogleTest would call them one test's failure and go on.
class Listener final : public testing::EmptyTestEventListener {
 public:
  Listener(Run& run, const Ops& selected, const CommandLine& line) : run_(run), line_(line) {
    std::string filter;
    for (const Op* op : selected) {
      selected_[op->test] = op;
      filter.append(op->test).append(":");
    }
    // GoogleTest deals out the tests that its filter lets through, so the shards stay even.
    if (!line.options.ops.empty()) testing::GTEST_FLAG(filter) = filter;
  }

  void report_current_test() try {
    const Op& op = *selected_.at(full_name(*testing::UnitTest::GetInstance()->current_test_info()));
    const Outcome& outcome = run_.wait_for(op);
    const OpResult& result = outcome.result;
    testing::Test::RecordProperty("op", op.name);
    testing::Test::RecordProperty("verdict", name_of(result.status));
    testing::Test::RecordProperty("cases", std::to_string(result.cases));
    if (result.status == Status::skipped) GTEST_SKIP() << result.reason;
    if (result.status == Status::failed) add_failures(outcome);
  } catch (const std::exception& error) {
    exit_with(error, line_.skip_absent_device);
  }

 private:
  void add_failures(const Outcome& outcome) const {
    for (const std::string& text : describe_failures(run_.results(), outcome))
      ADD_FAILURE_AT(outcome.op->name.c_str(), -1) << text;
  }

  // The filter has been applied by now, and GoogleTest is about to print it.
  void OnTestProgramStart(const testing::UnitTest&) override {
    testing::GTEST_FLAG(filter) = given_filter_;
  }

  void OnTestIterationStart(const testing::UnitTest& tests, int) override try {
    Ops scheduled;
    for (int i = 0; i < tests.total_test_suite_count(); ++i) {
      const testing::TestSuite& suite = *tests.GetTestSuite(i);
      for (int j = 0; j < suite.total_test_count(); ++j) {
        const auto found = selected_.find(full_name(*suite.GetTestInfo(j)));
        if (suite.GetTestInfo(j)->should_run() && found != selected_.end()) {
          scheduled.push_back(found->second);
        }
      }
    }
    run_.start_round(scheduled);
    // Outside any test, so that no op is blamed.
    if (const Outcome* broken = run_.broken_foundations()) add_failures(*broken);
  } catch (const std::exception& error) {
    exit_with(error, line_.skip_absent_device);
  }

  void OnTestIterationEnd(const testing::UnitTest&, int) override { run_.end_round(); }

  Run& run_;
  const CommandLine& line_;
  const std::string given_filter_ = testing::GTEST_FLAG(filter);
  std::map<std::string, const Op*> selected_;  // by the test's name
};

Listener* listener = nullptr;

// Returns false where GoogleTest was asked for its help, and has given it.
bool start_googletest(std::vector<std::string> flags) {
  std::vector<char*> arguments;
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = arguments.size();
  arguments.push_back(nullptr);
  testing::InitGoogleTest(&count, arguments.data());
  // Left to itself, it answers a flag that it cannot read by running nothing, with status 0.
  if (count > 1 && std::string_view(arguments[1]) != "--gtest_help") {
    throw SetupError("GoogleTest does not understand '" + std::string(arguments[1]) + "'");
  }
  return count == 1;
}

int run_tests(CommandLine line) {
  Options& options = line.options;
  const Plan plan = plan_with_tests(line.plan);
  Run run(plan, options);
  const ReportFile report(line.googletest, options.inputs);
  if (!start_googletest(line.googletest)) return 0;
  const Ops selected = narrowed_by_filter(select_ops(plan, options.ops), !options.ops.empty());
  const bool only_lists = testing::GTEST_FLAG(list_tests);
  if (only_lists && !options.results.empty()) {
    throw SetupError("--gtest_list_tests runs no test, so --results has nothing to write");
  }

  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  if (options.brief) delete listeners.Release(listeners.default_result_printer());
  listeners.Append(listener = new Listener(run, selected, line));
  end_workers_on_signals();
  const int status = RUN_ALL_TESTS();
  attempt_all({[&] { only_lists ? void() : run.finish(selected); }, [&] { report.write(); }});
  return status;
}

}  // namespace

PlanPart::PlanPart(const char* json) { compiled_parts().push_back(json); }

void expect_op_passes() { listener->report_current_test(); }

}  // namespace optest

int optest_main(int argc, char** argv, const char* (*importer)(const char*)) try {
  std::signal(SIGXFSZ, SIG_IGN);  // so that `ulimit -f` gives an error, as a full disk does
  const auto line = optest::parse_command_line(argc, argv, importer);
  const int status = line ? optest::run_tests(*line) : 0;
  optest::check_standard_output();
  std::_Exit(status);  // taking libtorch apart costs more than a small op's test
} catch (const std::exception& error) {
  optest::exit_with(error, /*skip_absent_device=*/false);
}
