// A result in low precision is close to what the same inputs give in double precision.
#include "harness/checks/probe.h"

namespace optest {
namespace {

bool is_narrow(const at::Tensor& tensor) {
  return is_dense(tensor) && epsilon_of(tensor.scalar_type()) > epsilon_of(c10::kDouble);
}

bool has_precision_to_lose(const Trial& trial) {
  // Extreme values overflow and underflow on the way, which is the dtype's doing.
  const Fill fill = trial.variation.fill;
  const bool ordinary =
      fill == Fill::plain || (fill == Fill::shifted && trial.variation.size == Size::huge);
  // Promotion rounds a 0-dim tensor to the dtype of the others, which widening would undo.
  if (!trial.variation.mixed.empty() && trial.variation.twist == Twist::zero_dim) return false;
  const auto tensors = tensors_in(trial.inputs.arguments);
  return ordinary && !trial.target.spec.random && trial.variation.layout == Layout::contiguous &&
         std::ranges::any_of(tensors, is_narrow) && std::ranges::all_of(tensors, is_dense);
}

Verdict judge_precision(Trial& trial) {
  const auto wide =
      trial.reference_on(map_tensors(trial.inputs.arguments, [](const at::Tensor& tensor) {
        return is_narrow(tensor) ? widened(tensor) : tensor;
      }));
  if (!wide) return Verdict::none();
  const Difference mismatch = trial.compare(trial.subject().results, *wide, Path::wider);
  // Rounding can change how many results there are, as with unique().
  return mismatch && mismatch->symptom != "values" ? Verdict::none() : mismatch;
}

void write_precision(Trial&, Script& script) {
  script.before_loading("def widen(x):");
  script.before_loading(
      "    return x.cdouble() if x.is_complex() else x.double() if x.is_floating_point() else x\n");
  script.before_loading("expected = reference(each(widen, args()))");
  script.expect("run(" + script.placed() + ")", "args", "expected", /*dtypes=*/false);
}

}  // namespace

Probes precision_probes() {
  return {
      {.check = "precision",
       .name = "float64",
       .situation = "against float64, ",
       .after = kEagerProbe,
       .kernel = [](Trial& trial) { return eager_kernel_if(has_precision_to_lose(trial), trial); },
       .run = judge_precision,
       .script = write_precision}};
}

}  // namespace optest
