// Puts results into a node's output slots, on the memory planner's terms.
//
// Note [Managed slots]
// After each run the planner empties the storage of the tensor in a managed slot, and gives that
// tensor a storage that it shares with others whose lives do not overlap. So a result must own its
// storage. And a list of managed tensors is built once and kept, so a slot must hold the same
// TensorImpl on every run.
#pragma once

#include <ATen/core/ivalue.h>
#include <c10/core/CPUAllocator.h>

#include "kernels/kernel.h"

namespace sr_kernels {

// A strided CPU tensor with no conjugate or negative bit, and no subclass.
inline bool is_dense_cpu(const c10::TensorImpl& tensor) {
  using Key = c10::DispatchKey;
  constexpr c10::DispatchKeySet kInference({Key::CPU, Key::AutocastCPU});
  constexpr c10::DispatchKeySet kNormal(
      {Key::CPU, Key::AutocastCPU, Key::AutogradCPU, Key::ADInplaceOrView});
  return tensor.key_set() == kInference || tensor.key_set() == kNormal;
}

// The tensor that an earlier run left in the slot, if a CPU kernel can write to it.
inline c10::TensorImpl* reusable(const c10::IValue& slot) {
  return slot.isTensor() && is_dense_cpu(*slot.unsafeToTensorImpl()) ? slot.unsafeToTensorImpl()
                                                                     : nullptr;
}

// Unlike a resize, this does not keep the old contents.
inline void reserve(c10::TensorImpl& tensor, size_t bytes) {
  c10::StorageImpl& storage = *tensor.unsafe_storage().unsafeGetStorageImpl();
  if (storage.nbytes() < bytes) {
    storage.set_data_ptr_noswap(c10::GetCPUAllocator()->allocate(bytes));
    storage.set_nbytes(bytes);
  }
}

// Makes the slot hold what at::empty, or at::empty_strided if there are strides, would give.
const Tensor& shape_slot(c10::IValue& slot, at::IntArrayRef sizes, at::IntArrayRef strides,
                         at::TensorOptions options);

// Makes the slot hold a result that owns its storage.
void fill(c10::IValue& slot, Tensor&& result);

// Some ops return an argument, or a view of it, though their schema says otherwise. This replaces
// such a result by a copy with the same strides.
void unshare(Tensor& result);

// The planner takes a group's allocator from the first storage that it empties. This makes that
// the CPU's, even if the result is on a device.
void keep_allocator_from_planner(const Tensor& result);

// What a result looked like, so that a later run can shape its slot with no help from the op.
class Layout {
 public:
  explicit Layout(const Tensor& tensor);

  bool describes(const c10::IValue& slot) const;
  const Tensor& apply(c10::IValue& slot) const;
  caffe2::TypeMeta dtype() const { return dtype_; }

 private:
  caffe2::TypeMeta dtype_;
  at::DimVector sizes_;
  at::DimVector strides_;
  size_t bytes_;
};

}  // namespace sr_kernels
