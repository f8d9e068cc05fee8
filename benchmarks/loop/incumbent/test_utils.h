// The incumbent's tests need a harness that the wheel does not ship. This is the least that they
// can be built with, so it flatters the incumbent's times.
#pragma once

#include <ATen/core/ivalue.h>

namespace caffe2 {}

namespace torch::jit::test {

void testStaticRuntime(const std::string& ir, const std::vector<c10::IValue>& arguments,
                       const std::vector<c10::IValue>& larger = {}, bool = false, bool = false,
                       bool = true);

}  // namespace torch::jit::test
