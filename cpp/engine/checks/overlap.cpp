// An op whose written argument overlaps an input, or itself, refuses or gives what it gives for
// copies that do not.
#include "engine/checks/probe.h"
#include "engine/comparison/rounding.h"
#include "engine/libtorch/copies.h"

namespace optest {
namespace {

enum class Overlap { same, shifted, expanded, column };

struct OverlapCall {
  const Operator* form;
  Values arguments;  // on the CPU, and all apart
  size_t written;
  size_t read;
};

// The form that writes an `out`, or else the one that writes `self`.
std::optional<OverlapCall> overlap_call(const Sample& sample, bool to_out, Overlap overlap) {
  const Subject& subject = sample.subject;
  const Operator* form = to_out                         ? subject.out
                         : subject.op.written().empty() ? subject.in_place_sibling
                                                        : &subject.op;
  if (!form || form->written().empty()) return std::nullopt;
  OverlapCall call{form, subject.arguments_for(*form, sample.inputs.arguments), form->written()[0],
                   0};
  const auto positions = form->positions_in(subject.op);
  for (size_t i = 0; to_out && i < form->written().size(); ++i) {
    if (positions[form->written()[i]]) continue;
    if (i >= sample.expected().size() || !sample.expected()[i].isTensor()) return std::nullopt;
    call.arguments[form->written()[i]] = sample.expected()[i];
  }
  call.read = std::ranges::find(positions, sample.variation.laid_out) - positions.begin();
  const auto is_plain = [&](size_t position) {
    const IValue& value = position < positions.size() ? call.arguments[position] : IValue();
    return value.isTensor() && holds_numbers(value) && is_dense_floating(value.toTensor()) &&
           value.toTensor().numel() > 1;
  };
  if (!is_plain(call.written) || !is_plain(call.read)) return std::nullopt;
  const auto &written = call.arguments[call.written].toTensor(),
             &read = call.arguments[call.read].toTensor();
  if (sample.inputs.is_strided() && overlap != Overlap::same) return std::nullopt;
  if (overlap == Overlap::column && (!subject.spec.broadcasts || written.dim() < 2))
    return std::nullopt;
  if (read.is_neg() && !form->can_write_lazy_views()) return std::nullopt;
  const bool applies = overlap == Overlap::expanded
                           ? written.size(0) > 1
                           : !form->writes(call.read) && written.dtype() == read.dtype() &&
                                 (overlap == Overlap::shifted || written.is_same_size(read));
  return applies ? std::optional(call) : std::nullopt;
}

Values overlapped(const OverlapCall& call, Overlap overlap) {
  Values arguments = place(call.arguments, test_device());
  const auto written = arguments[call.written].toTensor(), read = arguments[call.read].toTensor();
  if (overlap == Overlap::expanded) {
    // Its storage has room for a kernel that takes it for contiguous.
    arguments[call.written] = written.narrow(0, 0, 1).expand(written.sizes());
    return arguments;
  }
  if (overlap == Overlap::same) {
    arguments[call.written] = read;
    return arguments;
  }
  if (overlap == Overlap::column) {
    arguments[call.read] = written.narrow(-1, 0, 1);
    return arguments;
  }
  const auto memory = written.new_ones({std::max(written.numel() + 1, read.numel())});
  arguments[call.written] =
      memory.narrow(0, 1, written.numel()).view(written.sizes()).copy_(written);
  arguments[call.read] = memory.narrow(0, 0, read.numel()).view(read.sizes()).copy_(read);
  return arguments;
}

Finding check_overlap(Sample& sample, bool to_out, Overlap overlap) {
  const OverlapCall call = overlap_call(sample, to_out, overlap).value();
  const Values arguments = overlapped(call, overlap);
  Values apart;
  try {
    apart = flatten(sample.subject.call(
        *call.form,
        map_tensors(arguments, [](const at::Tensor& tensor) { return tensor.clone(); })));
  } catch (const std::exception&) {
    return Finding::none();
  }
  const auto results = unless_refused([&] { return sample.subject.call(*call.form, arguments); });
  if (!results) return Difference();
  Comparison how = comparison_for(sample, Path::other, apart);
  how.sum_error = std::max(how.sum_error, 1e-3);  // it may take another path, and only ruin counts
  Difference mismatch = how.structure_and_values(flatten(*results), apart);
  if (mismatch && overlap != Overlap::expanded)
    mismatch->message = "`" + call.form->arguments()[call.read].name() + "`, " + mismatch->message;
  return mismatch;
}

void write_overlap(Sample& sample, Script& script, bool to_out, Overlap overlap) {
  const OverlapCall call = overlap_call(sample, to_out, overlap).value();
  const auto positions = call.form->positions_in(sample.subject.op);
  const auto name = [&](size_t own) {
    return positions[own] ? c10::str("a[", *positions[own], "]") : "out[0]";
  };
  const std::string written = name(call.written), read = name(call.read);
  script.add("def call(a, out):\n    return " + script.results_of(*call.form) + "\n");
  script.add("a, out = " + script.placed() + ", each(torch.clone, run(" + script.placed() + "))");
  script.add(overlap == Overlap::expanded
                 ? c10::str(written, " = ", written, "[:1].expand_as(", written, ")")
             : overlap == Overlap::same ? c10::str(written, " = ", read)
             : overlap == Overlap::column
                 ? c10::str(read, " = ", written, "[..., :1]")
                 : c10::str(written, ", ", read, " = overlapping(", written, ", ", read, ")"));
  script.add("apart = call(*each(torch.clone, [a, out]))");
  script.add("try:\n    results = call(a, out)\nexcept RuntimeError as error:");
  script.add("    assert \"INTERNAL ASSERT\" not in str(error), error\nelse:");
  script.add("    " + script.checking("results", "apart"));
}

Probe overlap_probe(const char* name, bool to_out, Overlap overlap, const char* situation) {
  return {.check = Check::overlap,
          .name = name,
          .situation = situation,
          .aims = {Aim::overlap},
          .kernel =
              [=](Sample& sample) {
                const auto call = overlap_call(sample, to_out, overlap);
                return call ? std::optional(sample.subject.kernel_of(*call->form)) : std::nullopt;
              },
          .run = [=](Sample& sample) { return check_overlap(sample, to_out, overlap); },
          .script = [=](Sample& sample,
                        Script& script) { write_overlap(sample, script, to_out, overlap); }};
}

}  // namespace

Probes overlap_probes() {
  return {
      overlap_probe("out_is_input", true, Overlap::same, "into an `out` that is "),
      overlap_probe("out_overlaps", true, Overlap::shifted, "into an `out` that overlaps "),
      overlap_probe("out_expanded", true, Overlap::expanded, "into an expanded `out`, "),
      overlap_probe("self_is_input", false, Overlap::same, "in place, on a tensor that is also "),
      overlap_probe("self_overlaps", false, Overlap::shifted,
                    "in place, on a tensor that overlaps "),
      overlap_probe("self_expanded", false, Overlap::expanded, "in place, on an expanded tensor, "),
      overlap_probe("self_column", false, Overlap::column,
                    "in place, on a tensor whose first column is "),
      out_twice_probe()};
}

}  // namespace optest
