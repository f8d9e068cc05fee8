// Reductions, softmax and the norms of rows.
#include <numeric>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {
namespace {

// ATen sums more terms in stages.
constexpr int64_t kLongestRow = 4096, kLongestColumn = 256;

constexpr int64_t kHighestReducedRank = 64;  // ATen refuses more
constexpr int64_t kMostLogarithms = 32;      // ATen takes them a vector at a time

Impl* small_contiguous(const IValue& value) {
  Impl* self = contiguous_of(value);
  const bool is_small = self && is_for_one_thread(self->numel());
  return is_small && self->dim() > 0 && self->dim() <= kHighestReducedRank ? self : nullptr;
}

enum class Reduction { sum, mean, largest };

// Over dimensions that are next to each other.
FastPath reducing(Reduction reduction) {
  return [=](ProcessedNode& node) {
    Impl* self = small_contiguous(node.Input(0));
    const bool takes_dims = node.num_inputs() > 2;
    const bool converts =
        reduction != Reduction::largest && !node.Input(node.num_inputs() - 1).isNone();
    if (!self || converts || (takes_dims && !node.Input(1).isList())) return false;
    Ints sizes(self->sizes()), dims = takes_dims ? ints_of(node.Input(1)) : sizes;
    if (!takes_dims) std::iota(dims.begin(), dims.end(), 0);
    if (dims.empty() ||
        !std::ranges::all_of(dims, [&](int64_t& dim) { return wrap(dim, self->dim()); }))
      return false;
    std::ranges::sort(dims);
    if (std::ranges::adjacent_find(dims, [](int64_t a, int64_t b) { return b != a + 1; }) !=
        dims.end())
      return false;
    const int64_t terms = product(self->sizes().slice(dims[0], dims.size())),
                  inner = product(self->sizes().slice(dims.back() + 1));
    const int64_t longest = reduction == Reduction::largest ? kMostElements
                            : inner == 1                    ? kLongestRow
                                                            : kLongestColumn;
    if (terms > longest || (inner > 1 && self->numel() > kMostElements)) return false;
    const auto first = sizes.begin() + dims[0], last = first + dims.size();
    if (takes_dims && node.Input(2).toBool()) {
      std::fill(first, last, 1);
    } else {
      sizes.erase(first, last);
    }
    float* result = result_in(node.Output(0), sizes);
    const int64_t count = self->numel() / terms;
    (reduction == Reduction::largest ? loops().largest : loops().sum)(count / inner, terms, inner,
                                                                      elements(self), result);
    for (int64_t at = 0; reduction == Reduction::mean && at < count; ++at) result[at] /= terms;
    return true;
  };
}

// Over the last dimension that is longer than 1.
FastPath softening(bool logarithm) {
  return [=](ProcessedNode& node) {
    Impl* self = small_contiguous(node.Input(0));
    int64_t dim = node.Input(1).toInt();
    const IValue& conversion = node.Input(2);  // a dtype, or whether to widen
    if (!self || !wrap(dim, self->dim()) || product(self->sizes().slice(dim + 1)) != 1 ||
        self->sizes()[dim] > kLongestRow ||
        !(conversion.isNone() || (conversion.isBool() && !conversion.toBool())))
      return false;
    const int64_t columns = self->sizes()[dim], rows = self->numel() / columns;
    if (logarithm && rows > kMostLogarithms) return false;
    float* result = result_in(node.Output(0), self->sizes());
    logarithm ? loops().log_softmax(rows, columns, elements(self), result)
              : loops().softmax(rows, columns, elements(self), 1, result);
    return true;
  };
}

bool normalise(ProcessedNode& node, const IValue& given_bias, float epsilon, bool centres) {
  Impl* self = small_contiguous(node.Input(0));
  const auto shape = node.Input(1).toListRef();
  if (!self || shape.size() != 1 || suggests_channels_last(self)) return false;
  const int64_t columns = self->sizes().back();
  const float *weight, *bias;
  if (shape[0].toInt() != columns || columns > kLongestRow ||
      !read_vector(node.Input(2), columns, weight) || !read_vector(given_bias, columns, bias))
    return false;
  loops().normalise(self->numel() / columns, columns, elements(self), weight, bias, epsilon,
                    centres, result_in(node.Output(0), self->sizes()));
  return true;
}

// The dispatcher's kernel would allocate the mean and the deviation too.
bool normalise_doubles(ProcessedNode& node) {
  Impl *self = contiguous_of<double>(node.Input(0)), *weight = contiguous_of<double>(node.Input(2)),
       *bias = contiguous_of<double>(node.Input(3));
  if (!self || !weight || !bias || self->dim() == 0 || self->numel() > kMostElements ||
      suggests_channels_last(self))
    return false;
  const int64_t columns = self->sizes().back();
  if (!same(ints_of(node.Input(1)), {columns}) || !same(weight->sizes(), {columns}) ||
      !same(bias->sizes(), {columns}))
    return false;
  loops().normalise_doubles(self->numel() / columns, columns, elements<double>(self),
                            elements<double>(weight), elements<double>(bias),
                            node.Input(4).toDouble(),
                            result_in<double>(node.Output(0), self->sizes()));
  return true;
}

}  // namespace

FastPath sum(const Node&, const FastKernel&) { return reducing(Reduction::sum); }

FastPath mean(const Node&, const FastKernel&) { return reducing(Reduction::mean); }

FastPath amax(const Node&, const FastKernel&) { return reducing(Reduction::largest); }

FastPath softmax(const Node&, const FastKernel&) { return softening(/*logarithm=*/false); }

FastPath log_softmax(const Node&, const FastKernel&) { return softening(/*logarithm=*/true); }

FastPath layer_norm(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    return normalise(node, node.Input(3), node.Input(4).toDouble(), /*centres=*/true) ||
           normalise_doubles(node);
  };
}

FastPath rms_norm(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    const IValue& given = node.Input(3);
    const float epsilon = given.isNone() ? std::numeric_limits<float>::epsilon() : given.toDouble();
    return normalise(node, IValue(), epsilon, /*centres=*/false);
  };
}

}  // namespace sr_kernels::fast
