// An input whose elements lie more than 2^31 apart gives what its contiguous copy gives.
#include "engine/checks/probe.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/mappings.h"

namespace optest {
namespace {

// By level: along the first dimension with a stride that fits 32 bits, the same with one that does
// not, and along the last dimension.
struct FarStride {
  int64_t dim;
  int64_t stride;
};

std::optional<FarStride> far_stride_of(const Sample& sample, size_t position,
                                       const at::Tensor& tensor) {
  const Variation& variation = sample.variation;
  if (variation.laid_out.value_or(position) != position || sample.subject.op.writes(position) ||
      !is_dense(tensor) || !tensor.is_contiguous() || tensor.numel() < 2)
    return std::nullopt;
  std::vector<int64_t> dims;
  for (int64_t dim = 0; dim < tensor.dim(); ++dim) {
    if (tensor.size(dim) > 1) dims.push_back(dim);
  }
  if (variation.level == 2 && dims.size() == 1) return std::nullopt;
  const int64_t dim = variation.level == 2 ? dims.back() : dims.front();
  const int64_t reach = int64_t{1} << (variation.level == 1 ? 32 : 31);
  const int64_t steps = variation.level == 1 && tensor.size(dim) <= 8 ? 1 : tensor.size(dim) - 1;
  // A multiple of 64 keeps the rows aligned.
  return FarStride{dim, (reach / steps / 64 + 1 + tensor.numel()) * 64};
}

Values far_arguments(const Sample& sample) {
  Values arguments = sample.placed();
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = map_tensors(arguments[i], [&](const at::Tensor& tensor) {
      const auto far = far_stride_of(sample, i, tensor);
      return far ? with_far_stride(tensor, far->dim, far->stride) : tensor;
    });
  }
  return arguments;
}

bool has_far_argument(const Sample& sample) {
  for (size_t i = 0; i < sample.inputs.arguments.size(); ++i) {
    for (const auto& tensor : tensors_in(sample.inputs.arguments[i])) {
      if (far_stride_of(sample, i, tensor)) return true;
    }
  }
  return false;
}

// An op may refuse it, as does one that would copy the whole storage, and so may the system.
Finding check_far(Sample& sample) {
  Values results;
  try {
    results = sample.subject.call(sample.subject.op, far_arguments(sample));
  } catch (const std::exception& error) {
    if (is_internal_assert(brief(error))) throw;
    return Finding::refused(brief(error));
  }
  return sample.compare(results, Path::other);
}

void write_far(Sample& sample, Script& script) {
  script.add("a = args()");
  for (size_t i = 0; i < sample.inputs.arguments.size(); ++i) {
    const IValue& argument = sample.inputs.arguments[i];
    const Values items = flatten(argument);
    for (size_t k = 0; k < items.size(); ++k) {
      const auto far = items[k].isTensor() && holds_numbers(items[k])
                           ? far_stride_of(sample, i, items[k].toTensor())
                           : std::nullopt;
      if (!far) continue;
      const std::string name =
          c10::str("a[", i, "]", argument.isList() ? c10::str("[", k, "]") : "");
      const auto strides = far_strides(items[k].toTensor(), far->dim, far->stride);
      script.add(c10::str(name, " = far(", name, ", ", c10::IntArrayRef(strides), ")"));
    }
  }
  script.expect("run(a)");
}

}  // namespace

Probe far_probe() {
  return {
      .check = Check::layout,
      .name = "far",
      .situation = "with strides that reach past 2^31 elements, ",
      .aims = {Aim::far},
      .kernel = [](Sample& sample) { return eager_kernel_if(has_far_argument(sample), sample); },
      .run = check_far,
      .script = write_far};
}

}  // namespace optest
