// What a traced graph asks of its tensors' sizes, and the ranges that it makes of them.
#include "kernels/fast/common.h"

namespace sr_kernels::fast {

FastPath size(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* self = dense(node.Input(0));
    int64_t dim = node.Input(1).toInt();
    if (!self || !wrap(dim, self->dim())) return false;
    node.Output(0) = self->sizes()[dim];
    return true;
  };
}

// Of integers. Its last four arguments are the dtype, layout, device and pinning.
FastPath arange(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    const uint32_t given = node.num_inputs() - 4;
    int64_t numbers[] = {0, 0, 1};  // start, end and step
    for (uint32_t at = 0; at < given; ++at) {
      if (!node.Input(at).isInt()) return false;
      const int64_t number = numbers[given == 1 ? 1 : at] = node.Input(at).toInt();
      if (number != static_cast<int32_t>(number)) return false;
    }
    const IValue &dtype = node.Input(given), &layout = node.Input(given + 1),
                 &device = node.Input(given + 2), &pinned = node.Input(given + 3);
    const auto [start, end, step] = numbers;
    if (!(dtype.isNone() || dtype.toScalarType() == at::kLong) ||
        !(layout.isNone() || layout.toLayout() == at::kStrided) ||
        !(device.isNone() || device.toDevice().is_cpu()) ||
        !(pinned.isNone() || !pinned.toBool()) || step <= 0 || end <= start ||
        end - start > kMostElements)
      return false;
    const int64_t count = (end - start - 1) / step + 1;
    int64_t* result = result_in<int64_t>(node.Output(0), {count});
    for (int64_t at = 0; at < count; ++at) result[at] = start + at * step;
    return true;
  };
}

}  // namespace sr_kernels::fast
