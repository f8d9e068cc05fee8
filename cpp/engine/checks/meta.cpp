// A Meta kernel predicts the shapes and dtypes of the real results, and a loaded one their strides.
#include <ATen/ops/empty_strided.h>

#include "engine/checks/probe.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/loaded.h"

namespace optest {
namespace {

bool is_users_meta_kernel(const Subject& subject) {
  return subject.spec.is_custom() || users_kernel_at(subject.op, c10::DispatchKey::Meta);
}

std::optional<Kernel> meta_kernel(Sample& sample) {
  if (!sample.subject.op.has_kernel(c10::DispatchKey::Meta) ||
      !std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense)) {
    return std::nullopt;
  }
  if (is_users_meta_kernel(sample.subject)) return Kernel::loaded;
  // Python replaces many of libtorch's Meta kernels with others, which have faults of their own.
  return sample.subject.settings.importer ? std::nullopt : std::optional(Kernel::stock);
}

Values meta_arguments(const Sample& sample) {
  Values arguments = map_tensors(sample.inputs.arguments, [](const at::Tensor& tensor) {
    if (is_wrapped_number(tensor)) return tensor;
    return at::empty_strided(tensor.sizes(), tensor.strides(), tensor.options().device(c10::kMeta));
  });
  for (auto& argument : arguments) {
    if (argument.isDevice()) argument = c10::Device(c10::kMeta);
  }
  return arguments;
}

// Whether other values in inputs of the same shapes give results of other shapes.
bool shapes_follow_data(const Sample& sample) {
  Variation variation{sample.variation.stated_case, sample.variation.dtype};
  variation.picks = sample.variation.picks;
  for (const Size size : {Size::large, Size::small}) {
    std::map<uint64_t, Values> results;  // by the outline of the inputs
    for (const Fill fill : {Fill::plain, Fill::plain, Fill::plain, Fill::ties, Fill::nonfinite}) {
      variation.size = size;
      variation.fill = fill;
      ++variation.draw;
      Sample other(sample.tested, variation);
      other.ask_reference();
      if (other.rejection) continue;
      const Values own = flatten(other.expected());
      const Values& first =
          results.try_emplace(outline_of(other.inputs.arguments), own).first->second;
      if (Comparison{}.structure(own, first)) return true;
    }
  }
  return false;
}

// Such a factory makes its result on the CPU, whatever tensors it is given.
bool leaves_device_unnamed(const Sample& sample) {
  const auto position = sample.subject.op.schema().argumentIndexWithName("device");
  return position && sample.inputs.arguments[*position].isNone();
}

Finding check_stock_meta(Sample& sample) {
  try {
    const Values results = sample.subject.op.call(meta_arguments(sample));
    return Comparison{}.structure(flatten(results), flatten(sample.expected()));
  } catch (const std::exception& error) {
    // Some shapes depend on data, which a meta tensor does not have.
    const bool needs_data = dynamic_cast<const c10::NotImplementedError*>(&error) ||
                            brief(error).find("meta tensor") != std::string::npos;
    if (needs_data || leaves_device_unnamed(sample)) return Finding::none();
    throw;
  }
}

bool is_unpredictable(const Sample& sample) {
  const UsersKernel* loaded = users_kernel_at(sample.subject.op, c10::DispatchKey::Meta);
  if (!loaded || !loaded->replaces_stock) return shapes_follow_data(sample);
  try {
    sample.subject.op.call(meta_arguments(sample));
    return false;
  } catch (const std::exception&) {
    return true;
  }
}

Finding check_meta(Sample& sample) {
  if (!is_users_meta_kernel(sample.subject)) return check_stock_meta(sample);
  try {
    const Values results = sample.subject.call(sample.subject.op, meta_arguments(sample));
    return Comparison{}.structure(flatten(results), flatten(sample.expected()));
  } catch (const std::exception& error) {
    // custom_op registers a Meta kernel that says so until it is given one.
    if (brief(error).find("no fake impl registered") != std::string::npos) return Finding::none();
    // So does a fake kernel that asks for a size which only the data can give.
    if (brief(error).find("data-dependent shape") != std::string::npos) return Finding::none();
    if (!is_internal_assert(brief(error)) && is_unpredictable(sample)) return Finding::none();
    throw;
  }
}

// Stock Meta kernels say nothing of a loaded kernel, which may choose its strides; and a fallback's
// copies change them.
std::optional<Kernel> strides_kernel(Sample& sample) {
  const Subject& subject = sample.subject;
  const bool applies = is_users_meta_kernel(subject) && meta_kernel(sample) &&
                       (test_device().is_cpu() || !uses_device_fallback(subject.op, subject.out));
  return applies ? std::optional(Kernel::loaded) : std::nullopt;
}

Finding check_meta_strides(Sample& sample) {
  Values predicted;
  try {
    predicted = flatten(sample.subject.call(sample.subject.op, meta_arguments(sample)));
  } catch (const std::exception&) {
    return Finding::none();
  }
  const Values real = flatten(sample.actual().results);
  if (Comparison{}.structure(predicted, real)) return Finding::none();
  return compare_predicted_strides(predicted, real);
}

// `outline` is of a tensor `x`.
void expect_prediction(Script& script, const std::string& outline, const std::string& real) {
  script.add("def outline(results):\n    return each(lambda x: " + outline + ", results)\n");
  script.add("predicted = outline(run(place(args(), \"meta\", [])))");
  script.add("real = outline(" + real + ")\nassert predicted == real, (predicted, real)");
}

void write_meta(Sample& sample, Script& script) {
  if (meta_kernel(sample) == Kernel::stock) {
    script.add(
        "# Python replaces many of libtorch's Meta kernels with its own; this puts them back.");
    script.add("torch._meta_registrations._meta_lib_dont_use_me_use_register_meta._destroy()");
  }
  expect_prediction(script, "(x.shape, x.dtype)", "args_expected");
}

void write_meta_strides(Sample&, Script& script) {
  expect_prediction(script, "[s for s, n in zip(x.stride(), x.shape) if n > 1]",
                    "run(" + script.placed() + ")");
}

}  // namespace

Probes meta_probes() {
  return {{.check = Check::meta,
           .name = "outline",
           .situation = "on the meta device, ",
           .kernel = meta_kernel,
           .run = check_meta,
           .script = write_meta},
          {.check = Check::meta,
           .name = "strides",
           .situation = "on the meta device, ",
           .after = kEagerProbe,
           .kernel = strides_kernel,
           .run = check_meta_strides,
           .script = write_meta_strides}};
}

}  // namespace optest
