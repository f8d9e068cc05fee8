#include "engine/derivatives/suitability.h"

#include "engine/derivatives/differentiable.h"

namespace optest {
namespace {

constexpr int64_t kFewElements = 512;
constexpr int64_t kMostElementsOfStock = 1 << 11;
constexpr int64_t kMostElements = 1 << 14;

int64_t most_elements_of(const Sample& sample) {
  int64_t most = 0;
  for (const Values* values : {&sample.inputs.arguments, &sample.expected()}) {
    for (const auto& tensor : tensors_in(*values)) most = std::max(most, tensor.numel());
  }
  return most;
}

bool has_16_bits(const Sample& sample) {
  return epsilon_of(precision_of(sample.inputs.arguments)) > epsilon_of(c10::kFloat);
}

bool has_many_elements(const Sample& sample) { return most_elements_of(sample) > kFewElements; }

bool has_stated_dtype(const Sample& sample) {
  return !sample.stated || sample.stated->variation.dtype == sample.variation.dtype;
}

// A tangent takes its primal's strides, so it cannot be expanded.
bool has_no_repeats(const Sample& sample) {
  return std::ranges::none_of(tensors_in(sample.inputs.arguments), [](const at::Tensor& x) {
    return is_dense(x) && may_overlap_itself(x);
  });
}

bool is_stock(const Sample& sample) {
  return sample.subject.kernel_of(sample.subject.op) == Kernel::stock;
}

// A user's function of ATen's ops alone. All that can be its fault is a NaN from a branch not
// taken.
bool is_left_to_autograd(const Sample& sample) {
  const Differentiable* stated = sample.stated ? sample.stated->differentiable.get() : nullptr;
  return stated && !stated->authors.user && sample.subject.spec.is_custom() &&
         !sample.subject.insists_on(Check::gradient);
}

// For the probes that cost several times as much. Stock formulas have no vector path of their own.
bool is_worth_more(const Sample& sample) {
  const Size size = sample.variation.size;
  return !is_stock(sample) || (size != Size::large && size != Size::tail &&
                               (has_stated_dtype(sample) || sample.variation.picks.empty()));
}

}  // namespace

bool suits_gradients(const Sample& sample) {
  const Variation& variation = sample.variation;
  const auto is_numeric = [](const at::Tensor& tensor) { return is_inexact(tensor.scalar_type()); };
  const bool is_finite = variation.aim == Aim::derivatives || variation.fill == Fill::plain ||
                         variation.fill == Fill::ties;
  const bool is_usual = variation.layout == Layout::contiguous && has_stated_dtype(sample);
  if (!is_finite || std::ranges::none_of(tensors_in(sample.inputs.arguments), is_numeric))
    return false;
  // Stock libtorch's backward kernels meet the large cases as ops of their own.
  if (is_stock(sample)) {
    return most_elements_of(sample) <= kMostElementsOfStock && !is_only_for_kernels(sample) &&
           (variation.size != Size::large ||
            (variation.picks.empty() && variation.fill == Fill::plain &&
             variation.layout == Layout::contiguous));
  }
  if (is_left_to_autograd(sample)) return is_usual && variation.size == Size::small;
  return !has_many_elements(sample) ||
         (most_elements_of(sample) <= kMostElements && variation.fill == Fill::plain &&
          variation.layout == Layout::contiguous);
}

// Stock libtorch's samples are widened, so wider ones would repeat them. Its views share the
// gradient of an expanded input out among the repeats, which no direction can follow.
bool suits_reverse_mode(const Sample& sample) {
  const bool is_repeated = is_double_precision(sample.variation.dtype) &&
                           !has_stated_dtype(sample) && !sample.subject.spec.random;
  if (is_stock(sample) && (is_repeated || !has_no_repeats(sample))) return false;
  return suits_gradients(sample) &&
         (!has_16_bits(sample) || (has_stated_dtype(sample) && sample.variation.mixed.empty()));
}

bool suits_forward_mode(const Sample& sample) {
  return suits_reverse_mode(sample) && has_no_repeats(sample) && !is_left_to_autograd(sample) &&
         (is_stock(sample) || !has_many_elements(sample));
}

// A user's are not judged by default, so the stated case is enough to tell of them.
bool suits_second_order(const Sample& sample) {
  const Layout layout = sample.variation.layout;
  if (sample.subject.spec.is_custom() && !sample.subject.insists_on(Check::gradient) &&
      sample.stated)
    return false;
  return (layout == Layout::contiguous || layout == Layout::conjugate) &&
         suits_forward_mode(sample) && is_worth_more(sample);
}

// For forward mode over another. It has little code of its own for each choice, so for stock
// libtorch the special points of the stated choice are enough.
bool suits_outer_forward(const Sample& sample) {
  const Variation& variation = sample.variation;
  const bool repeats = variation.aim == Aim::derivatives && !variation.picks.empty();
  return suits_second_order(sample) && !(repeats && is_stock(sample));
}

// functorch, which nests forward mode, takes no conjugate views.
bool suits_nesting(const Sample& sample) {
  return suits_outer_forward(sample) && sample.variation.layout == Layout::contiguous;
}

bool suits_hessian(const Sample& sample) {
  return suits_nesting(sample) && (!sample.stated || sample.variation.aim == Aim::derivatives);
}

bool suits_other_requests(const Sample& sample) {
  const Variation& variation = sample.variation;
  return variation.aim == Aim::ordinary && variation.fill == Fill::plain &&
         variation.layout == Layout::contiguous && is_worth_more(sample) &&
         suits_forward_mode(sample);
}

bool has_own_formula(Sample& sample) {
  const WithAutograd with_autograd;
  const Differentiable& op = Differentiable::of(sample);
  return op.exists() && op.authors.user;
}

}  // namespace optest
