// What the fast paths share.
#pragma once

#include <ATen/Parallel.h>
#include <torch/csrc/jit/runtime/static/impl.h>

#include "kernels/fast_path.h"
#include "kernels/loops/loops.h"
#include "kernels/runtime/slots.h"

namespace sr_kernels::fast {

using at::IntArrayRef;
using c10::IValue;
using Impl = const c10::TensorImpl;

// Beyond this ATen's setting up no longer counts, and it may use several threads.
constexpr int64_t kMostElements = 1 << 15;

C10_ALWAYS_INLINE bool is_for_one_thread(int64_t elements) {
  return elements <= kMostElements || at::get_num_threads() == 1;
}

// Those for the instructions that ATen has chosen.
const Loops& loops();

// Null unless it is a dense CPU tensor with elements.
C10_ALWAYS_INLINE Impl* dense(const IValue& value) {
  if (!value.isTensor()) return nullptr;
  Impl* tensor = value.unsafeToTensorImpl();
  return is_dense_cpu(*tensor) && tensor->numel() > 0 ? tensor : nullptr;
}

template <typename T = float>
C10_ALWAYS_INLINE Impl* dense_of(const IValue& value) {
  Impl* tensor = dense(value);
  return tensor && tensor->dtype().Match<T>() ? tensor : nullptr;
}

template <typename T = float>
C10_ALWAYS_INLINE Impl* contiguous_of(const IValue& value) {
  Impl* tensor = dense_of<T>(value);
  return tensor && tensor->is_contiguous() ? tensor : nullptr;
}

template <typename T = float>
C10_ALWAYS_INLINE const T* elements(Impl* tensor) {
  return static_cast<const T*>(tensor->data());
}

// An optional vector of this length. Says whether it is that or None.
C10_ALWAYS_INLINE bool read_vector(const IValue& value, int64_t length, const float*& vector) {
  Impl* tensor = contiguous_of(value);
  const bool fits = tensor && tensor->dim() == 1 && tensor->numel() == length;
  vector = fits ? elements(tensor) : nullptr;
  return fits || value.isNone();
}

C10_ALWAYS_INLINE void* result_in(IValue& slot, IntArrayRef sizes, caffe2::TypeMeta dtype) {
  shape_contiguous(slot, sizes, dtype);
  return slot.unsafeToTensorImpl()->mutable_data();
}

template <typename T = float>
C10_ALWAYS_INLINE T* result_in(IValue& slot, IntArrayRef sizes) {
  return static_cast<T*>(result_in(slot, sizes, caffe2::TypeMeta::Make<T>()));
}

// Makes a negative dimension count from the start, and says whether the tensor has it.
C10_ALWAYS_INLINE bool wrap(int64_t& dim, int64_t rank) {
  if (dim < 0) dim += rank;
  return dim >= 0 && dim < rank;
}

C10_ALWAYS_INLINE bool is_number(const IValue& value, double number) {
  return value.isInt() ? value.toInt() == number : value.isDouble() && value.toDouble() == number;
}

C10_ALWAYS_INLINE Ints ints_of(const IValue& list) {
  Ints ints;
  for (const IValue& item : list.toListRef()) ints.push_back(item.toInt());
  return ints;
}

C10_ALWAYS_INLINE int64_t product(IntArrayRef sizes) { return c10::multiply_integers(sizes); }

// Whether ATen would give a result that follows this tensor its channels last.
C10_ALWAYS_INLINE bool suggests_channels_last(Impl* tensor) {
  return tensor->is_strides_like_channels_last() || tensor->is_strides_like_channels_last_3d();
}

// Eager has rules of its own for NaN and infinity, as for a row of attention that is all
// masked.
bool has_nonfinite(const float* values, int64_t count);

Tensor view_of(Impl* self, IntArrayRef sizes, IntArrayRef strides, int64_t offset);

// Copies into memory of these strides.
void copy_strided(void* to, const int64_t* strides, Impl* from);
// The same, of the tensor's memory as these sizes and strides describe it.
void copy_strided(void* to, const int64_t* strides, Impl* from, IntArrayRef sizes,
                  const int64_t* from_strides);

// Makes the node's result a contiguous copy with these sizes, unless the tensor is too large.
bool copy_contiguous(ProcessedNode& node, Impl* self, IntArrayRef sizes);

// Memory of this thread's, until the end of the scope.
class Scratch {
 public:
  explicit Scratch(int64_t floats);
  ~Scratch();
  Scratch(const Scratch&) = delete;

  float* data() const { return data_; }

 private:
  float* data_;
};

}  // namespace sr_kernels::fast
