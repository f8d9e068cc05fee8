// Runs an op whose results the memory planner does not manage, without boxing or dispatch.
#include "kernels/runtime/closures.h"

namespace sr_kernels {

SROperator make_closure(const NativeKernel& kernel, const torch::jit::Node& node) {
  if (!kernel.view) {
    return [call = kernel.functional, site = Site(node, Returns::fresh)](ProcessedNode* running) {
      if (!site.is_plain(*running)) return site.dispatch(*running);
      site.call(call, *running);
    };
  }
  // The quickest views take 20 ns, so this does no more than it must. A second tensor only lends
  // its sizes, and no mode changes a view.
  return [view = kernel.view, site = Site(node, Returns::view)](ProcessedNode* running) {
    const Tensor& self = running->Input(0).toTensor();
    if (!is_dense_cpu(*self.unsafeGetTensorImpl())) [[unlikely]] {
      return site.dispatch(*running);
    }
    running->Output(0) = view(self, Arguments(*running));
  };
}

}  // namespace sr_kernels
