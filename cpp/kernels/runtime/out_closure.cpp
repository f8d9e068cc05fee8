// Runs an op that has an out= form but is not structured.
//
// An out= form keeps the dtype and strides of the tensor that it is given, and may accept what the
// functional form rejects. So the functional form runs first, and out= runs only on inputs like
// those that it accepted, into tensors like those that it returned.
#include "kernels/runtime/closures.h"
#include "kernels/runtime/signature.h"

namespace sr_kernels {
namespace {

struct OutState final : State {
  Signature signature;
  std::vector<Layout> layouts;  // empty while out= is not to be used
  bool current = false;         // the layouts have the sizes of the present signature
  bool contiguous = false;      // so out= may choose the sizes itself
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

    const Change change = state->signature.update(site_, *node);
    if (change != Change::none) state->current = false;
    if (change != Change::other && !state->layouts.empty()) {
      if (state->current && kernel_.shape == Shape::from_signature) {
        if (into_known_layouts(*state, *node)) return;
      } else if (state->contiguous && state->resizes_well) {
        state->resizes_well = into_empty_tensors(*state, *node);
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

  bool into_empty_tensors(const OutState& state, ProcessedNode& node) const {
    const std::vector<Layout>& layouts = state.layouts;
    for (uint32_t at = 0; at < layouts.size(); ++at) {
      shape_slot(node.Output(at), {0}, {}, layouts[at].dtype());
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
