// A custom op that is handed its `out` writes all of it. With no reference nothing else shows that,
// since an element that is left alone is the same on every call.
#include "engine/checks/probe.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"

namespace optest {
namespace {

bool names_a_result(std::string_view name) {
  return name == "out" || name == "output" || name == "result" || name.starts_with("out_") ||
         name.ends_with("_out") || name.ends_with("_output");
}

// Indices and masks may select a part of `out`, and a larger one may be a buffer with room to
// spare.
std::vector<size_t> whole_results(const Sample& sample) {
  const Operator& op = sample.subject.op;
  if (!sample.subject.spec.is_custom() || sample.subject.spec.reference ||
      sample.inputs.is_strided()) {
    return {};
  }
  if (sample.variation.fill != Fill::plain) return {};  // adding NaN looks like overwriting
  int64_t largest_input = 0;
  for (size_t i = 0; i < op.arguments().size(); ++i) {
    for (const auto& tensor : tensors_in(sample.inputs.arguments[i])) {
      if (!is_dense(tensor) || (!op.writes(i) && !is_inexact(tensor.scalar_type()))) return {};
      if (!op.writes(i)) largest_input = std::max(largest_input, tensor.numel());
    }
  }
  std::vector<size_t> positions;
  for (const size_t i : op.written()) {
    const IValue& out = sample.inputs.arguments[i];
    if (names_a_result(op.arguments()[i].name()) && out.isTensor() && out.toTensor().defined() &&
        out.toTensor().numel() > 0 && out.toTensor().numel() <= largest_input) {
      positions.push_back(i);
    }
  }
  return positions;
}

// A row for each element.
at::Tensor bytes_of(const IValue& tensor) {
  const auto values = plain_values(tensor.toTensor());
  return values.as_strided({values.numel()}, {1})
      .view(c10::kByte)
      .view({values.numel(), values.element_size()});
}

Finding check_written(Sample& sample) {
  const auto positions = whole_results(sample);
  const Values inverted = place(sample.inputs.arguments, c10::kCPU);
  for (const size_t i : positions) bytes_of(inverted[i]).bitwise_not_();
  const Values second = place(inverted, test_device(), sample.subject.on_cpu);
  sample.subject.call(sample.subject.op, second);
  const Values& first = sample.actual().arguments;
  const auto equal = [](const IValue& a, const IValue& b) {
    return bytes_of(a).eq(bytes_of(b)).all(1);
  };
  for (const size_t i : positions) {
    if (first[i].toTensor().sizes() != inverted[i].toTensor().sizes()) continue;
    const auto kept =
        equal(first[i], sample.inputs.arguments[i]).logical_and(equal(second[i], inverted[i]));
    // An op that adds to `out` overwrites none of it, and keeps an element by adding zero.
    if (!kept.any().item<bool>() || !equal(first[i], second[i]).any().item<bool>()) continue;
    return Mismatch{Symptom::values,
                    c10::str(kept.sum().item<int64_t>(), " of the ", kept.numel(), " elements of '",
                             sample.subject.op.arguments()[i].name(),
                             "' were never written, the first at flat index ",
                             kept.nonzero()[0].item<int64_t>())};
  }
  return Difference();
}

void write_written(Sample& sample, Script& script) {
  script.add("def inverted():\n    a = args()");
  for (const size_t i : whole_results(sample)) {
    script.add(c10::str("    a[", i, "].view(-1).view(torch.uint8).bitwise_not_()"));
  }
  script.add("    return a\n");
  script.expect("run(" + script.placed("inverted") + ")");
}

}  // namespace

Probes out_argument_probes() {
  return {
      {.check = Check::out,
       .name = "written",
       .after = kEagerProbe,
       .kernel =
           [](Sample& sample) { return eager_kernel_if(!whole_results(sample).empty(), sample); },
       .run = check_written,
       .script = write_written}};
}

}  // namespace optest
