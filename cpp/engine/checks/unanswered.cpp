// An input on which stock libtorch crashes, or that a built-in known failure keeps from it, is
// still valid. A loaded kernel may refuse it with a clean error, and must otherwise survive it and
// agree with stock's answer for contiguous copies, or where there is none with itself.
#include <ATen/ops/empty.h>

#include "engine/checks/session.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/guarded_allocator.h"
#include "engine/libtorch/loaded.h"

namespace optest {
namespace {

using Attempt = std::function<Values(Sample&)>;

bool has_stand_in(const Sample& sample) { return !sample.expected().empty(); }

Finding check_unanswered(Sample& sample, const Attempt& call) {
  Values results;
  try {
    results = call(sample);
  } catch (const std::exception& error) {
    if (is_internal_assert(brief(error))) throw;
    return Finding::none();
  }
  if (has_stand_in(sample)) return sample.compare(results, sample.answer, Path::other);
  // Scratch results may hold anything.
  if (sample.criteria.defining) return Finding::none();
  const ZeroedMemory unlike_the_first_call(true);
  const Values first = flatten(results), second = flatten(call(sample));
  return Comparison{Path::other}.structure_and_values(first, second);
}

// `write` gives the text of the results, for the list `a`.
Probe unanswered_probe(Check check, std::function<bool(Sample&)> is_loaded, Attempt call,
                       std::function<std::string(Sample&, Script&)> write) {
  const auto script = [=](Sample& sample, Script& script) {
    const std::string results = write(sample, script);
    script.add("def attempt(a):\n    return " + results + "\n");
    const std::string attempt = "attempt(" + script.placed() + ")";
    if (has_stand_in(sample)) {
      script.before_loading(
          "expected = reference(each(lambda x: x.clone(memory_format=torch.contiguous_format), "
          "args()))");
    }
    script.add("check(" + attempt + ", " + (has_stand_in(sample) ? "expected" : attempt) + ")");
  };
  return {.check = check,
          .name = "unanswered",
          .situation = "on an input that stock libtorch cannot take, ",
          .on_rejected = true,
          .kernel =
              [=](Sample& sample) {
                return is_loaded(sample) ? std::optional(Kernel::loaded) : std::nullopt;
              },
          .run = [=](Sample& sample) { return check_unanswered(sample, call); },
          .script = script};
}

bool is_loaded_form(const Sample& sample, const Operator* form) {
  const bool dense = std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense);
  return form && has_loaded_kernel(*form, test_device().type(), dense);
}

// Empty ones, of the dtypes that the stated case suggests. Nothing if the form takes other kinds.
std::optional<Values> empty_outs(const Sample& sample) {
  if (!sample.stated) return std::nullopt;
  const Sample& like = has_stand_in(sample) ? sample : *sample.stated;
  const size_t count = std::ranges::count(sample.subject.out->positions_in(sample.subject.op),
                                          std::optional<size_t>());
  Values outs;
  for (const IValue& result : like.expected()) {
    if (outs.size() == count) break;
    if (!result.isTensor() || !is_dense(result.toTensor())) return std::nullopt;
    const auto dtype = result.toTensor().scalar_type();
    const auto its = dtype == like.variation.dtype ? sample.variation.dtype : dtype;
    outs.emplace_back(at::empty({0}, at::TensorOptions(test_device()).dtype(its)));
  }
  return outs;
}

Values call_out_form(Sample& sample) {
  const Operator& form = *sample.subject.out;
  Values arguments = sample.subject.arguments_for(form, sample.placed());
  const Values outs = empty_outs(sample).value();
  for (size_t i = 0; i < outs.size(); ++i) arguments[form.written()[i]] = outs[i];
  return sample.subject.call(form, arguments);
}

std::string write_out_form(Sample& sample, Script& script) {
  std::vector<std::string> outs;
  for (const auto& out : tensors_in(empty_outs(sample).value())) {
    outs.push_back(c10::str("torch.empty(0, dtype=torch.", name_of(out.scalar_type()),
                            ", device=a[0].device if torch.is_tensor(a[0]) else None)"));
  }
  return "(lambda out: " + script.results_of(*sample.subject.out) + ")([" + c10::Join(", ", outs) +
         "])";
}

// Elsewhere `self` may not fit the result, or may overlap itself.
bool suits_in_place_form(const Sample& sample) {
  return sample.subject.op.written().empty() && !sample.inputs.is_strided() &&
         sample.variation.twist == Twist::none;
}

}  // namespace

const Probes& unanswered_probes() {
  static const Probes probes = {
      unanswered_probe(
          Check::eager, [](Sample& sample) { return is_loaded_form(sample, &sample.subject.op); },
          [](Sample& sample) { return sample.subject.call(sample.subject.op, sample.placed()); },
          [](Sample&, Script&) { return "run(a)"; }),
      unanswered_probe(
          Check::out,
          [](Sample& sample) {
            return is_loaded_form(sample, sample.subject.out) && empty_outs(sample);
          },
          call_out_form, write_out_form),
      unanswered_probe(
          Check::in_place,
          [](Sample& sample) {
            return is_loaded_form(sample, sample.subject.in_place_sibling) &&
                   suits_in_place_form(sample);
          },
          [](Sample& sample) {
            const Operator& form = *sample.subject.in_place_sibling;
            return sample.subject.call(form, sample.subject.arguments_for(form, sample.placed()));
          },
          [](Sample& sample, Script& script) {
            return script.results_of(*sample.subject.in_place_sibling);
          }),
      unanswered_probe(
          Check::static_runtime,
          [](Sample& sample) {
            return is_claimed_by_loaded(sample.subject.op.schema()) &&
                   kernel_in_graph(sample, {}) == Kernel::loaded;
          },
          [](Sample& sample) {
            const Values arguments = sample.placed();
            return sample.subject.run(
                [&] { return graph_for(sample, {}).new_runtime()(arguments); });
          },
          [](Sample& sample, Script& script) { return write_module(sample, {}, script); })};
  return probes;
}

}  // namespace optest
