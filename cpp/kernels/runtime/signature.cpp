#include "kernels/runtime/signature.h"

#include <c10/core/DefaultDtype.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace sr_kernels {

// Overwrites the words and compares them in one pass. Each value starts with its kind and length,
// so equal words mean equal inputs.
class Signature::Writer {
 public:
  explicit Writer(c10::SmallVectorImpl<int64_t>& words) : words_(&words) {}

  bool strided() const { return strided_ != 0; }

  Change change(bool was_strided) const {
    if (other_ || (resized_ && (strided_ || was_strided))) return Change::other;
    return resized_ ? Change::sizes : Change::none;
  }

  C10_ALWAYS_INLINE void word(int64_t value) { other_ |= std::exchange(*next(1), value) ^ value; }

  C10_ALWAYS_INLINE void value(const c10::IValue& input) {
    if (input.isTensor()) {
      tensor(*input.unsafeToTensorImpl());
    } else {
      *this = with_non_tensor(*this, input);
    }
  }

 private:
  enum Kind : int64_t { kNone, kTensor, kBool, kInt, kDouble, kComplex, kString, kList, kUnknown };

  C10_ALWAYS_INLINE void start(Kind kind, int64_t details = 0) { word(details << 8 | kind); }

  C10_ALWAYS_INLINE void tensor(const c10::TensorImpl& input) {
    const at::IntArrayRef sizes = input.sizes();
    const int64_t* strides = input.strides().data();
    const auto dtype = static_cast<int64_t>(input.dtype().toScalarType());
    start(kTensor, std::ssize(sizes) << 16 | dtype << 1 | input.is_wrapped_number());
    int64_t* word = next(2 * sizes.size());
    uint64_t default_stride = 1;
    for (size_t dim = sizes.size(); dim-- > 0; word += 2) {
      const int64_t size = sizes[dim];
      const int64_t stride = strides[dim];
      strided_ |= stride ^ default_stride;
      default_stride *= size;
      if (word[0] != size || word[1] != stride) [[unlikely]] {
        resized_ = true;
        other_ |= word[0] != size && std::min(word[0], size) <= 1;
        word[0] = size;
        word[1] = stride;
      }
    }
  }

  // By value, so that the writer stays in registers where there are only tensors.
  C10_NOINLINE static Writer with_non_tensor(Writer writer, const c10::IValue& input) {
    writer.non_tensor(input);
    return writer;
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
      other_ = 1;
    }
  }

  C10_ALWAYS_INLINE int64_t* next(size_t count) {
    used_ += count;
    if (used_ > words_->size()) [[unlikely]] {
      words_->resize(used_);
      other_ = 1;
    }
    return words_->data() + used_ - count;
  }

  c10::SmallVectorImpl<int64_t>* words_;
  size_t used_ = 0;
  int64_t other_ = 0;
  int64_t strided_ = 0;
  bool resized_ = false;
};

Change Signature::update(const Site& site, const ProcessedNode& node) {
  Writer writer(words_);
  // Integers are promoted to the default dtype.
  writer.word(static_cast<int64_t>(c10::get_default_dtype_as_scalartype()));
  for (const uint32_t at : site.variable_inputs()) writer.value(node.Input(at));
  return writer.change(std::exchange(strided_, writer.strided()));
}

}  // namespace sr_kernels
