// How a convolution or a pooling slides over one dimension.
#pragma once

#include "kernels/fast/common.h"

namespace sr_kernels::fast {

struct Window {
  int64_t length = 1, size = 1, stride = 1, padding = 0, dilation = 1;

  bool is_valid() const {
    const auto is_within = [](int64_t number, int64_t least) {
      return number >= least && number <= kMostElements;
    };
    return is_within(size, 1) && is_within(stride, 1) && is_within(padding, 0) &&
           is_within(dilation, 1) && slack() >= 0;
  }
  int64_t places() const { return slack() / stride + 1; }
  // Where one of its taps falls, at its first place.
  int64_t start(int64_t tap) const { return tap * dilation - padding; }
  // The places at which that tap is inside the input: from the first, up to but not the second.
  std::pair<int64_t, int64_t> places_inside(int64_t tap) const {
    const auto reaching = [&](int64_t at) {
      return std::min((std::max<int64_t>(at - start(tap), 0) + stride - 1) / stride, places());
    };
    return {reaching(0), reaching(length)};
  }

 private:
  int64_t slack() const { return length + 2 * padding - dilation * (size - 1) - 1; }
};

// The rows and the columns of an image. A sequence is an image of one row.
struct Windows {
  Windows(Impl* input, int64_t dims) : dims(dims) {
    across.length = input->sizes().back();
    if (dims == 2) down.length = input->sizes()[input->dim() - 2];
  }

  // From a list with a number for each dimension, or one for all.
  bool set(int64_t Window::* field, IntArrayRef numbers) {
    if (numbers.size() != 1 && std::ssize(numbers) != dims) return false;
    across.*field = numbers.back();
    if (dims == 2) down.*field = numbers.front();
    return true;
  }
  bool is_valid() const { return down.is_valid() && across.is_valid(); }
  int64_t places() const { return down.places() * across.places(); }
  int64_t taps() const { return down.size * across.size; }
  Ints result_sizes(Impl* input) const {
    Ints sizes(input->sizes());
    sizes.back() = across.places();
    if (dims == 2) sizes.end()[-2] = down.places();
    return sizes;
  }

  const int64_t dims;
  Window down, across;
};

}  // namespace sr_kernels::fast
