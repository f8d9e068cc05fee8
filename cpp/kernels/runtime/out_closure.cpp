// Runs an op that has an out= form but is not structured.
//
// An out= form keeps the dtype and strides of the tensor that it is given, and may accept what the
// functional form rejects. So the functional form runs first, and out= runs only on inputs like
// those that it accepted, into tensors like those that it returned.
#include <algorithm>
#include <utility>

#include "kernels/runtime/closures.h"
#include "kernels/runtime/signature.h"

namespace sr_kernels {
namespace {

struct OutState final : State {
  Signature signature;
  std::vector<Layout> layouts;  // empty while out= is not to be used
  bool current = false;         // the layouts have the sizes of the present signature
  bool contiguous = false;      // so out= may choose the sizes itself
  bool default_inputs = false;  // the last inputs had default strides
  bool resizes_well = true;     // it has never failed to

  void learn(const ProcessedNode& node) {
    layouts.clear();
    current = contiguous = true;
    for (const c10::IValue& slot : node.outputs()) {
      const c10::TensorImpl* result = reusable(slot);
      if (!result || !result->is_non_overlapping_and_dense()) return layouts.clear();
      contiguous &= has_default_strides(*result);
      layouts.emplace_back(slot.toTensor());
    }
  }
};

class OutClosure {
 public:
  OutClosure(const OutKernel& kernel, const torch::jit::Node& node)
      : kernel_(kernel), site_(node, Returns::fresh, /*planned=*/true) {}

  void operator()(ProcessedNode* node) const {
    if (!site_.is_plain(*node)) return site_.dispatch(*node);
    OutState* state = site_.state<OutState>(*node);
    if (!state) return site_.call(kernel_.functional, *node);

    Change change = state->signature.update(site_, *node);
    if (change != Change::none) {
      state->current = false;
      // The strides of a result follow those of the inputs, in ways that differ from op to op.
      const bool were_default = std::exchange(state->default_inputs, has_default_inputs(*node));
      if (!were_default || !state->default_inputs) change = Change::other;
    }
    if (change != Change::other && !state->layouts.empty()) {
      if (state->current && kernel_.shape != Shape::from_data) {
        if (into_known_layouts(*state, *node)) return;
      } else if (state->contiguous && state->resizes_well) {
        state->resizes_well = into_new_sizes(*state, *node);
        if (state->resizes_well) {
          if (change == Change::none && !state->current) state->learn(*node);
          return;
        }
      }
    }
    // Storing a result may replace the tensor that owns the state.
    const auto owner = c10::intrusive_ptr<OutState>::reclaim_copy(state);
    state->layouts.clear();
    site_.call(kernel_.functional, *node);
    if (!state->current) state->learn(*node);
  }

 private:
  bool into_known_layouts(const OutState& state, ProcessedNode& node) const {
    const std::vector<Layout>& layouts = state.layouts;
    for (uint32_t at = 0; at < layouts.size(); ++at) layouts[at].apply(node.Output(at));
    if (!try_out(node)) return false;
    for (uint32_t at = 0; at < layouts.size(); ++at) {
      if (!layouts[at].describes(node.Output(at))) return false;
    }
    return true;
  }

  bool has_default_inputs(const ProcessedNode& node) const {
    const auto is_default = [](const c10::IValue& value) {
      return !value.isTensor() || has_default_strides(*value.unsafeToTensorImpl());
    };
    return std::ranges::all_of(site_.tensor_inputs(), [&](uint16_t at) {
      const c10::IValue& input = node.Input(at);
      return input.isList() ? std::ranges::all_of(input.toListRef(), is_default)
                            : is_default(input);
    });
  }

  // The sizes of a pointwise op's result, where all its inputs have them. That saves a resize.
  optional<at::IntArrayRef> common_sizes(const ProcessedNode& node) const {
    if (kernel_.shape != Shape::broadcast) return std::nullopt;
    optional<at::IntArrayRef> common;
    for (const uint16_t at : site_.tensor_inputs()) {
      if (!node.Input(at).isTensor()) continue;
      const at::IntArrayRef sizes = node.Input(at).toTensor().sizes();
      if (common && *common != sizes) return std::nullopt;
      common = sizes;
    }
    return common;
  }

  bool into_new_sizes(const OutState& state, ProcessedNode& node) const {
    static constexpr int64_t kEmpty[] = {0};
    const optional<at::IntArrayRef> common = common_sizes(node);
    const std::vector<Layout>& layouts = state.layouts;
    for (uint32_t at = 0; at < layouts.size(); ++at) {
      c10::TensorImpl* held = reusable(node.Output(at));
      if (!held || held->dtype() != layouts[at].dtype() || held->storage_offset() != 0 || common) {
        shape_slot(node.Output(at), common.value_or(kEmpty), {}, layouts[at].dtype());
      } else {
        held->set_sizes_contiguous(kEmpty);
      }
    }
    if (!try_out(node)) return false;
    for (const c10::IValue& slot : node.outputs()) {
      if (!reusable(slot) || !has_default_strides(*reusable(slot))) return false;
    }
    return true;
  }

  // If the inputs are at fault, the functional form raises the error again, in eager's words.
  bool try_out(ProcessedNode& node) const {
    try {
      kernel_.out(Arguments(node), Outputs(node));
      return true;
    } catch (const c10::Error&) {
      return false;
    }
  }

  const OutKernel& kernel_;
  Site site_;
};

}  // namespace

SROperator make_closure(const OutKernel& kernel, const torch::jit::Node& node) {
  return OutClosure(kernel, node);
}

}  // namespace sr_kernels
