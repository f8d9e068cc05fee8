// All that decides the shape, strides and dtype of a node's results, and whether it is rejected:
// everything about its inputs but the elements of the tensors.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/runtime/site.h"

namespace sr_kernels {

enum class Change {
  none,
  sizes,  // only sizes above one differ, and every tensor had and has default strides
  other,
};

class Signature {
 public:
  // Records this run's inputs, which must be plain, and says how they differ from the last run's.
  Change update(const Site& site, const ProcessedNode& node);

 private:
  class Writer;

  std::vector<int64_t> words_;
};

}  // namespace sr_kernels
