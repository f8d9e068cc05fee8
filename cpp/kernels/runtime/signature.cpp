#include "kernels/runtime/signature.h"

#include <c10/core/DefaultDtype.h>

#include <algorithm>
#include <bit>

namespace sr_kernels {

// Overwrites the words and compares them in one pass. Each value starts with its kind and length,
// so equal words mean equal inputs.
class Signature::Writer {
 public:
  explicit Writer(std::vector<int64_t>& words)
      : words_(words), next_(words.data()), end_(next_ + words.size()) {}

  Change change() const { return change_ == Change::sizes && strided_ ? Change::other : change_; }

  C10_ALWAYS_INLINE void word(int64_t value, Change if_different = Change::other) {
    if (next_ == end_) [[unlikely]] {
      grow();
    }
    if (*next_ != value) {
      *next_ = value;
      change_ = std::max(change_, if_different);
    }
    ++next_;
  }

  C10_ALWAYS_INLINE void value(const c10::IValue& input) {
    if (input.isTensor()) {
      tensor(*input.unsafeToTensorImpl());
    } else {
      non_tensor(input);
    }
  }

 private:
  enum Kind : int64_t { kNone, kTensor, kBool, kInt, kDouble, kComplex, kString, kList, kUnknown };

  void start(Kind kind, int64_t details = 0) { word(details << 8 | kind); }

  C10_ALWAYS_INLINE void tensor(const c10::TensorImpl& input) {
    const at::IntArrayRef sizes = input.sizes();
    const at::IntArrayRef strides = input.strides();
    const bool strided = !has_default_strides(input);
    strided_ |= strided;
    const auto dtype = static_cast<int64_t>(input.dtype().toScalarType());
    start(kTensor, std::ssize(sizes) << 16 | dtype << 2 | input.is_wrapped_number() << 1 | strided);
    for (size_t dim = 0; dim < sizes.size(); ++dim) {
      const bool above_one = sizes[dim] > 1 && next_ != end_ && *next_ > 1;
      word(sizes[dim], above_one ? Change::sizes : Change::other);
      if (strided) word(strides[dim]);
    }
  }

  void non_tensor(const c10::IValue& input) {
    if (input.isNone()) {
      start(kNone);
    } else if (input.isBool()) {
      start(kBool, input.toBool());
    } else if (input.isInt()) {
      start(kInt);
      word(input.toInt());
    } else if (input.isDouble()) {
      start(kDouble);
      word(std::bit_cast<int64_t>(input.toDouble()));
    } else if (input.isComplexDouble()) {
      start(kComplex);
      word(std::bit_cast<int64_t>(input.toComplexDouble().real()));
      word(std::bit_cast<int64_t>(input.toComplexDouble().imag()));
    } else if (input.isString()) {
      start(kString, std::ssize(input.toStringRef()));
      for (const char letter : input.toStringRef()) word(letter);
    } else if (input.isList()) {
      start(kList, std::ssize(input.toListRef()));
      for (const c10::IValue& item : input.toListRef()) value(item);
    } else {
      start(kUnknown);
      change_ = Change::other;
    }
  }

  C10_NOINLINE void grow() {
    words_.push_back(0);
    next_ = &words_.back();
    end_ = next_ + 1;
    change_ = Change::other;
  }

  std::vector<int64_t>& words_;
  int64_t* next_;
  int64_t* end_;
  Change change_ = Change::none;
  bool strided_ = false;
};

Change Signature::update(const Site& site, const ProcessedNode& node) {
  Writer writer(words_);
  // Integers are promoted to the default dtype.
  writer.word(static_cast<int64_t>(c10::get_default_dtype_as_scalartype()));
  for (const uint32_t at : site.variable_inputs()) writer.value(node.Input(at));
  return writer.change();
}

}  // namespace sr_kernels
