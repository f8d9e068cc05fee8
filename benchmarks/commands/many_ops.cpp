// A library of as many custom ops as inputs.py declares at most.
#include <ATen/core/Tensor.h>
#include <torch/library.h>

namespace {

at::Tensor scaled_sum(const at::Tensor& self, const at::Tensor& other, double factor) {
  return self.mul(factor).add(other);
}

}  // namespace

TORCH_LIBRARY(bench, library) {
  for (int i = 0; i < COUNT; ++i) {
    const std::string name = "op" + std::to_string(i);
    library.def((name + "(Tensor self, Tensor other, float factor) -> Tensor").c_str());
    library.impl(name.c_str(), c10::DispatchKey::CPU, scaled_sum);
  }
}
