// A case of a snapshot, as it is run again.
#pragma once

#include "engine/cases/inputs.h"

namespace optest {

struct StoredCase {
  Variation variation;  // the nearest to the one that made the inputs
  Traits traits = {};
  Inputs inputs = {};
  Values results = {};
  bool was_refused = false;
  bool is_from_other_device = false;
  OptionalText misfit = {};  // why the op's schema no longer takes the arguments
};

}  // namespace optest
