// The elementwise part of a recurrent step. The gates stand in PyTorch's order.
#pragma once

#include "kernels/loops/vectors.h"

namespace sr_kernels {
namespace {

[[gnu::flatten]] void lstm_step(int64_t width, const float* gates, float* cell, float* hidden) {
  along(width, [&](int64_t at, int64_t count) {
    const auto gate = [&](int which) { return Vec::loadu(gates + which * width + at, count); };
    const Vec kept = sigmoid_of(gate(1)) * Vec::loadu(cell + at, count);
    store(at::vec::fmadd(sigmoid_of(gate(0)), tanh_of(gate(2)), kept), cell + at, count);
    store(sigmoid_of(gate(3)), hidden + at, count);
  });
  along(width, [&](int64_t at, int64_t count) {
    store(Vec::loadu(hidden + at, count) * tanh_of(Vec::loadu(cell + at, count)), hidden + at,
          count);
  });
}

[[gnu::flatten]] void gru_step(int64_t width, const float* of_input, const float* of_state,
                               float* hidden) {
  along(width, [&](int64_t at, int64_t count) {
    const auto part = [&](const float* gates, int which) {
      return Vec::loadu(gates + which * width + at, count);
    };
    const Vec reset = sigmoid_of(part(of_input, 0) + part(of_state, 0));
    const Vec update = sigmoid_of(part(of_input, 1) + part(of_state, 1));
    const Vec fresh = tanh_of(at::vec::fmadd(reset, part(of_state, 2), part(of_input, 2)));
    store(at::vec::fmadd(Vec::loadu(hidden + at, count) - fresh, update, fresh), hidden + at,
          count);
  });
}

}  // namespace
}  // namespace sr_kernels
