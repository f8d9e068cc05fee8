// A Meta kernel predicts the shapes and dtypes of the real results.
#include <ATen/ops/empty_strided.h>

#include "harness/checks/probe.h"
#include "harness/runtime/errors.h"
#include "harness/runtime/loaded.h"

namespace optest {
namespace {

std::optional<Kernel> meta_kernel(Trial& trial) {
  const Operator& op = trial.target.op;
  if (!op.has_kernel(c10::DispatchKey::Meta) ||
      !std::ranges::all_of(tensors_in(trial.inputs.arguments), is_dense)) {
    return std::nullopt;
  }
  return has_loaded_kernel(op, c10::kMeta) ? Kernel::loaded : Kernel::stock;
}

Verdict judge_meta(Trial& trial) {
  Values arguments = map_tensors(trial.inputs.arguments, [](const at::Tensor& tensor) {
    if (is_wrapped_number(tensor)) return tensor;
    return at::empty_strided(tensor.sizes(), tensor.strides(), tensor.options().device(c10::kMeta));
  });
  for (auto& argument : arguments) {
    if (argument.isDevice()) argument = c10::Device(c10::kMeta);
  }
  try {
    const Values results = trial.target.call_subject(trial.target.op, arguments);
    return Comparison{}.structure(flatten(results), flatten(trial.expected()));
  } catch (const std::exception& error) {
    // Some shapes depend on data, which a meta tensor does not have.
    const std::string message = brief(error);
    const bool needs_data =
        message.find("meta") != message.npos || message.find("Meta") != message.npos;
    if (needs_data || dynamic_cast<const c10::NotImplementedError*>(&error)) return Verdict::none();
    throw;
  }
}

void write_meta(Trial& trial, Script& script) {
  if (meta_kernel(trial) == Kernel::stock) {
    script.add(
        "# Python replaces many of libtorch's Meta kernels with its own; this puts them back.");
    script.add("torch._meta_registrations._meta_lib_dont_use_me_use_register_meta._destroy()");
  }
  script.add("def outline(results):\n    return each(lambda x: (x.shape, x.dtype), results)\n");
  script.add("predicted = outline(run(place(args(), \"meta\", [])))");
  script.add("assert predicted == outline(args_expected), (predicted, outline(args_expected))");
}

}  // namespace

Probes meta_probes() {
  return {{.check = "meta",
           .name = "outline",
           .situation = "on the meta device, ",
           .kernel = meta_kernel,
           .run = judge_meta,
           .script = write_meta}};
}

}  // namespace optest
