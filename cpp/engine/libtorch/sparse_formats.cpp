#include "engine/libtorch/sparse_formats.h"

#include <ATen/ops/_validate_sparse_compressed_tensor_args.h>
#include <ATen/ops/_validate_sparse_coo_tensor_args.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/sparse_coo_tensor.h>

namespace optest {
namespace {

using enum c10::DispatchKey;

// Each element is stored as two halves, and out of order.
at::Tensor uncoalesced(const at::Tensor& dense) {
  const auto sparse = dense.to_sparse(), indices = sparse._indices(), values = sparse._values();
  const auto halves = values.div(2).to(values.scalar_type());
  return at::sparse_coo_tensor(at::cat({indices.flip(1), indices}, 1),
                               at::cat({halves.flip(0), values.sub(halves)}), dense.sizes(),
                               sparse.options());
}

at::Tensor coo(const at::Tensor& x) { return x.to_sparse(); }
at::Tensor csr(const at::Tensor& x) { return x.to_sparse_csr(); }

std::vector<int64_t> block_of(const at::Tensor& x) {
  return {2 - x.size(-2) % 2, 2 - x.size(-1) % 2};
}

constexpr Format kSparse[] = {
    {"sparse", Sparse, coo, "x.to_sparse()"},
    {"uncoalesced", Sparse, uncoalesced, "uncoalesced(x)"},
    {"hybrid", Sparse,
     [](const at::Tensor& x) {
       TORCH_CHECK(x.dim() > 1, "no dimension is left to be dense");
       return x.to_sparse(1);
     },
     "x.to_sparse(1)"},
    {"sparse_zero", Sparse, coo, "x.to_sparse()", 1},
    {"sparse_csr", SparseCsr, csr, "x.to_sparse_csr()"},
    {"sparse_csr_zero", SparseCsr, csr, "x.to_sparse_csr()", 1},
    {"sparse_csc", SparseCsr, [](const at::Tensor& x) { return x.to_sparse_csc(); },
     "x.to_sparse_csc()"},
    {"sparse_bsr", SparseCsr, [](const at::Tensor& x) { return x.to_sparse_bsr(block_of(x)); },
     "x.to_sparse_bsr([2 - n % 2 for n in x.shape[-2:]])"},
    {"sparse_bsc", SparseCsr, [](const at::Tensor& x) { return x.to_sparse_bsc(block_of(x)); },
     "x.to_sparse_bsc([2 - n % 2 for n in x.shape[-2:]])"}};

constexpr Format kMkldnn = {"mkldnn", MkldnnCPU, [](const at::Tensor& x) { return x.to_mkldnn(); },
                            "x.to_mkldnn()"};

}  // namespace

std::span<const Format> sparse_formats() { return kSparse; }

const Format& sparse_format(std::string_view name) {
  return *std::ranges::find(kSparse, name, &Format::name);
}

const Format& mkldnn_format() { return kMkldnn; }

at::Tensor with_holes(const at::Tensor& dense, const Format& format) {
  const at::Tensor index = at::arange(dense.numel(), c10::kLong).view(dense.sizes());
  const int64_t empty = dense.numel() * format.empty_share;
  return dense.masked_fill(index.remainder(3).eq(1).logical_or(index.lt(empty)), 0);
}

void require_well_formed(const at::Tensor& x) {
  if (x.is_sparse()) {
    at::_validate_sparse_coo_tensor_args(x._indices(), x._values(), x.sizes(), x.is_coalesced());
  } else if (x.layout() == at::kSparseCsr || x.layout() == at::kSparseBsr) {
    at::_validate_sparse_compressed_tensor_args(x.crow_indices(), x.col_indices(), x.values(),
                                                x.sizes(), x.layout());
  } else if (x.layout() == at::kSparseCsc || x.layout() == at::kSparseBsc) {
    at::_validate_sparse_compressed_tensor_args(x.ccol_indices(), x.row_indices(), x.values(),
                                                x.sizes(), x.layout());
  }
}

}  // namespace optest
