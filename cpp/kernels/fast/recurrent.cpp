// Whole LSTMs and GRUs, for which oneDNN and ATen set up anew on every call or step.
#include "kernels/fast/weights.h"

namespace sr_kernels::fast {
namespace {

class Recurrence {
 public:
  Recurrence(const Constants& constants, ProcessedNode& node, bool is_lstm)
      : constants_(constants),
        node_(node),
        is_lstm_(is_lstm),
        parameters_(node.Input(2).toListRef()),
        has_biases_(node.Input(3).toBool()),
        layers_(node.Input(4).toInt()),
        directions_(node.Input(7).toBool() ? 2 : 1) {}

  bool run() {
    Impl* input = dense_of(node_.Input(0));
    const auto states = is_lstm_ ? node_.Input(1).toListRef() : c10::ArrayRef(node_.Input(1));
    Impl* first = states.size() == 1u + is_lstm_ ? contiguous_of(states[0]) : nullptr;
    if (!input || input->dim() != 3 || !first || first->dim() != 3 || node_.Input(6).toBool() ||
        layers_ != first->sizes()[0] / directions_ ||
        std::ssize(parameters_) != layers_ * directions_ * (has_biases_ ? 4 : 2))
      return false;
    const bool batch_first = node_.Input(8).toBool();
    steps_ = input->sizes()[batch_first], items_ = input->sizes()[!batch_first],
    width_ = first->sizes()[2];
    const int64_t features = input->sizes()[2], outputs = directions_ * width_;
    if (!suits_loops(steps_ * items_, gates(), std::max(features, outputs))) return false;
    for (size_t at = 0; at < states.size(); ++at) {
      Impl* state = contiguous_of(states[at]);
      if (!state || !same(state->sizes(), {layers_ * directions_, items_, width_})) return false;
      std::copy_n(elements(state), state->numel(),
                  states_[at] = result_in(node_.Output(1 + at), state->sizes()));
    }

    // Time comes first in memory, as in eager's result.
    const Scratch sequence(steps_ * items_ * std::max(features, outputs));
    const int64_t step = items_ * features,
                  strides[] = {batch_first ? features : step, batch_first ? step : features, 1};
    copy_strided(sequence.data(), strides, input);
    float* result = result_in(node_.Output(0), {steps_, items_, outputs});
    for (int64_t layer = 0; layer < layers_; ++layer) {
      if (layer > 0) std::copy_n(result, steps_ * items_ * outputs, sequence.data());
      for (int64_t direction = 0; direction < directions_; ++direction) {
        if (!run_pass(layer * directions_ + direction,
                      {sequence.data(), layer > 0 ? outputs : features}, direction == 1,
                      {result + direction * width_, outputs}))
          return false;
      }
    }
    if (batch_first)
      node_.Output(0).unsafeToTensorImpl()->set_sizes_and_strides(
          IntArrayRef{items_, steps_, outputs}, IntArrayRef{outputs, items_ * outputs, 1});
    return layers_ > 0 && !has_nonfinite(result, steps_ * items_ * outputs);
  }

 private:
  int64_t gates() const { return (is_lstm_ ? 4 : 3) * width_; }

  bool run_pass(int64_t pass, Source input, bool backwards, Target result) const {
    const IValue* own = &parameters_[pass * (has_biases_ ? 4 : 2)];
    const int64_t rows = steps_ * items_, length = gates();
    const Weight for_input(constants_, own[0], /*transposed=*/true, rows),
        for_state(constants_, own[1], /*transposed=*/true, rows);
    Source biases[2];
    if (!for_input.is(input.row, length) || !for_state.is(width_, length) ||
        (has_biases_ && !(read_vector(own[2], length, biases[0].data) &&
                          read_vector(own[3], length, biases[1].data))))
      return false;
    const Scratch of_inputs(rows * length), of_state(items_ * length), both_biases(length);
    if (is_lstm_ && has_biases_) {
      std::transform(biases[0].data, biases[0].data + length, biases[1].data, both_biases.data(),
                     std::plus());
      biases[0].data = both_biases.data();
    }
    for_input.multiply(rows, input, biases[0], {of_inputs.data(), length});
    const int64_t start = pass * items_ * width_;
    for (int64_t count = 0; count < steps_; ++count) {
      const int64_t row = (backwards ? steps_ - 1 - count : count) * items_;
      const float* of_input = of_inputs.data() + row * length;
      for_state.multiply(items_, {states_[0] + start, width_},
                         is_lstm_ ? Source{of_input, length} : biases[1],
                         {of_state.data(), length});
      for (int64_t item = 0; item < items_; ++item) {
        float* hidden = states_[0] + start + item * width_;
        const float* gates = of_state.data() + item * length;
        is_lstm_ ? loops().lstm_step(width_, gates, states_[1] + start + item * width_, hidden)
                 : loops().gru_step(width_, of_input + item * length, gates, hidden);
        std::copy_n(hidden, width_, result.data + (row + item) * result.row);
      }
    }
    return true;
  }

  const Constants& constants_;
  ProcessedNode& node_;
  const bool is_lstm_;
  const c10::ArrayRef<IValue> parameters_;
  const bool has_biases_;
  const int64_t layers_, directions_;
  int64_t steps_ = 0, items_ = 0, width_ = 0;
  float* states_[2] = {};  // hidden, and an LSTM's cell
};

}  // namespace

FastPath recurrence(const Node& graph_node, const FastKernel&) {
  return [constants = Constants(graph_node), is_lstm = graph_node.outputs().size() == 3](
             ProcessedNode& node) { return Recurrence(constants, node, is_lstm).run(); };
}

}  // namespace sr_kernels::fast
