// Which samples each probe of derivatives is worth its cost on.
#pragma once

#include "engine/cases/sample.h"

namespace optest {

// Finite values, and few enough for the dozens of calls that a sample costs.
bool suits_gradients(const Sample& sample);
// Each of these takes only samples that the one above it takes.
bool suits_reverse_mode(const Sample& sample);
bool suits_forward_mode(const Sample& sample);
bool suits_second_order(const Sample& sample);
bool suits_outer_forward(const Sample& sample);
bool suits_nesting(const Sample& sample);
bool suits_hessian(const Sample& sample);
// For the probes that vary how a derivative is asked for, and not where.
bool suits_other_requests(const Sample& sample);

// Whether any of its backward pass is code of the user's.
bool has_own_formula(Sample& sample);

}  // namespace optest
