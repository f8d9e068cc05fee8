// The second matrix of a product, in the panels that the loops read.
//
// Note [Packed weights]
// A constant of the graph is packed once, for all nodes, modules and threads. A frozen module may
// share it with the module that it came from, so each call looks at its version and at a few of its
// elements. While those differ, it counts as a variable.
#pragma once

#include "kernels/fast/common.h"

namespace sr_kernels::fast {

// A product that is too large for the loops, or that ATen would share among threads, is ATen's.
bool suits_loops(int64_t rows, int64_t columns, int64_t terms, int64_t count = 1);

inline int64_t in_whole_panels(int64_t columns) { return (columns + kPanel - 1) / kPanel * kPanel; }

// `room` holds terms * in_whole_panels(columns) floats. It is not used if the matrix will do as it
// is.
Panels pack(int64_t terms, int64_t columns, Source matrix, float* room);

struct PackedConstant;

// Those among a node's inputs, and in its lists.
class Constants {
 public:
  explicit Constants(const Node& node);

  optional<Panels> packed(Impl* matrix, bool transposed) const;

 private:
  void add(const IValue& value);

  std::vector<std::shared_ptr<PackedConstant>> all_;
};

// A float32 matrix that lasts as long as this does.
class Weight {
 public:
  // `rows` is how many will be multiplied by it. It is unusable if packing it would cost too much.
  Weight(const Constants& constants, const IValue& matrix, bool transposed, int64_t rows);

  bool is(int64_t terms, int64_t columns) const {
    return panels_ && terms == this->terms && columns == this->columns;
  }
  void multiply(int64_t rows, Source a, Source addend, Target result) const {
    loops().multiply({rows, columns, terms, a, *panels_, result, addend});
  }

  int64_t terms = 0, columns = 0;

 private:
  optional<Scratch> room_;
  optional<Panels> panels_;
};

}  // namespace sr_kernels::fast
