// Note [Twins]
// Fake tensors, decompositions, opcheck and NumPy exist only in Python. There codegen/twins/
// defines, on request, an op with the subject's arguments that puts one such question about it. So
// the engine still calls nothing but ops.
#pragma once

#include "engine/libtorch/operator.h"

namespace optest {

// Null where the question has no meaning for the op, as when it has no decomposition.
const Operator* twin_of(const Operator& op, const std::string& question);

// What a twin's error says that the op lacks, if it is of that kind.
std::optional<std::string> lack_in(const std::exception& error);

}  // namespace optest
