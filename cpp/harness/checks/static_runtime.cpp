// Static Runtime runs the promised kernel, and it gives eager's result: on a first run, on later
// runs that reuse the output, and when the inputs change between the runs of one runtime.
#include <set>

#include "harness/checks/session.h"

namespace optest {
namespace {

constexpr GraphForm kPlanned{.intermediate = true};

Verdict judge_promise(Trial& trial) {
  const Target& target = trial.target;
  const Kernel seen = *kernel_in_graph(trial, {});
  if (is_claimed_by_loaded(target.op.schema())) {
    if (seen == Kernel::loaded || runs_loaded_for_some_overload(target.op.schema()))
      return Difference();
    return Mismatch{
        "kernel",
        c10::str("the loaded kernel never runs, for any overload; what runs is ", name_of(seen))};
  }
  const Kernel promised = target.spec.kernel;
  if (seen == promised || (is_ours(promised) && target.settings.kernels_library.empty()))
    return Difference();
  return Mismatch{"kernel", c10::str("the plan promised the kernel '", name_of(promised),
                                     "', but what runs is '", name_of(seen), "'")};
}

void write_promise(Trial& trial, Script& script) {
  if (is_ours(trial.target.spec.kernel) && !trial.target.settings.kernels_library.empty()) {
    script.load_our_kernels();
  }
  write_module(trial, {}, script);
  script.add("seen = module.benchmark_individual_ops(args(), {}, 1, 1)");
  script.add("assert seen.out_nodes_count, \"no out= kernel runs\"");
}

GraphForm repeated_form(const Trial& trial) {
  return can_be_planned(trial) ? kPlanned : GraphForm{};
}

// A fast kernel keeps its plan once a signature has come three times, and uses it the fourth.
Session repeated_runs(Trial& trial) {
  if (!can_be_planned(trial) || kernel_in_graph(trial, kPlanned) == Kernel::fallback) {
    return {repeated_form(trial), {&trial}};
  }
  Trial* twin = &trial.twin();
  if (twin == &trial && trial.variation.size == Size::huge) return {kPlanned, {&trial, &trial}};
  return {kPlanned, {&trial, twin, &trial, twin, &trial}};
}

enum class Change { dtype, layout, size, argument };

Change change_from_stated(const Trial& trial) {
  const auto dtypes = [](const Trial& of) {
    std::set<c10::ScalarType> inputs;
    for (const auto& tensor : tensors_in(of.inputs.arguments)) inputs.insert(tensor.scalar_type());
    std::vector<c10::ScalarType> results;
    for (const auto& tensor : tensors_in(of.expected())) results.push_back(tensor.scalar_type());
    results.erase(std::unique(results.begin(), results.end()), results.end());
    return std::pair(inputs, results);
  };
  if (dtypes(trial) != dtypes(*trial.stated)) return Change::dtype;
  if (trial.variation.layout != Layout::contiguous) return Change::layout;
  return trial.variation.size == Size::small ? Change::argument : Change::size;
}

Probe change_probe(const char* name, Change change, const char* situation) {
  const auto kernel = [=](Trial& trial) -> std::optional<Kernel> {
    if (!trial.stated || trial.stated->failed || trial.variation.fill != Fill::plain)
      return std::nullopt;
    const auto running = kernel_in_graph(trial, kPlanned);
    // The fallback keeps nothing between runs.
    const bool applies = running && running != Kernel::fallback && can_be_planned(trial) &&
                         can_be_planned(*trial.stated) && change_from_stated(trial) == change;
    return applies ? running : std::nullopt;
  };
  Probe probe = session_probe("static_runtime", name, kernel, [](Trial& trial) {
    Trial* stated = trial.stated;
    return Session{kPlanned, {stated, stated, stated, stated, &trial, &trial, stated}};
  });
  probe.situation = situation;
  return probe;
}

}  // namespace

Probes static_runtime_probes() {
  Probe repeat = session_probe(
      "static_runtime", "repeat",
      [](Trial& trial) { return kernel_in_graph(trial, repeated_form(trial)); }, repeated_runs);
  repeat.after = kEagerProbe;
  return {
      {.check = "static_runtime",
       .name = "kernel",
       .kernel =
           [](Trial& trial) { return trial.stated ? std::nullopt : kernel_in_graph(trial, {}); },
       .run = judge_promise,
       .script = write_promise},
      std::move(repeat),
      change_probe("dtype_change", Change::dtype, "with another dtype on runs 1 to 4 and 7, "),
      change_probe("layout_change", Change::layout,
                   "with contiguous inputs on runs 1 to 4 and 7, "),
      change_probe("size_change", Change::size, "with other sizes on runs 1 to 4 and 7, "),
      change_probe("argument_change", Change::argument,
                   "with other arguments on runs 1 to 4 and 7, ")};
}

}  // namespace optest
