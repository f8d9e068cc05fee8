#include "engine/checks/session.h"

#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

Difference check_run(const Sample& sample, const Call& call, GraphForm form, Kernel kernel) {
  // A fast path is another implementation than eager's.
  const bool may_be_fast =
      sample.subject.settings.kernels == KernelsMode::all && sample.subject.spec.kernel_of_all;
  if (auto mismatch = sample.compare(call.results, may_be_fast ? Path::other : Path::same))
    return mismatch;
  if (!test_device().is_cpu() || sample.subject.spec.reference) return std::nullopt;
  // A later view() in a model depends on the strides, so our kernels must give eager's.
  if (is_ours(kernel)) {
    if (auto mismatch = compare_strides(call.results, sample.expected())) return mismatch;
  }
  if (form.intermediate || kernel == Kernel::fallback) return std::nullopt;
  const auto aliasing = aliasing_of(call), expected = aliasing_of(sample.answer);
  for (size_t i = 0; i < aliasing.size(); ++i) {
    const bool is_view = sample.subject.op.schema().returns()[i].alias_info() != nullptr;
    if (aliasing[i] == expected[i] || (expected[i] && !is_view)) continue;
    return Mismatch{Symptom::aliasing, c10::str("result ", i, aliasing[i] ? " is" : " is not",
                                                " a view of an input, unlike eager's")};
  }
  return std::nullopt;
}

}  // namespace

const StaticGraph& graph_for(Sample& sample, GraphForm form) {
  const auto& schema = sample.subject.op.schema();
  const auto write = [&] { return write_graph(schema, form, sample.inputs.arguments); };
  auto& own = sample.graphs[form.intermediate + 2 * form.dead_code + 4 * form.constants];
  if (own) return *own;
  auto& shared =
      sample.subject
          .graphs[form.constants ? write().ir
                                 : std::to_string(form.intermediate + 2 * form.dead_code)];
  if (!shared) shared = std::make_shared<StaticGraph>(schema, write());
  return *(own = shared);
}

std::optional<Kernel> kernel_in_graph(Sample& sample, GraphForm form) {
  if (!sample.subject.op.written().empty()) return std::nullopt;
  const auto kernel = graph_for(sample, form).kernel();
  // Stock kernels call CPU code on whatever pointers they are given.
  return kernel == Kernel::stock && !test_device().is_cpu() ? std::nullopt : kernel;
}

bool can_be_planned(const Sample& sample) {
  return test_device().is_cpu() &&
         std::ranges::all_of(flatten(sample.expected()), [](const IValue& result) {
           return !result.isTensor() || is_dense(result.toTensor());
         });
}

bool is_ours(Kernel kernel) { return kernel == Kernel::out || kernel == Kernel::native; }

Finding Session::check() const {
  const StaticGraph& graph = graph_for(*runs.front(), form);
  const Kernel kernel = *graph.kernel();
  const auto runtime = graph.new_runtime();
  std::map<const Sample*, Values> placed;
  std::vector<Call> calls;
  const auto at_run = [&](size_t run, Mismatch mismatch) {
    if (runs.size() > 1) {
      mismatch.message = c10::str("on run ", run + 1, " of ", runs.size(), ", ", mismatch.message);
    }
    return mismatch;
  };
  for (const Sample* sample : runs) {
    if (!placed.contains(sample)) placed[sample] = sample->placed();
    const Values& arguments = placed[sample];
    try {
      calls.push_back({arguments, sample->subject.run([&] { return runtime(arguments); })});
    } catch (const std::exception& error) {
      // Static Runtime is for the CPU; elsewhere a clear error is a right answer.
      if (!test_device().is_cpu()) return Finding::none();
      return at_run(calls.size(), {Symptom::raises, "raises: " + brief(error)});
    }
  }
  // Only now, so that a run which overwrites an earlier run's result shows.
  for (size_t run = 0; run < runs.size(); ++run) {
    if (auto mismatch = check_run(*runs[run], calls[run], form, kernel))
      return at_run(run, *mismatch);
  }
  if (kernel == Kernel::fallback) return Difference();
  for (const auto& [sample, arguments] : placed) {
    if (auto mismatch = sample->unchanged(arguments, sample->subject.op)) return mismatch;
  }
  return Difference();
}

std::string write_module(Sample& sample, GraphForm form, Script& script) {
  if (is_ours(graph_for(sample, form).kernel().value_or(Kernel::stock))) script.load_our_kernels();
  const auto graph =
      write_graph(sample.subject.op.schema(), form, sample.inputs.arguments, kCopyOutInScripts);
  script.add("module = torch._C._jit_to_static_module(torch._C.parse_ir(\"\"\"\n" + graph.ir +
             "\"\"\"))");
  std::vector<std::string> inputs;
  for (const auto& [argument, item] : graph.inputs) {
    inputs.push_back(c10::str("a[", argument, "]", item ? c10::str("[", *item, "]") : ""));
  }
  return python_returns(sample.subject.op, "module(" + c10::Join(", ", inputs) + ")");
}

void Session::write(const Sample& checked, Script& script) const {
  const std::string call = write_module(*runs.front(), form, script);
  script.add("\ndef static(a):");
  script.add_seeding("    ");
  script.add("    return a, " + call + "\n");
  const auto name_of_run = [&](const Sample* sample) {
    return sample == &checked ? "args" : "other";
  };
  const auto other =
      std::ranges::find_if(runs, [&](const Sample* sample) { return sample != &checked; });
  if (other != runs.end()) script.given("other", **other);
  std::vector<std::string> calls;
  for (const Sample* sample : runs)
    calls.push_back("static(" + script.placed(name_of_run(sample)) + ")");
  script.add("runs = [" + c10::Join(", ", calls) + "]");
  for (size_t run = 0; run < runs.size(); ++run) {
    const std::string results = c10::str("runs[", run, "][1]");
    script.expect(results, name_of_run(runs[run]));
    if (script.symptom() != Symptom::aliasing && script.symptom() != Symptom::overwrites) continue;
    script.add(c10::str("a = runs[", run, "][0]"));
    script.expect_unchanged(checked.subject.op, name_of_run(runs[run]));
    if (!form.intermediate) script.expect_aliasing(results, aliasing_of(runs[run]->answer));
  }
}

Probe session_probe(Check check, const char* name,
                    std::function<std::optional<Kernel>(Sample&)> kernel,
                    std::function<Session(Sample&)> session) {
  return {.check = check,
          .name = name,
          .after = kRepeatProbe,
          .kernel = std::move(kernel),
          .run = [=](Sample& sample) { return session(sample).check(); },
          .script = [=](Sample& sample, Script& script) { session(sample).write(sample, script); }};
}

}  // namespace optest
