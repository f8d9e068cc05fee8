// Runs an op whose results the memory planner does not manage, without boxing or dispatch.
#include "kernels/runtime/closures.h"

namespace sr_kernels {

SROperator make_closure(const NativeKernel& kernel, const torch::jit::Node& node) {
  return [functional = kernel.functional,
          site = Site(node, kernel.returns, /*planned=*/false)](ProcessedNode* processed) {
    if (site.is_plain(*processed)) [[likely]] {
      site.call(functional, *processed);
    } else {
      site.dispatch(*processed);
    }
  };
}

}  // namespace sr_kernels
