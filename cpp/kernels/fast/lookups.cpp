// Rows of a table, by their indices.
#include <cstring>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {
namespace {

bool are_below(Impl* indices, int64_t limit) {
  const int64_t* first = elements<int64_t>(indices);
  return indices->numel() <= kMostElements &&
         std::all_of(first, first + indices->numel(),
                     [&](int64_t at) { return at >= 0 && at < limit; });
}

bool gather_rows(Impl* table, int64_t dim, Impl* indices, IValue& slot) {
  if (!table || !table->is_contiguous() || !indices || !wrap(dim, table->dim())) return false;
  const IntArrayRef old = table->sizes();
  const int64_t count = indices->numel(), outer = product(old.slice(0, dim)),
                inner = product(old.slice(dim + 1));
  if (!are_below(indices, old[dim]) || outer * count * inner > kMostElements) return false;
  Ints sizes(old);
  sizes.insert(sizes.erase(sizes.begin() + dim), indices->sizes().begin(), indices->sizes().end());
  char* to = static_cast<char*>(result_in(slot, sizes, table->dtype()));
  const int64_t* rows = elements<int64_t>(indices);
  const auto copy = [&](auto bytes) {
    const char* from = elements<char>(table);
    for (int64_t i = 0; i < outer; ++i, from += old[dim] * bytes) {
      for (int64_t at = 0; at < count; ++at, to += bytes)
        std::memcpy(to, from + rows[at] * bytes, bytes);
    }
  };
  const size_t bytes = inner * table->itemsize();
  bytes == sizeof(float) ? copy(std::integral_constant<size_t, sizeof(float)>()) : copy(bytes);
  return true;
}

}  // namespace

FastPath embedding(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* table = dense(node.Input(0));
    return table && table->dim() == 2 &&
           gather_rows(table, 0, contiguous_of<int64_t>(node.Input(1)), node.Output(0));
  };
}

FastPath index_select(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* indices = contiguous_of<int64_t>(node.Input(2));
    return indices && indices->dim() == 1 &&
           gather_rows(dense(node.Input(0)), node.Input(1).toInt(), indices, node.Output(0));
  };
}

// With one tensor of indices, after whole dimensions.
FastPath index(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    const auto given = node.Input(1).toListRef();
    const auto is_whole = [](const IValue& item) { return item.isNone(); };
    return !given.empty() && std::all_of(given.begin(), given.end() - 1, is_whole) &&
           gather_rows(dense(node.Input(0)), given.size() - 1, contiguous_of<int64_t>(given.back()),
                       node.Output(0));
  };
}

// Sums and means. Its other results serve only the backward pass.
FastPath embedding_bag(const Node& graph_node, const FastKernel&) {
  if (std::ranges::any_of(graph_node.outputs().slice(1), &torch::jit::Value::hasUses))
    return nullptr;
  return [](ProcessedNode& node) {
    enum Mode { sum, mean };
    Impl *table = contiguous_of(node.Input(0)), *indices = contiguous_of<int64_t>(node.Input(1)),
         *offsets = contiguous_of<int64_t>(node.Input(2));
    const int64_t mode = node.Input(4).toInt();
    if (!table || !indices || !offsets || table->dim() != 2 || indices->dim() != 1 ||
        offsets->dim() != 1 || (mode != sum && mode != mean) || !node.Input(6).isNone() ||
        (node.num_inputs() > 8 && !node.Input(8).isNone()))
      return false;
    const bool has_end = node.Input(7).toBool();
    const int64_t* starts = elements<int64_t>(offsets);
    const int64_t bags = offsets->numel() - has_end, width = table->sizes()[1],
                  count = indices->numel();
    const int64_t last = starts[offsets->numel() - 1];
    if (bags == 0 || bags * width > kMostElements || *starts != 0 ||
        !std::is_sorted(starts, starts + offsets->numel()) ||
        (has_end ? last != count : last > count) || !are_below(indices, table->sizes()[0]))
      return false;
    float* to = result_in(node.Output(0), {bags, width});
    for (int64_t bag = 0; bag < bags; ++bag, to += width) {
      const int64_t length = (bag + 1 < bags ? starts[bag + 1] : count) - starts[bag];
      loops().sum_of_rows(elements(table), width, elements<int64_t>(indices) + starts[bag], length,
                          to);
      for (int64_t at = 0; mode == mean && length > 1 && at < width; ++at) to[at] /= length;
    }
    for (uint32_t at = 1; at < node.num_outputs(); ++at) {
      if (node.Output(at).isNone()) result_in<int64_t>(node.Output(at), {0});
    }
    return true;
  };
}

}  // namespace sr_kernels::fast
