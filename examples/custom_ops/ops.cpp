// Two ops of a project's own: one with out= and in-place forms, and one that writes an argument.
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <torch/library.h>

namespace {

using at::Tensor;

Tensor scale(const Tensor& self, double factor) {
  // The loop walks memory in order, which is right only for a contiguous tensor.
  const Tensor input = self.contiguous();
  Tensor result = at::empty(input.sizes(), input.options());
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "scale", [&] {
    const scalar_t* from = input.const_data_ptr<scalar_t>();
    scalar_t* to = result.data_ptr<scalar_t>();
    for (int64_t i = 0; i < input.numel(); ++i) to[i] = from[i] * factor;
  });
  return result;
}

Tensor& scale_out(const Tensor& self, double factor, Tensor& out) {
  out.resize_(self.sizes()).copy_(scale(self, factor));
  return out;
}

Tensor& scale_in_place(Tensor& self, double factor) { return self.copy_(scale(self, factor)); }

void add_rows(Tensor& table, const Tensor& index, const Tensor& rows) {
  TORCH_CHECK(index.dim() == 1 && rows.size(0) == index.size(0), "one index for each row");
  for (int64_t i = 0; i < index.size(0); ++i) table[index[i].item<int64_t>()].add_(rows[i]);
}

TORCH_LIBRARY(myops, m) {
  m.def("scale(Tensor self, float factor) -> Tensor");
  m.def("scale.out(Tensor self, float factor, *, Tensor(a!) out) -> Tensor(a!)");
  m.def("scale_(Tensor(a!) self, float factor) -> Tensor(a!)");
  m.def("add_rows(Tensor! table, Tensor index, Tensor rows) -> ()");
}

TORCH_LIBRARY_IMPL(myops, CPU, m) {
  m.impl("scale", scale);
  m.impl("scale.out", scale_out);
  m.impl("scale_", scale_in_place);
  m.impl("add_rows", add_rows);
}

}  // namespace
