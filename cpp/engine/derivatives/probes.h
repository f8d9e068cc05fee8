// The parts of the check `gradient`.
#pragma once

#include "engine/checks/probe.h"
#include "engine/derivatives/suitability.h"

namespace optest {

constexpr const char* kReverseProbe = "gradient/reverse";

Probes difference_probes();
Probes wider_gradient_probes();

}  // namespace optest
