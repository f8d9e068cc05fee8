// One head of attention, for the ops that have several.
#pragma once

#include "kernels/fast/weights.h"

namespace sr_kernels::fast {

class Attention {
 public:
  Attention(int64_t queries, int64_t keys, int64_t width, float scale);
  static bool suits(int64_t queries, int64_t keys, int64_t width, int64_t heads);

  // All have contiguous rows. The addend, if any, goes to the scores before they are scaled.
  void attend(Source query, Source key, Source value, Source addend, Target result) const;

 private:
  const int64_t queries_, keys_, width_;
  const float scale_;
  const Scratch room_, scores_;
};

}  // namespace sr_kernels::fast
