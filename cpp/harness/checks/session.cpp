#include "harness/checks/session.h"

#include "harness/runtime/device.h"
#include "harness/runtime/errors.h"

namespace optest {
namespace {

Difference judge_run(const Trial& trial, const Call& call, GraphForm form, Kernel kernel) {
  if (auto mismatch = trial.compare(call.results, Path::same)) return mismatch;
  if (!test_device().is_cpu() || trial.target.spec.reference) return std::nullopt;
  // A later view() in a model depends on the strides, so our kernels must give eager's.
  if (is_ours(kernel)) {
    if (auto mismatch = compare_strides(call.results, trial.expected())) return mismatch;
  }
  if (form.intermediate || kernel == Kernel::fallback) return std::nullopt;
  const auto aliasing = aliasing_of(call), expected = aliasing_of(trial.reference);
  for (size_t i = 0; i < aliasing.size(); ++i) {
    const bool is_view = trial.target.op.schema().returns()[i].alias_info() != nullptr;
    if (aliasing[i] == expected[i] || (expected[i] && !is_view)) continue;
    return Mismatch{"aliasing", c10::str("result ", i, aliasing[i] ? " is" : " is not",
                                         " a view of an input, unlike eager's")};
  }
  return std::nullopt;
}

}  // namespace

const StaticGraph& graph_for(Trial& trial, GraphForm form) {
  const auto& schema = trial.target.op.schema();
  const auto write = [&] { return write_graph(schema, form, trial.inputs.arguments); };
  const std::string key =
      form.constants ? write().ir : std::to_string(form.intermediate + 2 * form.dead_code);
  auto& graph = trial.target.graphs[key];
  if (!graph) graph = std::make_shared<StaticGraph>(schema, write());
  return *graph;
}

std::optional<Kernel> kernel_in_graph(Trial& trial, GraphForm form) {
  if (!trial.target.op.written().empty()) return std::nullopt;
  const auto kernel = graph_for(trial, form).kernel();
  // Stock kernels call CPU code on whatever pointers they are given.
  return kernel == Kernel::stock && !test_device().is_cpu() ? std::nullopt : kernel;
}

bool can_be_planned(const Trial& trial) {
  return test_device().is_cpu() &&
         std::ranges::all_of(flatten(trial.expected()), [](const IValue& result) {
           return !result.isTensor() || is_dense(result.toTensor());
         });
}

bool is_ours(Kernel kernel) { return kernel == Kernel::out || kernel == Kernel::native; }

Verdict Session::judge() const {
  const StaticGraph& graph = graph_for(*runs.front(), form);
  const Kernel kernel = *graph.kernel();
  const auto runtime = graph.new_runtime();
  std::map<const Trial*, Values> placed;
  std::vector<Call> calls;
  const auto at_run = [&](size_t run, Mismatch mismatch) {
    if (runs.size() > 1) {
      mismatch.message = c10::str("on run ", run + 1, " of ", runs.size(), ", ", mismatch.message);
    }
    return mismatch;
  };
  for (const Trial* trial : runs) {
    if (!placed.contains(trial)) placed[trial] = trial->placed();
    const Values& arguments = placed[trial];
    try {
      calls.push_back({arguments, trial->target.as_subject([&] { return runtime(arguments); })});
    } catch (const std::exception& error) {
      // Static Runtime is for the CPU; elsewhere a clear error is a right answer.
      if (!test_device().is_cpu()) return Verdict::none();
      return at_run(calls.size(), {"raises", "raises: " + brief(error)});
    }
  }
  // Only now, so that a run which overwrites an earlier run's result shows.
  for (size_t run = 0; run < runs.size(); ++run) {
    if (auto mismatch = judge_run(*runs[run], calls[run], form, kernel))
      return at_run(run, *mismatch);
  }
  if (kernel == Kernel::fallback) return Difference();
  for (const auto& [trial, arguments] : placed) {
    if (auto mismatch = trial->unchanged(arguments, trial->target.op)) return mismatch;
  }
  return Difference();
}

std::string write_module(Trial& trial, GraphForm form, Script& script) {
  if (is_ours(graph_for(trial, form).kernel().value_or(Kernel::stock))) script.load_our_kernels();
  const auto graph =
      write_graph(trial.target.op.schema(), form, trial.inputs.arguments, kCopyOutInScripts);
  script.add("module = torch._C._jit_to_static_module(torch._C.parse_ir(\"\"\"\n" + graph.ir +
             "\"\"\"))");
  std::vector<std::string> inputs;
  for (const auto& [argument, item] : graph.inputs) {
    inputs.push_back(c10::str("a[", argument, "]", item ? c10::str("[", *item, "]") : ""));
  }
  return python_returns(trial.target.op, "module(" + c10::Join(", ", inputs) + ")");
}

void Session::write(const Trial& judged, Script& script) const {
  const std::string call = write_module(*runs.front(), form, script);
  script.add("\ndef static(a):");
  script.add_seeding("    ");
  script.add("    return a, " + call + "\n");
  const auto name_of_run = [&](const Trial* trial) { return trial == &judged ? "args" : "other"; };
  const auto other =
      std::ranges::find_if(runs, [&](const Trial* trial) { return trial != &judged; });
  if (other != runs.end()) script.given("other", **other);
  std::vector<std::string> calls;
  for (const Trial* trial : runs)
    calls.push_back("static(" + script.placed(name_of_run(trial)) + ")");
  script.add("runs = [" + c10::Join(", ", calls) + "]");
  for (size_t run = 0; run < runs.size(); ++run) {
    const std::string results = c10::str("runs[", run, "][1]");
    script.expect(results, name_of_run(runs[run]));
    if (script.symptom() != "aliasing" && script.symptom() != "overwrites") continue;
    script.add(c10::str("a = runs[", run, "][0]"));
    script.expect_unchanged(judged.target.op, name_of_run(runs[run]));
    if (!form.intermediate) script.expect_aliasing(results, aliasing_of(runs[run]->reference));
  }
}

Probe session_probe(const char* check, const char* name,
                    std::function<std::optional<Kernel>(Trial&)> kernel,
                    std::function<Session(Trial&)> session) {
  return {.check = check,
          .name = name,
          .after = kRepeatProbe,
          .kernel = std::move(kernel),
          .run = [=](Trial& trial) { return session(trial).judge(); },
          .script = [=](Trial& trial, Script& script) { session(trial).write(trial, script); }};
}

}  // namespace optest
