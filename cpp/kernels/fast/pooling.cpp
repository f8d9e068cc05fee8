// Pooling of contiguous images and sequences, with no indices.
#include "kernels/fast/windows.h"

namespace sr_kernels::fast {
namespace {

Impl* planes_of(const IValue& value, int64_t dims) {
  Impl* input = contiguous_of(value);
  const bool fits = input && (input->dim() == dims + 1 || input->dim() == dims + 2) &&
                    !suggests_channels_last(input);
  return fits && is_for_one_thread(input->numel()) ? input : nullptr;
}

// Its second, third and fourth inputs are the size, the stride and the padding.
bool read_windows(const ProcessedNode& node, Windows& windows) {
  const Ints size = ints_of(node.Input(1)), stride = ints_of(node.Input(2));
  return windows.set(&Window::size, size) &&
         windows.set(&Window::stride, stride.empty() ? size : stride) &&
         windows.set(&Window::padding, ints_of(node.Input(3))) && windows.is_valid() &&
         windows.down.padding <= windows.down.size / 2 &&
         windows.across.padding <= windows.across.size / 2;
}

void take_largest(ProcessedNode& node, Impl* input, const Windows& windows) {
  const auto& [dims, down, across] = windows;
  const int64_t plane = down.length * across.length, planes = input->numel() / plane;
  const int64_t places = windows.places(), width = across.places(), step = across.stride;
  float* result = result_in(node.Output(0), windows.result_sizes(input));
  std::fill_n(result, planes * places, -std::numeric_limits<float>::infinity());
  for (int64_t i = 0; i < down.size; ++i) {
    const auto [top, bottom] = down.places_inside(i);
    for (int64_t j = 0; j < across.size; ++j) {
      const auto [left, right] = across.places_inside(j);
      const float* first = elements(input);
      for (int64_t at = 0; at < planes; ++at) {
        for (int64_t row = top; row < bottom; ++row) {
          const int64_t from =
              at * plane + (down.start(i) + row * down.stride) * across.length + across.start(j);
          float* to = result + at * places + row * width;
          for (int64_t column = left; column < right; ++column)
            to[column] = std::max(to[column], first[from + column * step]);
        }
      }
    }
  }
}

FastPath max_pooling(int64_t dims) {
  return [=](ProcessedNode& node) {
    Impl* input = planes_of(node.Input(0), dims);
    // ATen has a vectorised kernel for sequences.
    if (!input || node.Input(5).toBool() || (dims == 1 && input->numel() > kMostElements / 8))
      return false;
    Windows windows(input, dims);
    if (!windows.set(&Window::dilation, ints_of(node.Input(4))) || !read_windows(node, windows) ||
        has_nonfinite(elements(input), input->numel()))
      return false;
    take_largest(node, input, windows);
    return true;
  };
}

// To one element for each plane.
FastPath global_pooling(int64_t dims) {
  return [=](ProcessedNode& node) {
    Impl* input = planes_of(node.Input(0), dims);
    if (!input || !same(ints_of(node.Input(1)), Ints(dims, 1))) return false;
    Ints sizes(input->sizes());
    std::fill(sizes.end() - dims, sizes.end(), 1);
    const int64_t planes = product(sizes), terms = input->numel() / planes;
    if (terms > kMostElements / 8) return false;
    float* result = result_in(node.Output(0), sizes);
    loops().sum(planes, terms, 1, elements(input), result);
    for (int64_t at = 0; at < planes; ++at) result[at] /= terms;
    return true;
  };
}

}  // namespace

FastPath max_pool1d(const Node&, const FastKernel&) { return max_pooling(1); }

FastPath max_pool2d(const Node&, const FastKernel&) { return max_pooling(2); }

FastPath adaptive_avg_pool1d(const Node&, const FastKernel&) { return global_pooling(1); }

FastPath adaptive_avg_pool2d(const Node&, const FastKernel&) { return global_pooling(2); }

}  // namespace sr_kernels::fast
