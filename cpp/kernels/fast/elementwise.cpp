// Elementwise ops on float32, with no TensorIterator.
#include <cmath>

#include "kernels/fast/common.h"

namespace sr_kernels::fast {
namespace {

constexpr int kMostOperands = 4;
constexpr int kHighestRank = 6;

// A number, or a tensor of one element that takes no part in promotion.
C10_ALWAYS_INLINE bool read_number(const IValue& value, float& number) {
  double exact;
  if (value.isDouble()) {
    exact = value.toDouble();
  } else if (value.isInt()) {
    return number = value.toInt(), true;
  } else if (Impl* tensor = dense(value); !tensor || tensor->dim() > 0) {
    return false;
  } else if (tensor->dtype().Match<double>()) {
    exact = *elements<double>(tensor);
  } else if (tensor->dtype().Match<int64_t>()) {
    return number = *elements<int64_t>(tensor), true;
  } else {
    return false;
  }
  // Some ops refuse what float32 cannot hold, and some treat NaN apart.
  number = exact;
  return std::isfinite(number) || std::isinf(exact);
}

// Otherwise eager's result would follow the tensor's order of dimensions.
C10_ALWAYS_INLINE bool is_in_row_order(Impl* tensor, bool may_repeat) {
  if (tensor->is_contiguous()) return true;
  const IntArrayRef sizes = tensor->sizes(), strides = tensor->strides();
  int64_t reach = 0;
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (sizes[dim] == 1 || (strides[dim] == 0 && may_repeat)) continue;
    if (strides[dim] <= reach) return false;
    reach += (sizes[dim] - 1) * strides[dim];
  }
  return true;
}

// Whether writing each element of the first cannot change a later one of the second.
bool is_safe_to_overwrite(Impl* written, Impl* read) {
  const auto reach = [](Impl* tensor, size_t first_dim) {
    int64_t length = 1;
    for (size_t dim = first_dim; dim < tensor->sizes().size(); ++dim)
      length += (tensor->sizes()[dim] - 1) * tensor->strides()[dim];
    return length * static_cast<int64_t>(tensor->itemsize());
  };
  const int64_t distance = elements<char>(read) - elements<char>(written);
  if (distance >= reach(written, 0) || -distance >= reach(read, 0)) return true;
  if (read->dtype() != written->dtype() || !same(read->sizes(), written->sizes()) ||
      !same(read->strides(), written->strides()))
    return false;
  // Two chunks of the same rows.
  const int64_t row = reach(written, 1), apart = std::abs(distance);
  return distance == 0 ||
         (apart >= row && apart + row <= written->strides()[0] * int64_t{sizeof(float)});
}

class Elementwise {
 public:
  explicit Elementwise(const FastKernel& kernel)
      : kernel_(kernel), loop_(*loops().elementwise(kernel.loop)) {
    count_ = std::ranges::count_if(kernel.operands,
                                   [](auto& its) { return its.input >= 0 || its.otherwise; });
  }

  [[gnu::flatten]] bool operator()(ProcessedNode& node) const {
    if (kernel_.condition >= 0 && !holds_for(node.Input(kernel_.condition))) return false;
    Impl* tensors[kMostOperands] = {};
    float numbers[kMostOperands];
    Grid<const void> operands[kMostOperands];
    Impl* model = nullptr;  // a float32 operand with dimensions, so that the result is float32
    int absent = 0;
    for (int at = 0; at < count_; ++at) {
      const auto& [input, otherwise] = kernel_.operands[at];
      operands[at] = {&numbers[at], 0, 0};
      if (input < 0 || (otherwise && node.Input(input).isNone())) {
        numbers[at] = *otherwise;
        absent += input >= 0;
      } else if (Impl* tensor = at == loop_.mask ? dense_of<bool>(node.Input(input))
                                                 : dense_of(node.Input(input))) {
        tensors[at] = tensor;
        operands[at] = {tensor->data(), 0, tensor->numel() > 1};
        if (at != loop_.mask && tensor->dim() > 0 && (!model || tensor->numel() > model->numel()))
          model = tensor;
      } else if (at == loop_.mask || !read_number(node.Input(input), numbers[at])) {
        return false;
      }
    }
    if (!model || model->numel() > kMostElements || absent > 1) return false;
    if (!loop_.takes_infinity && model->is_contiguous() &&
        has_nonfinite(elements(model), model->numel()))
      return false;
    if (kernel_.is_in_place && !can_write(dense_of(node.Input(0)), tensors)) return false;

    const auto is_like_model = [&](Impl* tensor) {
      return !tensor || tensor->dim() == 0 ||
             (tensor->is_contiguous() &&
              (tensor == model || (tensor->numel() == 1 ? tensor->dim() <= model->dim()
                                                        : same(tensor->sizes(), model->sizes()))));
    };
    if (!std::all_of(tensors, tensors + count_, is_like_model))
      return broadcast(node, tensors, operands);
    void* result = result_for(node, model->sizes());
    if (result) loop_.run(1, model->numel(), {result}, operands);
    return result;
  }

 private:
  bool holds_for(const IValue& value) const {
    if (kernel_.text) return value.isString() && value.toStringRef() == kernel_.text;
    return is_number(value, *kernel_.number);
  }

  bool can_write(Impl* self, Impl* const* tensors) const {
    return self && is_in_row_order(self, /*may_repeat=*/false) &&
           std::all_of(tensors, tensors + count_, [&](Impl* read) {
             return !read || read == self || is_safe_to_overwrite(self, read);
           });
  }

  // Null where the op is in place, and would have to grow.
  void* result_for(ProcessedNode& node, IntArrayRef sizes) const {
    if (!kernel_.is_in_place)
      return loop_.gives_bools ? result_in<bool>(node.Output(0), sizes)
                               : static_cast<void*>(result_in(node.Output(0), sizes));
    c10::TensorImpl* self = node.Input(0).unsafeToTensorImpl();
    if (!same(self->sizes(), sizes)) return nullptr;
    if (!self->is_inference()) self->bump_version();
    node.Output(0) = node.Input(0);
    return self->mutable_data();
  }

  // Merges the dimensions that every operand allows, and takes what comes to three or fewer.
  C10_NOINLINE bool broadcast(ProcessedNode& node, Impl* const* tensors,
                              Grid<const void>* operands) const {
    constexpr int kResult = kMostOperands;
    int64_t rank = 0;
    for (int at = 0; at < count_; ++at) {
      if (!tensors[at]) continue;
      if (!is_in_row_order(tensors[at], /*may_repeat=*/true)) return false;
      rank = std::max(rank, tensors[at]->dim());
    }
    if (rank > kHighestRank) return false;
    int64_t sizes[kHighestRank], total = 1;
    int64_t lengths[3] = {1, 1, 1}, strides[3][kResult + 1] = {};  // from the innermost
    int merged = -1;
    Impl* self = kernel_.is_in_place ? node.Input(0).unsafeToTensorImpl() : nullptr;
    if (self && self->dim() != rank) return false;
    for (int64_t dim = rank; dim-- > 0;) {
      int64_t size = 1, steps[kResult + 1] = {};
      for (int at = 0; at < count_; ++at) {
        const int64_t own = tensors[at] ? dim - rank + tensors[at]->dim() : -1;
        if (own < 0 || tensors[at]->sizes()[own] == 1) continue;
        if (size != 1 && size != tensors[at]->sizes()[own]) return false;
        size = tensors[at]->sizes()[own];
        steps[at] = tensors[at]->strides()[own];
      }
      sizes[dim] = size;
      if (size == 1) continue;
      steps[kResult] = self ? self->strides()[dim] : total;
      if (size > kMostElements || (total *= size) > kMostElements) return false;
      bool continues = merged >= 0;
      for (int at = 0; at <= kResult && continues; ++at)
        continues = steps[at] == strides[merged][at] * lengths[merged];
      if (!continues) {
        if (++merged == 3) return false;
        std::ranges::copy(steps, strides[merged]);
      }
      lengths[merged] *= size;
    }
    if (std::ranges::max(strides[0]) > 1) return false;
    char* result = static_cast<char*>(result_for(node, {sizes, static_cast<size_t>(rank)}));
    if (!result) return false;
    for (int at = 0; at < count_; ++at)
      operands[at].row = strides[1][at], operands[at].column = strides[0][at];
    for (int64_t outer = 0; outer < lengths[2]; ++outer) {
      const int64_t start = outer * strides[2][kResult] * (loop_.gives_bools ? 1 : sizeof(float));
      for (int at = 0; at < count_; ++at) {
        if (outer > 0 && tensors[at])
          operands[at].data = static_cast<const char*>(operands[at].data) +
                              strides[2][at] * tensors[at]->itemsize();
      }
      loop_.run(lengths[1], lengths[0], {result + start, strides[1][kResult]}, operands);
    }
    return true;
  }

  const FastKernel kernel_;
  const ElementwiseLoop loop_;
  int count_;
};

}  // namespace

FastPath elementwise(const Node&, const FastKernel& kernel) {
  TORCH_CHECK(loops().elementwise(kernel.loop), "libsr_all_kernels: no loop is named ",
              kernel.loop);
  return Elementwise(kernel);
}

}  // namespace sr_kernels::fast
