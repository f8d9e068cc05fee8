// All that decides the shape, strides and dtype of a node's results, and whether it is rejected:
// everything about its inputs but the elements of the tensors.
#pragma once

#include <c10/util/SmallVector.h>

#include <cstdint>

#include "kernels/runtime/site.h"

namespace sr_kernels {

enum class Change {
  none,
  sizes,  // only sizes above one differ, and every tensor had and has the strides of a new one
  other,
};

class Signature {
 public:
  // Records this run's inputs, which must be plain, and says how they differ from the last run's.
  Change update(const Site& site, const ProcessedNode& node);

 private:
  class Writer;

  bool strided_ = false;  // some tensor had other strides
  c10::SmallVector<int64_t, 16> words_;
};

}  // namespace sr_kernels
