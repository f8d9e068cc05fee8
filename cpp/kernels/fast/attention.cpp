#include "kernels/fast/attention.h"

#include <ATen/ExpandUtils.h>

#include <cmath>

namespace sr_kernels::fast {

Attention::Attention(int64_t queries, int64_t keys, int64_t width, float scale)
    : queries_(queries),
      keys_(keys),
      width_(width),
      scale_(scale),
      room_(in_whole_panels(keys) * in_whole_panels(width)),
      scores_(queries * keys) {}

bool Attention::suits(int64_t queries, int64_t keys, int64_t width, int64_t heads) {
  return suits_loops(queries, keys, width, heads) && suits_loops(queries, width, keys, heads) &&
         queries * keys <= kMostElements && keys * width <= kMostElements;
}

void Attention::attend(Source query, Source key, Source value, Source addend, Target result) const {
  const Loops& run = loops();
  float* scores = scores_.data();
  run.multiply({queries_,
                keys_,
                width_,
                query,
                pack(width_, keys_, {key.data, 1, key.row}, room_.data()),
                {scores, keys_},
                addend});
  run.softmax(queries_, keys_, scores, scale_, scores);
  run.multiply(
      {queries_, width_, keys_, {scores, keys_}, pack(keys_, width_, value, room_.data()), result});
}

namespace {

bool has_rows(Impl* tensor) { return tensor && tensor->dim() == 4 && tensor->strides()[3] == 1; }

// The strides that broadcast it to these sizes, if there are any.
optional<Ints> strides_of_mask(Impl* mask, IntArrayRef sizes) {
  if (!mask || (mask->dim() != 2 && mask->dim() != 4) ||
      !(mask->dtype().Match<bool>() || mask->dtype().Match<float>()))
    return std::nullopt;
  Ints strides(4, 0);
  for (int64_t own = 0, dim = 4 - mask->dim(); dim < 4; ++own, ++dim) {
    if (mask->sizes()[own] == 1) continue;
    if (mask->sizes()[own] != sizes[dim]) return std::nullopt;
    strides[dim] = mask->strides()[own];
  }
  return strides;
}

template <typename Entry>
void fill_addend(float* addend, int64_t queries, int64_t keys, Entry entry) {
  for (int64_t row = 0; row < queries; ++row) {
    for (int64_t column = 0; column < keys; ++column) *addend++ = entry(row, column);
  }
}

}  // namespace

FastPath scaled_dot_product_attention(const Node&, const FastKernel&) {
  return [](ProcessedNode& node) {
    Impl *query = dense_of(node.Input(0)), *key = dense_of(node.Input(1)),
         *value = dense_of(node.Input(2));
    if (!has_rows(query) || !has_rows(key) || !has_rows(value) || node.Input(4).toDouble() != 0)
      return false;
    const IntArrayRef sizes = query->sizes();
    const int64_t items = sizes[0], heads = sizes[1], queries = sizes[2], width = sizes[3],
                  keys = key->sizes()[2];
    const int64_t shared =
        node.Input(7).toBool() ? heads / key->sizes()[1] : 1;  // heads for each of the key's
    const float scale = node.Input(6).isNone() ? 1 / std::sqrt(width) : node.Input(6).toDouble();
    const bool is_causal = node.Input(5).toBool();
    Impl* mask = dense(node.Input(3));
    const auto steps = strides_of_mask(mask, {items, heads, queries, keys});
    if (shared == 0 || heads % shared != 0 ||
        !same(key->sizes(), {items, heads / shared, keys, width}) ||
        !same(value->sizes(), key->sizes()) || !(scale > 0) ||
        !Attention::suits(queries, keys, width, items * heads) ||
        (!node.Input(3).isNone() && (!steps || is_causal)))
      return false;
    const auto strides = at::infer_dense_strides(sizes, query->strides());
    if (strides[3] != 1) return false;

    constexpr float kHidden = -std::numeric_limits<float>::infinity();
    const Attention attention(queries, keys, width, scale);
    const Scratch addend(queries * keys);
    if (is_causal)
      fill_addend(addend.data(), queries, keys,
                  [](int64_t row, int64_t column) { return column > row ? kHidden : 0; });
    float* result =
        shape_slot(node.Output(0), sizes, strides, at::kFloat).mutable_data_ptr<float>();
    for (int64_t item = 0; item < items; ++item) {
      for (int64_t head = 0; head < heads; ++head) {
        if (mask && (item + head == 0 || (*steps)[0] || (*steps)[1])) {
          const int64_t start = item * (*steps)[0] + head * (*steps)[1], down = (*steps)[2],
                        across = (*steps)[3];
          const void* data = mask->data();
          const bool is_bool = mask->dtype().Match<bool>();
          fill_addend(addend.data(), queries, keys, [&](int64_t row, int64_t column) {
            const int64_t at = start + row * down + column * across;
            return is_bool ? (static_cast<const bool*>(data)[at] ? 0 : kHidden)
                           : static_cast<const float*>(data)[at] / scale;
          });
        }
        const auto rows = [&](Impl* tensor, int64_t which) {
          const IntArrayRef its = tensor->strides();
          return Source{elements(tensor) + item * its[0] + which * its[1], its[2]};
        };
        attention.attend(rows(query, head), rows(key, head / shared), rows(value, head / shared),
                         mask || is_causal ? Source{addend.data(), keys} : Source(),
                         {result + item * strides[0] + head * strides[1], strides[2]});
      }
    }
    return !has_nonfinite(result, query->numel());
  };
}

}  // namespace sr_kernels::fast
