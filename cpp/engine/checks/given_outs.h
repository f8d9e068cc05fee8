// Calls the out= form with outs that a probe has made from the op's results.
#pragma once

#include "engine/checks/probe.h"

namespace optest {

// The op writes nothing, and its out= form takes one dense tensor for each of its results.
bool takes_its_results_as_outs(const Sample& sample);

Values call_into(const Sample& sample, const Values& outs);

}  // namespace optest
