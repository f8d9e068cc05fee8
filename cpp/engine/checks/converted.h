// Gives an op whose cases are dense the same values in another format.
#pragma once

#include "engine/checks/probe.h"
#include "engine/libtorch/loaded.h"
#include "engine/libtorch/sparse_formats.h"

namespace optest {

// Of the first sparse result that breaks its layout's rules.
Difference malformation(const Values& results);

// The op writes nothing, and its inputs are dense, contiguous and of plain values.
bool can_be_converted(const Sample& sample);

// The one that the user has loaded for such tensors, if any.
const UsersKernel* users_kernel_for(const Operator& form, const Format& format);

// The form gives what the dense op gives, or refuses. A loaded kernel may do as stock's does.
Finding check_converted(Sample& sample, const Operator& form, const Format& format);
void write_converted(Sample& sample, Script& script, const Operator& form, const Format& format);

}  // namespace optest
