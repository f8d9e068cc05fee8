// The formats other than dense in which a tensor can be given to an op.
#pragma once

#include <span>

#include "engine/libtorch/values.h"

namespace optest {

struct Format {
  const char* name;
  c10::DispatchKey functionality;
  at::Tensor (*from_dense)(const at::Tensor&);
  const char* in_python;      // of `x`
  double empty_share = 0.25;  // of the elements, from the first, so that whole rows store nothing
};

std::span<const Format> sparse_formats();
const Format& sparse_format(std::string_view name);
const Format& mkldnn_format();

// With zeros in its format's empty share and in every third element.
at::Tensor with_holes(const at::Tensor& dense, const Format& format);

// Throws if a sparse tensor breaks its layout's rules, as by an index out of range or order.
void require_well_formed(const at::Tensor& tensor);

}  // namespace optest
