// The nodes that nn.MultiheadAttention and nn.TransformerEncoderLayer become outside training.
#include <cmath>

#include "kernels/fast/attention.h"

namespace sr_kernels::fast {
namespace {

// A linear layer whose weight and bias are two inputs in a row.
class Dense {
 public:
  Dense(const Constants& constants, const ProcessedNode& node, uint32_t at, int64_t rows)
      : weight_(constants, node.Input(at), /*transposed=*/true, rows) {
    read_vector(node.Input(at + 1), weight_.columns, bias_);
  }

  bool is(int64_t inputs, int64_t outputs) const { return bias_ && weight_.is(inputs, outputs); }
  int64_t outputs() const { return weight_.columns; }
  void apply(int64_t rows, const float* input, float* result) const {
    weight_.multiply(rows, {input, weight_.terms}, {bias_}, {result, weight_.columns});
  }

 private:
  const Weight weight_;
  const float* bias_;
};

// Its inputs, from `at` on, are the width, the heads, and the two layers.
class SelfAttention {
 public:
  SelfAttention(const Constants& constants, const ProcessedNode& node, uint32_t at,
                IntArrayRef sizes)
      : tokens_(sizes[1]),
        width_(sizes[2]),
        heads_(node.Input(at + 1).toInt()),
        qkv_(constants, node, at + 2, tokens_),
        mix_(constants, node, at + 4, tokens_),
        is_usable_(node.Input(at).toInt() == width_ && heads_ > 0 && width_ % heads_ == 0 &&
                   qkv_.is(width_, 3 * width_) && mix_.is(width_, width_) &&
                   suits_loops(tokens_, 3 * width_, width_, sizes[0]) &&
                   Attention::suits(tokens_, tokens_, width_ / heads_, sizes[0] * heads_)) {}

  bool is_usable() const { return is_usable_; }

  // Of one item.
  void apply(const float* input, float* result) const {
    const int64_t part = width_ / heads_, row = 3 * width_;
    const Scratch qkv(tokens_ * row), seen(tokens_ * width_);
    const Attention attention(tokens_, tokens_, part, 1 / std::sqrt(part));
    qkv_.apply(tokens_, input, qkv.data());
    for (int64_t left = 0; left < width_; left += part) {
      const float* query = qkv.data() + left;
      attention.attend({query, row}, {query + width_, row}, {query + 2 * width_, row}, {},
                       {seen.data() + left, width_});
    }
    mix_.apply(tokens_, seen.data(), result);
  }

 private:
  const int64_t tokens_, width_, heads_;
  const Dense qkv_, mix_;
  const bool is_usable_;
};

Impl* sequences(const IValue& value) {
  Impl* tensor = contiguous_of(value);
  return tensor && tensor->dim() == 3 ? tensor : nullptr;
}

}  // namespace

// Self-attention with no mask, whose weights nothing uses.
FastPath multi_head_attention(const Node& graph_node, const FastKernel&) {
  if (graph_node.output(1)->hasUses()) return nullptr;
  return [constants = Constants(graph_node)](ProcessedNode& node) {
    Impl* input = sequences(node.Input(0));
    if (!input || input != dense(node.Input(1)) || input != dense(node.Input(2)) ||
        !node.Input(9).isNone())
      return false;
    const SelfAttention attention(constants, node, 3, input->sizes());
    if (!attention.is_usable()) return false;
    float* result = result_in(node.Output(0), input->sizes());
    for (int64_t at = 0; at < input->numel(); at += product(input->sizes().slice(1)))
      attention.apply(elements(input) + at, result + at);
    node.Output(1) = Tensor();
    return !has_nonfinite(result, input->numel());
  };
}

FastPath encoder_layer(const Node& graph_node, const FastKernel&) {
  const Loops& run = loops();
  return [constants = Constants(graph_node), &run, add = run.elementwise("add")->run,
          gelu = run.elementwise("gelu")->run,
          relu = run.elementwise("relu")->run](ProcessedNode& node) {
    Impl* input = sequences(node.Input(0));
    if (!input || !node.Input(18).isNone()) return false;
    const int64_t tokens = input->sizes()[1], width = input->sizes()[2], size = tokens * width;
    const SelfAttention attention(constants, node, 1, input->sizes());
    const Dense up(constants, node, 14, tokens), down(constants, node, 16, tokens);
    const float* norms[4];  // the weight and the bias of each
    for (int at = 0; at < 4; ++at) {
      if (!read_vector(node.Input(10 + at), width, norms[at])) return false;
    }
    if (!attention.is_usable() || !up.is(width, up.outputs()) || !down.is(up.outputs(), width))
      return false;

    const Scratch hidden(tokens * up.outputs()), branch(size);
    const auto feed_forward = [&](const float* x, float* y) {
      up.apply(tokens, x, hidden.data());
      const Grid<const void> operand{hidden.data()};
      (node.Input(7).toBool() ? gelu : relu)(1, tokens * up.outputs(), {hidden.data()}, &operand);
      down.apply(tokens, hidden.data(), y);
    };
    const auto residual = [&](int which, const float* x, float* y, auto block) {
      const bool norm_first = node.Input(8).toBool();
      const auto norm = [&](const float* from, float* to) {
        run.normalise(tokens, width, from, norms[2 * which], norms[2 * which + 1],
                      node.Input(9).toDouble(), true, to);
      };
      if (norm_first) norm(x, branch.data());
      block(norm_first ? branch.data() : x, branch.data());
      const float one = 1;
      const Grid<const void> operands[] = {{x}, {branch.data()}, {&one, 0, 0}};
      add(1, size, {y}, operands);
      if (!norm_first) norm(y, y);
    };
    float* result = result_in(node.Output(0), input->sizes());
    for (int64_t at = 0; at < input->numel(); at += size) {
      residual(0, elements(input) + at, result + at,
               [&](const float* x, float* y) { attention.apply(x, y); });
      residual(1, result + at, result + at, feed_forward);
    }
    return !has_nonfinite(result, input->numel());
  };
}

}  // namespace sr_kernels::fast
