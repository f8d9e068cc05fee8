// What differs between the releases of libtorch.
#pragma once

#include <ATen/TensorMeta.h>

// The set_output functions ended in the names of the dimensions, until named tensors were removed.
#if __has_include(<ATen/core/Dimname.h>)
#define SR_KERNELS_NAMES_PARAMETER , at::DimnameList
#define SR_KERNELS_NO_NAMES , at::DimnameList()
#else
#define SR_KERNELS_NAMES_PARAMETER
#define SR_KERNELS_NO_NAMES
#endif
