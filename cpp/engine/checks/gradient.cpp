// An op's derivatives are those of what it computes. docs/gradients.md has the method.
#include "engine/derivatives/probes.h"

namespace optest {

Probes gradient_probes() {
  Probes probes = difference_probes();
  std::ranges::move(wider_gradient_probes(), std::back_inserter(probes));
  probes.push_back(registration_probe());
  return probes;
}

}  // namespace optest
