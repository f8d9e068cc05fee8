// The calls that every test on a device relies on, and that composite ops and a fallback make too.
#pragma once

#include <functional>

#include "engine/libtorch/layouts.h"

namespace optest {

struct Foundation {
  const char* name;  // several may share it
  const char* what;
  std::vector<Layout> layouts;
  // Of a CPU tensor and the device. It must give what it gives for the CPU as the device.
  std::function<at::Tensor(const at::Tensor&, c10::Device)> run;
  const char* python;  // the same, of `x` and `device`
  bool has_values = true;
  bool takes_any_shape = false;
};

// Each relies only on those before it.
const std::vector<Foundation>& all_foundations();

}  // namespace optest
