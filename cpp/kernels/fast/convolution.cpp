// Small convolutions, as a product of the weights and the input's patches.
#include "kernels/fast/weights.h"
#include "kernels/fast/windows.h"

namespace sr_kernels::fast {
namespace {

// oneDNN copies no patches, which pays once there are this many elements for each output channel.
constexpr int64_t kMostPatchesOfChannel = 1 << 17;
constexpr int64_t kMostPatchesAtOnce = 1 << 18;

// One row for each channel and tap. What falls in the padding is left as it is.
void copy_patches(const Windows& windows, int64_t channels, const float* image, Target patches) {
  const auto& [dims, down, across] = windows;
  const int64_t width = across.places(), step = across.stride;
  for (int64_t i = 0; i < down.size; ++i) {
    const auto [top, bottom] = down.places_inside(i);
    for (int64_t j = 0; j < across.size; ++j) {
      const auto [left, right] = across.places_inside(j);
      for (int64_t channel = 0; channel < channels && left < right; ++channel) {
        float* to = patches.data + ((channel * down.size + i) * across.size + j) * patches.row +
                    top * width + left;
        for (int64_t row = top; row < bottom; ++row, to += width) {
          const float* from =
              image + (channel * down.length + down.start(i) + row * down.stride) * across.length +
              across.start(j) + left * step;
          if (step == 1) {
            std::copy_n(from, right - left, to);
          } else {
            for (int64_t at = 0; at < right - left; ++at) to[at] = from[at * step];
          }
        }
      }
    }
  }
}

}  // namespace

// conv1d and conv2d end with the groups. The others say first whether they are transposed.
FastPath convolution(const Node& graph_node, const FastKernel&) {
  const bool is_general = graph_node.inputs().size() > 7;
  const int64_t rank = is_general ? 0 : graph_node.kind() == c10::aten::conv1d ? 3 : 4;
  return [=](ProcessedNode& node) {
    Impl *input = contiguous_of(node.Input(0)), *weight = contiguous_of(node.Input(1));
    if (!input || !weight || input->dim() != weight->dim() || input->dim() < 3 ||
        input->dim() > 4 || (rank && input->dim() != rank) || suggests_channels_last(input) ||
        suggests_channels_last(weight))
      return false;
    if (is_general) {
      const Ints extra = ints_of(node.Input(7));
      if (node.Input(6).toBool() ||
          !(same(extra, {0}) || (input->dim() == 4 && same(extra, {0, 0}))))
        return false;
    }
    Windows windows(input, input->dim() - 2);
    const int64_t groups = node.Input(is_general ? 8 : 6).toInt(), items = input->sizes()[0];
    const int64_t filters = weight->sizes()[0], channels = weight->sizes()[1];
    const float* bias;
    if (!windows.set(&Window::size, weight->sizes().slice(2)) ||
        !windows.set(&Window::stride, ints_of(node.Input(3))) ||
        !windows.set(&Window::padding, ints_of(node.Input(4))) ||
        !windows.set(&Window::dilation, ints_of(node.Input(5))) || !windows.is_valid() ||
        groups <= 0 || filters % groups != 0 || channels * groups != input->sizes()[1] ||
        !read_vector(node.Input(2), filters, bias))
      return false;
    const int64_t rows = filters / groups, places = windows.places(),
                  terms = channels * windows.taps();
    if (!suits_loops(rows, places, terms, items * groups) || terms * places > kMostPatchesAtOnce ||
        items * groups * terms * places > kMostPatchesOfChannel * rows)
      return false;

    Ints sizes = windows.result_sizes(input);
    sizes[1] = filters;
    float* to = result_in(node.Output(0), sizes);
    // Rows of a power of two would all fall in the same few lines of the cache.
    const int64_t row = in_whole_panels(places) | kPanel;
    const Scratch patches(terms * row);
    std::fill_n(patches.data(), terms * row, 0.f);
    const float* image = elements(input);
    for (int64_t count = 0; count < items * groups; ++count, to += rows * places) {
      const int64_t first = count % groups * rows;
      copy_patches(windows, channels,
                   image + count * channels * windows.down.length * windows.across.length,
                   {patches.data(), row});
      loops().multiply({rows,
                        places,
                        terms,
                        {elements(weight) + first * terms, terms},
                        {patches.data(), row, kPanel},
                        {to, places},
                        {bias ? bias + first : nullptr, 1, 0}});
    }
    return !has_nonfinite(to - product(sizes), product(sizes));
  };
}

}  // namespace sr_kernels::fast
