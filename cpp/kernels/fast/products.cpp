// linear, addmm and the products of matrices and of their batches.
#include <ATen/ops/addmm_cpu_dispatch.h>

#include "kernels/fast/weights.h"

namespace sr_kernels::fast {
namespace {

// All dimensions but the last as the rows of one matrix, if their strides allow that.
optional<Source> rows_of(Impl* tensor) {
  const IntArrayRef sizes = tensor->sizes(), strides = tensor->strides();
  if (tensor->is_contiguous()) return Source{elements(tensor), sizes.back(), 1};
  Source rows{elements(tensor), 0, strides.back()};
  int64_t count = 1;
  for (size_t dim = sizes.size() - 1; dim-- > 0; count *= sizes[dim]) {
    if (count == 1) rows.row = strides[dim];
    if (sizes[dim] > 1 && strides[dim] != rows.row * count) return std::nullopt;
  }
  return rows;
}

// `addend_for` gives what is added to a result of so many rows and columns, if the call is valid.
template <typename AddendFor>
bool times_matrix(ProcessedNode& node, const Constants& constants, Impl* a, const IValue& b,
                  bool transposed, AddendFor addend_for) {
  const auto source = a && a->dim() > 0 ? rows_of(a) : std::nullopt;
  if (!source) return false;
  Ints sizes(a->sizes());
  const int64_t rows = a->numel() / sizes.back();
  const Weight weight(constants, b, transposed, rows);
  if (!weight.is(sizes.back(), weight.columns)) return false;
  const optional<Source> addend = addend_for(rows, sizes.back() = weight.columns);
  if (addend)
    weight.multiply(rows, *source, *addend, {result_in(node.Output(0), sizes), weight.columns});
  return addend.has_value();
}

optional<Source> no_addend(int64_t, int64_t) { return Source(); }

bool times_batch(ProcessedNode& node, Impl* a, Impl* b) {
  if (!a || !b || a->dim() < 3 || a->dim() > 4 || b->dim() != a->dim()) return false;
  const size_t last = a->dim() - 1;
  Ints sizes(a->sizes());
  const int64_t rows = sizes[last - 1], terms = sizes[last],
                columns = sizes[last] = b->sizes()[last];
  const IntArrayRef batch = a->sizes().slice(0, last - 1), at = a->strides(), bt = b->strides();
  const int64_t count = product(batch);
  if (!same(batch, b->sizes().slice(0, last - 1)) || b->sizes()[last - 1] != terms ||
      !suits_loops(rows, columns, terms, count) || terms * columns > kMostElements / 4)
    return false;
  const Scratch room(terms * in_whole_panels(columns));
  float* to = result_in(node.Output(0), sizes);
  const int64_t inner = batch.back();
  for (int64_t i = 0; i < count / inner; ++i) {
    for (int64_t j = 0; j < inner; ++j, to += rows * columns) {
      const Source first{elements(a) + i * at[0] + j * at[last - 2], at[last - 1], at[last]};
      const Source second{elements(b) + i * bt[0] + j * bt[last - 2], bt[last - 1], bt[last]};
      loops().multiply(
          {rows, columns, terms, first, pack(terms, columns, second, room.data()), {to, columns}});
    }
  }
  return true;
}

// For other dtypes and sizes. ATen's own linear takes a microsecond to come to the same call.
bool linear_by_addmm(ProcessedNode& node) {
  Impl *input = dense(node.Input(0)), *weight = dense(node.Input(1)), *bias = dense(node.Input(2));
  if (!input || !weight || !bias || input->dim() < 2 ||
      (input->dim() > 2 && !input->is_contiguous()) || weight->dim() != 2 ||
      !c10::isFloatingType(input->dtype().toScalarType()) || weight->dtype() != input->dtype() ||
      bias->dtype() != input->dtype())
    return false;
  const int64_t columns = weight->sizes()[0], terms = weight->sizes()[1],
                rows = input->numel() / terms;
  if (!same(bias->sizes(), {columns}) || input->sizes().back() != terms) return false;
  Ints sizes(input->sizes());
  sizes.back() = columns;
  result_in(node.Output(0), sizes, input->dtype());
  const auto as_matrix = [&](const IValue& value, int64_t width) {
    Impl* tensor = value.unsafeToTensorImpl();
    return tensor->dim() == 2
               ? value.toTensor()
               : view_of(tensor, {rows, width}, {width, 1}, tensor->storage_offset());
  };
  Tensor result = as_matrix(node.Output(0), columns);
  const IntArrayRef strides = weight->strides();
  at::cpu::addmm_out(
      result, node.Input(2).toTensor(), as_matrix(node.Input(0), terms),
      view_of(weight, {terms, columns}, {strides[1], strides[0]}, weight->storage_offset()));
  return true;
}

bool has_rank(Impl* tensor, int64_t rank) { return tensor && tensor->dim() == rank; }

}  // namespace

FastPath linear(const Node& graph_node, const FastKernel&) {
  return [constants = Constants(graph_node)](ProcessedNode& node) {
    const auto bias_for = [&](int64_t, int64_t columns) {
      Source bias;
      return read_vector(node.Input(2), columns, bias.data) ? optional(bias) : std::nullopt;
    };
    return times_matrix(node, constants, dense_of(node.Input(0)), node.Input(1),
                        /*transposed=*/true, bias_for) ||
           linear_by_addmm(node);
  };
}

FastPath addmm(const Node& graph_node, const FastKernel&) {
  return [constants = Constants(graph_node)](ProcessedNode& node) {
    Impl *self = contiguous_of(node.Input(0)), *a = dense_of(node.Input(1));
    if (!self || !has_rank(a, 2) || !is_number(node.Input(3), 1) || !is_number(node.Input(4), 1))
      return false;
    const auto addend_for = [&](int64_t rows, int64_t columns) -> optional<Source> {
      if (same(self->sizes(), {columns}) || same(self->sizes(), {1, columns}))
        return Source{elements(self)};
      return same(self->sizes(), {rows, columns}) ? optional(Source{elements(self), columns})
                                                  : std::nullopt;
    };
    return times_matrix(node, constants, a, node.Input(2), /*transposed=*/false, addend_for);
  };
}

FastPath mm(const Node& graph_node, const FastKernel&) {
  return [constants = Constants(graph_node)](ProcessedNode& node) {
    Impl* a = dense_of(node.Input(0));
    return has_rank(a, 2) &&
           times_matrix(node, constants, a, node.Input(1), /*transposed=*/false, no_addend);
  };
}

FastPath bmm(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl* a = dense_of(node.Input(0));
    return has_rank(a, 3) && times_batch(node, a, dense_of(node.Input(1)));
  };
}

FastPath matmul(const Node& graph_node, const FastKernel&) {
  return [constants = Constants(graph_node)](ProcessedNode& node) {
    Impl *a = dense_of(node.Input(0)), *b = dense_of(node.Input(1));
    return has_rank(b, 2)
               ? times_matrix(node, constants, a, node.Input(1), /*transposed=*/false, no_addend)
               : times_batch(node, a, b);
  };
}

}  // namespace sr_kernels::fast
