// Finds the simplest variation that still fails.
#pragma once

#include "engine/cases/variation.h"

namespace optest {

// First undoes each sweep that the failure does not need, then shortens the sizes.
void shrink(Variation failing, const Variation& stated, std::optional<int64_t> element,
            c10::function_ref<bool(const Variation&)> still_fails);

}  // namespace optest
