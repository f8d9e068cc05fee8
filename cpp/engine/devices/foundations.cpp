#include "engine/devices/foundations.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/empty_strided.h>
#include <ATen/ops/scalar_tensor.h>

#include "engine/libtorch/copies.h"

namespace optest {
namespace {

using at::Tensor;
using c10::Device;

Tensor empty_as(const Tensor& x, Device device) {
  return at::empty(x.sizes(), x.options().device(device));
}

// Contiguous, and unlike `x` in most elements.
Tensor flipped(const Tensor& x) { return plain_values(x).flip(-1); }

std::vector<Foundation> make_foundations() {
  using enum Layout;
  const std::vector<Layout> plain = {contiguous};
  const std::vector<Layout> written = {contiguous, transposed,    gaps,      offset,
                                       padded,     channels_last, conjugate, negative};
  std::vector<Layout> read = written;
  read.push_back(expanded);
  return {
      {"allocation", "an allocation", plain, empty_as,
       "torch.empty(x.shape, dtype=x.dtype, device=device)", /*has_values=*/false,
       /*takes_any_shape=*/true},
      {"allocation",
       "an allocation with given strides",
       {contiguous, transposed, gaps},
       [](const Tensor& x, Device device) {
         return at::empty_strided(x.sizes(), x.strides(), x.options().device(device));
       },
       "torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device=device)",
       /*has_values=*/false},
      {"copy", "a copy to the device and back", plain,
       [](const Tensor& x, Device device) { return x.to(device).cpu(); }, "x.to(device).cpu()",
       /*has_values=*/true, /*takes_any_shape=*/true},
      {"view", "a view with given strides", read, copy_to, "move(x, device)"},
      {"view", "a view that is written to", plain,
       [](const Tensor& x, Device device) {
         const Tensor base = copy_to(x, device);
         base.view(-1).copy_(flipped(x).view(-1));
         return base;
       },
       "[base := move(x, device), base.view(-1).copy_(x.flip(-1).view(-1))][0]"},
      {"copy_to_host", "a copy from the device to the host", read,
       [](const Tensor& x, Device device) {
         return empty_as(x, c10::kCPU).copy_(copy_to(x, device));
       },
       "torch.empty(x.shape, dtype=x.dtype).copy_(move(x, device))"},
      {"copy_to_host", "a copy from the device into a view on the host", written,
       [](const Tensor& x, Device device) {
         return storage_of(copy_to(x, c10::kCPU).copy_(flipped(x).to(device)));
       },
       "whole(x.copy_(flipped(x).to(device)))"},
      {"copy_to_device", "a copy from the host to the device", read,
       [](const Tensor& x, Device device) { return empty_as(x, device).copy_(x); },
       "torch.empty(x.shape, dtype=x.dtype, device=device).copy_(x)"},
      {"copy_to_device", "a copy from the host into a view on the device", written,
       [](const Tensor& x, Device device) {
         return storage_of(copy_to(x, device).copy_(flipped(x)));
       },
       "whole(move(x, device).copy_(flipped(x)))"},
      {"copy_on_device", "a copy within the device", read,
       [](const Tensor& x, Device device) { return empty_as(x, device).copy_(copy_to(x, device)); },
       "torch.empty(x.shape, dtype=x.dtype, device=device).copy_(move(x, device))"},
      {"copy_on_device", "a copy within the device into a view", written,
       [](const Tensor& x, Device device) {
         return storage_of(copy_to(x, device).copy_(flipped(x).to(device)));
       },
       "whole(move(x, device).copy_(flipped(x).to(device)))"},
      {"copy_on_device", "a copy within the device that broadcasts", plain,
       [](const Tensor& x, Device device) { return empty_as(x, device).copy_(x[0].to(device)); },
       "torch.empty(x.shape, dtype=x.dtype, device=device).copy_(x[0].to(device))"},
      {"conversion", "a copy that converts to float32", plain,
       [](const Tensor& x, Device device) { return x.to(device).to(c10::kFloat); },
       "x.to(device).float()"},
      {"conversion", "a copy that converts from float32", plain,
       [](const Tensor& x, Device device) { return x.to(c10::kFloat).to(device).to(x.dtype()); },
       "x.float().to(device).to(x.dtype)"},
      {"conversion", "a copy to the device that converts to float32", plain,
       [](const Tensor& x, Device device) { return x.to(device, c10::kFloat); },
       "x.to(device, torch.float32)"},
      {"conversion", "a copy to the host that converts to float32", plain,
       [](const Tensor& x, Device device) { return x.to(device).to(c10::kCPU, c10::kFloat); },
       "x.to(device).to('cpu', torch.float32)"},
      {"resize", "a resize that keeps the elements", plain,
       [](const Tensor& x, Device device) {
         return copy_to(x, device).resize_({100 * x.numel()}).as_strided({x.numel()}, {1}).cpu();
       },
       "move(x, device).resize_(100 * x.numel()).as_strided([x.numel()], [1]).cpu()"},
      {"scalar", "reading one element as a number", plain,
       [](const Tensor& x, Device device) {
         return at::scalar_tensor(x.to(device).as_strided({}, {}, 5).item(), x.options());
       },
       "torch.tensor(x.to(device).as_strided([], [], 5).item(), dtype=x.dtype)"}};
}

}  // namespace

const std::vector<Foundation>& all_foundations() {
  static const auto foundations = make_foundations();
  return foundations;
}

}  // namespace optest
