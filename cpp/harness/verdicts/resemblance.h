// A traced call comes from no sweep, yet known failures are stated in the sweeps' terms.
#pragma once

#include "harness/verdicts/traits.h"

namespace optest {

// Gives a traced call the layouts, sizes and mixing of dtypes that its tensors show.
void add_resemblances(Traits& traits, const Trial& trial);

}  // namespace optest
