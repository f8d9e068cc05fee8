// cat and stack, also as the nodes that take the items of a list as their own inputs.
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>

#include <cstring>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {
namespace {

template <typename Item>
bool join(size_t count, Item item, int64_t dim, bool stacks, IValue& slot) {
  Impl* first = count > 0 ? dense(item(0)) : nullptr;
  if (!first || first->dim() == 0 || !wrap(dim, first->dim() + stacks)) return false;
  // A stacked tensor of three or four dimensions could gain its channels last on the way.
  const auto keeps_order = [&](Impl* its) {
    return !suggests_channels_last(its) && (!stacks || its->dim() < 3 || its->is_contiguous());
  };
  Ints sizes(first->sizes());
  int64_t length = 0, total = 0;
  for (size_t at = 0; at < count; ++at) {
    Impl* its = dense(item(at));
    if (!its || its->dtype() != first->dtype() || its->dim() != first->dim() || !keeps_order(its))
      return false;
    if (!stacks) length += sizes[dim] = its->sizes()[dim];
    if (!same(its->sizes(), sizes)) return false;
    total += its->numel();
  }
  if (!is_for_one_thread(total)) return false;
  stacks ? void(sizes.insert(sizes.begin() + dim, count)) : void(sizes[dim] = length);

  char* to = static_cast<char*>(result_in(slot, sizes, first->dtype()));
  const int64_t rows = product(IntArrayRef(sizes).slice(0, dim)), item_size = first->itemsize();
  const int64_t row = total / rows * item_size, step = row / sizes[dim];
  for (size_t at = 0; at < count; ++at) {
    Impl* its = item(at).unsafeToTensorImpl();
    const int64_t bytes = stacks ? step : its->sizes()[dim] * step;
    if (its->is_contiguous()) {
      const char* from = elements<char>(its);
      for (int64_t i = 0; i < rows; ++i) std::memcpy(to + i * row, from + i * bytes, bytes);
    } else {
      Ints strides(slot.unsafeToTensorImpl()->strides());
      if (stacks) strides.erase(strides.begin() + dim);
      copy_strided(to, strides.data(), its);
    }
    to += bytes;
  }
  return true;
}

FastPath joining(const Node& node, bool stacks) {
  if (node.kind().is_aten()) {
    return [=](ProcessedNode& node) {
      const auto items = node.Input(0).toListRef();
      const auto item = [&](size_t at) -> const IValue& { return items[at]; };
      return join(items.size(), item, node.Input(1).toInt(), stacks, node.Output(0));
    };
  }
  // No kernel stands behind these but the stock one.
  return [=](ProcessedNode& node) {
    const size_t count = node.num_inputs() - 1;
    const int64_t dim = node.Input(count).toInt();
    const auto item = [&](size_t at) -> const IValue& { return node.Input(at); };
    if (join(count, item, dim, stacks, node.Output(0))) return true;
    Tensors tensors;
    for (size_t at = 0; at < count; ++at) tensors.push_back(item(at).toTensor());
    fill(node.Output(0), stacks ? at::stack(tensors, dim) : at::cat(tensors, dim));
    return true;
  };
}

}  // namespace

FastPath cat(const Node& node, const FastKernel&) { return joining(node, false); }

FastPath stack(const Node& node, const FastKernel&) { return joining(node, true); }

// What stands behind the loop of a node that a graph pass has fused.
FastPath signed_log1p(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    const Tensor& x = node.Input(0).toTensor();
    fill(node.Output(0), x.sign().mul(x.abs().log1p()));
    return true;
  };
}

}  // namespace sr_kernels::fast
