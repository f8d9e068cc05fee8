// What the probes that ask a twin share. See Note [Twins].
#pragma once

#include "engine/checks/probe.h"

namespace optest {

// Nothing but its outline matters, so other values and most longer lengths would add nothing.
bool has_new_outline(const Sample& sample);
// It differs from a stated case in one way at most, and not in its dtype. For a costly question.
bool is_near_stated(const Sample& sample);

std::optional<Kernel> twin_kernel_if(bool applies, const Sample& sample, const char* question);
// Judges the twin's answer, unless that says what the op lacks.
Finding ask_twin(Sample& sample, const char* question,
                 c10::function_ref<Finding(const Values&)> judge);

}  // namespace optest
