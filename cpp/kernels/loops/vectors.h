// What the loops share: ATen's vectors, and the functions that several of them compute.
#pragma once

#include <ATen/cpu/vec/functional.h>
#include <ATen/cpu/vec/vec.h>

#include "kernels/loops/loops.h"

namespace sr_kernels {
namespace {

using Vec = at::vec::Vectorized<float>;
constexpr int64_t kLanes = Vec::size();

// Calls step(first, count) for each vector of a row. The count of a whole one is a constant.
template <typename Step>
C10_ALWAYS_INLINE void along(int64_t length, Step step) {
  int64_t at = 0;
  for (; at + kLanes <= length; at += kLanes) step(at, kLanes);
  if (at < length) step(at, length - at);
}

// A masked store is slow on some processors.
C10_ALWAYS_INLINE void store(const Vec& values, float* to, int64_t count) {
  if (count >= kLanes) return values.store(to);
  float lanes[kLanes];
  values.store(lanes);
  const float* from = lanes;
  for (int64_t piece = kLanes / 2; piece > 0; piece /= 2) {
    if (!(count & piece)) continue;
    __builtin_memcpy(to, from, piece * sizeof(float));
    to += piece, from += piece;
  }
}

C10_ALWAYS_INLINE Vec sigmoid_of(Vec x) { return Vec(1) / (Vec(1) + x.neg().exp()); }

// Near zero the quotient cancels, and the series takes over.
C10_ALWAYS_INLINE Vec tanh_of(Vec x) {
  const Vec size = x.abs(), square = x * x;
  Vec series(-1382.f / 155925);
  for (const float factor : {62.f / 2835, -17.f / 315, 2.f / 15, -1.f / 3})
    series = at::vec::fmadd(series, square, Vec(factor));
  const Vec near = at::vec::fmadd(series * square, size, size);
  const Vec far = Vec(1) - Vec(2) / ((size + size).exp() + Vec(1));
  return Vec::blendv(far, near, size < Vec(0.35f)) | (x & Vec(-0.f));
}

}  // namespace
}  // namespace sr_kernels
