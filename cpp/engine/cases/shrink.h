// Finds the simplest variation that still fails.
#pragma once

#include "engine/cases/variation.h"

namespace optest {

// The variation with the sweep undone that gave it this trait.
Variation without(Trait trait, Variation variation, const Variation& stated);

// First undoes each sweep that the failure does not need, then shortens the sizes.
void shrink(Variation failing, const Variation& stated, std::optional<int64_t> element,
            c10::function_ref<bool(const Variation&)> still_fails);

}  // namespace optest
