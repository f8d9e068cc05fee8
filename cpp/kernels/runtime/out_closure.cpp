// Runs an op that has an out= form but is not structured.
//
// An out= form keeps the dtype and strides of the tensor that it is given, and may accept what the
// functional form rejects. So the functional form runs first, and out= runs only on inputs like
// those that it accepted, into tensors like those that it returned.
#include "kernels/runtime/closures.h"
#include "kernels/runtime/signature.h"

namespace sr_kernels {
namespace {

enum class Order { rows, columns, other };

// `columns` is how linear algebra lays out its matrices. Dimensions of size one count too.
C10_ALWAYS_INLINE Order order_of(const c10::TensorImpl& tensor) {
  const at::IntArrayRef sizes = tensor.sizes();
  const int64_t* strides = tensor.strides().data();
  const int64_t rank = std::ssize(sizes);
  const bool columns = rank >= 2 && strides[rank - 1] != 1;
  int64_t expected = 1;
  for (int64_t step = rank - 1; step >= 0; --step) {
    const int64_t dim = columns && step >= rank - 2 ? 2 * rank - 3 - step : step;
    if (strides[dim] != expected) return Order::other;
    expected *= std::max<int64_t>(sizes[dim], 1);
  }
  return columns ? Order::columns : Order::rows;
}

struct OutState final : State {
  struct Result {
    Layout layout;
    Order order;
  };

  Signature signature;
  bool current = false;     // the layouts have the sizes of the present signature
  bool resizable = false;   // out= may choose the sizes, and we can tell if the strides are right
  bool distrusted = false;  // it once chose other strides than the functional form
  c10::SmallVector<Result, 1> results;  // empty while out= is not to be used

  void learn(const ProcessedNode& node) {
    results.clear();
    current = true;
    resizable = !distrusted;
    for (const c10::IValue& slot : node.outputs()) {
      const c10::TensorImpl* result = reusable(slot);
      if (!result || !result->is_non_overlapping_and_dense()) return results.clear();
      results.push_back({Layout(slot.toTensor()), order_of(*result)});
      resizable &= results.back().order != Order::other;
    }
  }
};

class OutClosure {
 public:
  OutClosure(const OutKernel& kernel, const torch::jit::Node& node)
      : kernel_(kernel), site_(node, Returns::managed) {}

  void operator()(ProcessedNode* node) const {
    if (!site_.is_plain(*node)) return site_.dispatch(*node);
    OutState* state = site_.state<OutState>(*node);
    if (!state) return site_.call(kernel_.functional, *node);

    const Change change = state->signature.update(site_, *node);
    if (change != Change::none) state->current = false;
    if (change != Change::other && !state->results.empty()) {
      if (state->current && kernel_.shape != Shape::from_data) {
        if (into_known_layouts(*state, *node)) return;
      } else if (state->resizable) {
        if (into_new_sizes(*state, *node)) {
          if (change == Change::none && !state->current) state->learn(*node);
          return;
        }
        state->distrusted = true;
      }
    }
    run_functional(*state, *node);
  }

 private:
  C10_NOINLINE void run_functional(OutState& state, ProcessedNode& node) const {
    // Storing a result may replace the tensor that owns the state.
    const auto owner = c10::intrusive_ptr<OutState>::reclaim_copy(&state);
    state.results.clear();
    site_.call(kernel_.functional, node);
    if (!state.current) state.learn(node);
  }

  bool into_known_layouts(const OutState& state, ProcessedNode& node) const {
    const auto& results = state.results;
    for (uint32_t at = 0; at < results.size(); ++at) results[at].layout.apply(node.Output(at));
    if (!try_out(node)) return false;
    for (uint32_t at = 0; at < results.size(); ++at) {
      if (!results[at].layout.describes(node.Output(at))) return false;
    }
    return true;
  }

  // A pointwise op's result has the sizes that all its inputs have, which spares out= a resize.
  const c10::TensorImpl* model_of_result(const ProcessedNode& node) const {
    if (kernel_.shape != Shape::broadcast) return nullptr;
    const c10::TensorImpl* first = node.Input(0).toTensor().unsafeGetTensorImpl();
    for (const uint16_t at : site_.tensor_inputs().slice(1)) {
      const c10::IValue& input = node.Input(at);
      if (input.isTensor() && input.toTensor().sizes() != first->sizes()) return nullptr;
    }
    return first;
  }

  bool into_new_sizes(const OutState& state, ProcessedNode& node) const {
    const c10::TensorImpl* model = model_of_result(node);
    const auto& results = state.results;
    for (uint32_t at = 0; at < results.size(); ++at) {
      const caffe2::TypeMeta dtype = results[at].layout.dtype();
      c10::TensorImpl* held = reusable(node.Output(at));
      if (!held || held->dtype() != dtype || held->storage_offset() != 0) [[unlikely]] {
        shape_slot(node.Output(at), {0}, {}, dtype);
      } else if (model) {
        reserve(*held, model->numel() * dtype.itemsize());
        held->set_sizes_contiguous(model->sizes());
      } else {
        held->set_sizes_contiguous({0});
      }
    }
    if (!try_out(node)) return false;
    for (uint32_t at = 0; at < results.size(); ++at) {
      const c10::TensorImpl* result = reusable(node.Output(at));
      if (!result || order_of(*result) != results[at].order) return false;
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
