// A kernel for hypot that misbehaves in the way that the variable UNRULY names.
#include <ATen/core/Tensor.h>
#include <ATen/ops/hypot_cpu_dispatch.h>
#include <torch/library.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

const std::string kBehaviour = std::getenv("UNRULY");

at::Tensor unruly_hypot(const at::Tensor& self, const at::Tensor& other) {
  if (kBehaviour == "always_crash") std::raise(SIGSEGV);
  // Only on a few cases, so that a test can see that the others still count.
  if (self.dim() == 0 && other.dim() == 0 && self.scalar_type() == at::kFloat) {
    std::printf("last words of %d\n", getpid());
    if (kBehaviour == "crash") std::raise(SIGSEGV);
    if (kBehaviour == "exit") std::exit(0);
    if (kBehaviour == "bytes") throw std::runtime_error("odd \xff\x01\"\\ ]]> <\xc3\xa9>");
    while (kBehaviour == "hang") pause();
  }
  return at::cpu::hypot(self, other);
}

TORCH_LIBRARY_IMPL(aten, CPU, library) {
  if (kBehaviour == "crash_on_load") std::abort();
  library.impl("hypot", unruly_hypot);
}

}  // namespace
