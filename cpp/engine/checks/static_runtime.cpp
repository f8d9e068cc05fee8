// Static Runtime runs the promised kernel, and it gives eager's result: on a first run, on later
// runs that reuse the output, and when the inputs change between the runs of one runtime.
#include <set>

#include "engine/checks/session.h"

namespace optest {
namespace {

constexpr GraphForm kPlanned{.intermediate = true};

Finding check_promise(Sample& sample) {
  const Subject& subject = sample.subject;
  const Kernel seen = *kernel_in_graph(sample, {});
  if (is_claimed_by_loaded(subject.op.schema())) {
    if (seen == Kernel::loaded || runs_loaded_for_some_overload(subject.op.schema()))
      return Difference();
    return Mismatch{
        Symptom::kernel,
        c10::str("the loaded kernel never runs, for any overload; what runs is ", name_of(seen))};
  }
  const Kernel promised = subject.settings.promised_for(subject.spec);
  if (seen == promised || (is_ours(promised) && !subject.settings.has_our_kernels()))
    return Difference();
  return Mismatch{Symptom::kernel, c10::str("the plan promised the kernel '", name_of(promised),
                                            "', but what runs is '", name_of(seen), "'")};
}

void write_promise(Sample& sample, Script& script) {
  if (is_ours(sample.subject.settings.promised_for(sample.subject.spec)) &&
      sample.subject.settings.has_our_kernels()) {
    script.load_our_kernels();
  }
  write_module(sample, {}, script);
  script.add("seen = module.benchmark_individual_ops(args(), {}, 1, 1)");
  script.add("assert seen.out_nodes_count, \"no out= kernel runs\"");
}

GraphForm repeated_form(const Sample& sample) {
  return can_be_planned(sample) ? kPlanned : GraphForm{};
}

// A fast kernel keeps its plan once a signature has come three times, and uses it the fourth.
Session repeated_runs(Sample& sample) {
  if (!can_be_planned(sample) || kernel_in_graph(sample, kPlanned) == Kernel::fallback) {
    return {repeated_form(sample), {&sample}};
  }
  Sample* twin = &sample.twin();
  if (twin == &sample && sample.variation.size == Size::huge) return {kPlanned, {&sample, &sample}};
  return {kPlanned, {&sample, twin, &sample, twin, &sample}};
}

enum class Change { dtype, layout, size, argument };

Change change_from_stated(const Sample& sample) {
  const auto dtypes = [](const Sample& of) {
    std::set<c10::ScalarType> inputs;
    for (const auto& tensor : tensors_in(of.inputs.arguments)) inputs.insert(tensor.scalar_type());
    std::vector<c10::ScalarType> results;
    for (const auto& tensor : tensors_in(of.expected())) results.push_back(tensor.scalar_type());
    results.erase(std::unique(results.begin(), results.end()), results.end());
    return std::pair(inputs, results);
  };
  if (dtypes(sample) != dtypes(*sample.stated)) return Change::dtype;
  if (sample.variation.layout != Layout::contiguous) return Change::layout;
  return sample.variation.size == Size::small ? Change::argument : Change::size;
}

Probe change_probe(const char* name, Change change, const char* situation) {
  const auto kernel = [=](Sample& sample) -> std::optional<Kernel> {
    if (!sample.stated || sample.stated->failed || sample.variation.fill != Fill::plain)
      return std::nullopt;
    const auto running = kernel_in_graph(sample, kPlanned);
    // The fallback keeps nothing between runs.
    const bool applies = running && running != Kernel::fallback && can_be_planned(sample) &&
                         can_be_planned(*sample.stated) && change_from_stated(sample) == change;
    return applies ? running : std::nullopt;
  };
  Probe probe = session_probe(Check::static_runtime, name, kernel, [](Sample& sample) {
    Sample* stated = sample.stated;
    return Session{kPlanned, {stated, stated, stated, stated, &sample, &sample, stated}};
  });
  probe.situation = situation;
  return probe;
}

}  // namespace

Probes static_runtime_probes() {
  Probe repeat = session_probe(
      Check::static_runtime, "repeat",
      [](Sample& sample) { return kernel_in_graph(sample, repeated_form(sample)); }, repeated_runs);
  repeat.after = kEagerProbe;
  return {{.check = Check::static_runtime,
           .name = "kernel",
           .kernel =
               [](Sample& sample) {
                 return sample.stated ? std::nullopt : kernel_in_graph(sample, {});
               },
           .run = check_promise,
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
