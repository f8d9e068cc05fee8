// Under torch.compile's fake tensors an op predicts its real results, and refuses what it would.
#include <regex>

#include "engine/checks/asking_twins.h"
#include "engine/derivatives/modes.h"
#include "engine/libtorch/twins.h"

namespace optest {
namespace {

// ATen promises none for inputs with gaps or repeats. A user's Meta kernel is `meta`'s to judge.
bool has_promised_strides(const Sample& sample) {
  const Subject& subject = sample.subject;
  const Op& spec = subject.spec;
  const bool is_for_meta = subject.op.has_kernel(c10::DispatchKey::Meta) &&
                           subject.settings.runs(Check::meta, spec) && !spec.is_exempt("meta");
  return spec.is_custom() ? !is_for_meta
                          : std::ranges::all_of(tensors_in(sample.inputs.arguments),
                                                &at::Tensor::is_non_overlapping_and_dense);
}

// Symbols cost ten times as much as numbers. ATen's ops show with them on their stated cases all
// that they show on the neighbouring ones.
bool suits_symbols(const Sample& sample) {
  return is_near_stated(sample) && (sample.subject.spec.is_custom() || !sample.stated);
}

// To ATen's fake kernels these are like gaps, and like any other length.
bool suits_numbers(const Sample& sample) {
  const Layout layout = sample.variation.layout;
  const bool repeats = layout == Layout::offset || layout == Layout::padded ||
                       layout == Layout::negative ||
                       (sample.variation.size == Size::tail && sample.variation.picks.empty());
  return has_new_outline(sample) && (sample.subject.spec.is_custom() || !repeats);
}

Finding check_prediction(Sample& sample, const char* question) {
  return ask_twin(sample, question, [&](const Values& answer) -> Finding {
    const Values predicted = flatten(answer.at(0)), real = flatten(answer.at(1));
    if (auto mismatch = Comparison{}.structure(predicted, real)) return mismatch;
    return has_promised_strides(sample) ? compare_predicted_strides(predicted, real) : Difference();
  });
}

void write_prediction(Script& script, const std::string& symbolic) {
  script.add("predicted, real = on_fake(run, " + script.placed() + symbolic + "), run(" +
             script.placed() + ")");
  script.add("for said, result in zip(flat(predicted), flat(real), strict=True):");
  script.add("    assert (said.dtype, said.dim()) == (result.dtype, result.dim()), (said, result)");
  script.add(script.symptom() == Symptom::strides
                 ? "    pairs = [its[:2] for its in zip(said.stride(), result.stride(), "
                   "result.shape) if its[2] > 1]"
                 : "    pairs = list(zip(said.shape, result.shape))");
  script.add("    # A size that only values can tell has no hint.");
  script.add(
      "    assert all((m if isinstance(m, int) else m.node.hint) in (n, None) for m, n in pairs), "
      "pairs");
}

// Python's Meta kernels also serve the meta device, where they cannot see which device is meant.
Finding check_on_meta(Sample& sample) {
  return ask_twin(sample, "meta", [&](const Values& answer) {
    return Comparison{}.structure(flatten(answer.at(0)), flatten(answer.at(1)));
  });
}

void write_on_meta(Sample&, Script& script) {
  script.add("predicted, real = run(place(args(), \"meta\", [])), run(" + script.placed() + ")");
  script.add(
      "predicted, real = (each(lambda x: (x.shape, x.dtype), its) for its in (predicted, real))");
  script.add("assert predicted == real, (predicted, real)");
}

// Other values come with another dtype, and a kernel may have refused those.
bool is_about_dtypes(const std::string& error) {
  static const std::regex kSigns("type|not implemented for|float|complex|bool|integ|double|long",
                                 std::regex::icase);
  return std::regex_search(error, kSigns);
}

// Only the dtype sets it apart from a case that runs. Every device's fake tensors share one kernel,
// and so take the 16-bit dtypes that only some devices have.
bool is_refused_for_its_dtype(const Sample& sample) {
  const Variation& variation = sample.variation;
  const Subject& subject = sample.subject;
  const bool has_16_bits = variation.dtype == c10::kHalf || variation.dtype == c10::kBFloat16;
  return sample.stated && !sample.reference.differs_from_subject() &&
         (!subject.spec.is_custom() || subject.insists_on(Check::fake)) &&
         (variation.dtype != sample.stated->variation.dtype || !variation.mixed.empty()) &&
         !(has_16_bits && sample.unimplemented && variation.mixed.empty()) &&
         has_new_outline(sample) && variation.size == Size::small &&
         variation.layout == Layout::contiguous && variation.picks.empty() &&
         variation.twist == Twist::none && is_about_dtypes(*sample.rejection);
}

Finding check_refusal(Sample& sample) {
  const WithAutograd as_when_tracing;
  try {
    twin_of(sample.subject.op, "fake_alone")->call(sample.placed());
  } catch (const std::exception& error) {
    return lack_in(error) ? Finding::none() : Finding(Difference());
  }
  return Mismatch{Symptom::accepts,
                  "it accepts dtypes that the real kernel refuses: " + *sample.rejection};
}

}  // namespace

Probes fake_probes() {
  Probes probes = {
      {.check = Check::fake,
       .name = "outline",
       .situation = "on fake tensors, ",
       .after = "meta/outline",
       .kernel =
           [](Sample& sample) { return twin_kernel_if(suits_numbers(sample), sample, "fake"); },
       .run = [](Sample& sample) { return check_prediction(sample, "fake"); },
       .script = [](Sample&, Script& script) { write_prediction(script, ""); }},
      {.check = Check::fake,
       .name = "symbolic",
       .situation = "on fake tensors with symbolic sizes, ",
       .after = "fake/outline",
       .kernel =
           [](Sample& sample) { return twin_kernel_if(suits_symbols(sample), sample, "symbolic"); },
       .run = [](Sample& sample) { return check_prediction(sample, "symbolic"); },
       .script = [](Sample&, Script& script) { write_prediction(script, ", symbolic=True"); }},
      {.check = Check::fake,
       .name = "meta",
       .situation = "on the meta device in Python, ",
       .after = "fake/outline",
       .kernel =
           [](Sample& sample) { return twin_kernel_if(is_near_stated(sample), sample, "meta"); },
       .run = check_on_meta,
       .script = write_on_meta},
      {.check = Check::fake,
       .name = "refusal",
       .situation = "on fake tensors, ",
       .on_rejected = true,
       .kernel =
           [](Sample& sample) {
             return twin_kernel_if(is_refused_for_its_dtype(sample), sample, "fake_alone");
           },
       .run = check_refusal,
       .script =
           [](Sample&, Script& script) {
             script.expect_to_raise("on_fake(run, " + script.placed() + ")");
           }}};
  std::ranges::move(opcheck_probes(), std::back_inserter(probes));
  return probes;
}

}  // namespace optest
