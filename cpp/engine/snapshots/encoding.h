// An op's cases as bytes: for each, a line of JSON and then the memory of its tensors.
#pragma once

#include "engine/cases/sample.h"

namespace optest {

// Whether they are numbers, text, devices, dense tensors and lists of them, and not too large.
bool can_encode(c10::ArrayRef<IValue> values);
// With no `results`, the op has refused the sample.
std::string encode_case(const Sample& sample, const Values* results);

// The subject's cases in the snapshot. Throws SetupError where they are malformed.
std::vector<StoredCase> decode_cases(const Subject& subject, const Snapshot& snapshot);

}  // namespace optest
