// serve LIBRARY MODEL: serves the model that serve.py saved.
#include <ATen/ops/ones.h>
#include <dlfcn.h>
#include <torch/csrc/jit/runtime/static/impl.h>
#include <torch/csrc/jit/serialization/import.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 3) return std::fprintf(stderr, "usage: serve LIBRARY MODEL\n"), 2;
  if (!dlopen(argv[1], RTLD_NOW)) return std::fprintf(stderr, "%s\n", dlerror()), 1;

  const torch::jit::StaticModule module(torch::jit::load(argv[2]), /*is_frozen=*/true);
  torch::jit::StaticRuntime runtime(module);  // one for each thread
  const at::Tensor result = runtime(std::vector<c10::IValue>{at::ones({1, 64})}).toTensor();
  std::printf("%.4f\n", result.sum().item<double>());
}
