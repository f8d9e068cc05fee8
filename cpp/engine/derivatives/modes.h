// Reverse and forward mode as transforms of a function, so that they compose to second order.
#pragma once

#include <c10/core/InferenceMode.h>

#include <functional>

#include "engine/libtorch/values.h"

namespace optest {

using Tensors = std::vector<at::Tensor>;
using Mapping = std::function<Tensors(const Tensors&)>;

// Leaves inference mode. Backward passes stay on this thread, which may hold Python's lock.
struct WithAutograd {
  WithAutograd();
  const c10::InferenceMode left{false};
};

// Undefined for an input that no gradient reaches. An undefined one of `incoming` is left out.
Tensors gradients_of(const Tensors& results, const Tensors& inputs, const Tensors& incoming,
                     bool differentiable);

// From `count` inputs, followed by an incoming gradient for each result, to the inputs' gradients.
Mapping pullback(Mapping function, size_t count, bool differentiable, bool nested = false);
// From the inputs to the results' tangents. `nested` ones are those of torch.func, which alone can
// put forward mode inside itself.
Mapping pushforward(Mapping function, Tensors directions, bool nested);

// Who wrote the formulas by which these results are differentiated.
struct Authors {
  bool user = false;
  bool custom_op = false;  // torch.library, which has no forward mode and gives a zero tangent
  bool nobody = false;     // some op has no formula, and autograd only warns of that
};
Authors authors_of(const Tensors& results);

}  // namespace optest
