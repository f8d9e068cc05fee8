// The elementwise loops, by the names that codegen/data/kernels/fast_paths.yaml gives them.
#pragma once

#include <cstring>
#include <functional>
#include <numbers>

#include "kernels/loops/vectors.h"

namespace sr_kernels {
namespace {

using Operand = Grid<const void>;

template <typename T>
C10_ALWAYS_INLINE const T* row_of(const Operand& operand, int64_t row) {
  return static_cast<const T*>(operand.data) + row * operand.row;
}

template <auto function, size_t... position>
[[gnu::flatten]] void on_vectors(int64_t rows, int64_t columns, Grid<void> result,
                                 const Operand* in) {
  const bool repeats[] = {in[position].column == 0 ...};
  for (int64_t row = 0; row < rows; ++row) {
    float* to = static_cast<float*>(result.data) + row * result.row;
    const float* from[] = {row_of<float>(in[position], row)...};
    along(columns, [&](int64_t at, int64_t count) {
      store(function(repeats[position] ? Vec(*from[position])
                                       : Vec::loadu(from[position] + at, count)...),
            to + at, count);
    });
  }
}

template <auto function>
constexpr ElementwiseLoop loop(const char* name) {
  using Function = decltype(function);
  if constexpr (std::invocable<Function, Vec>) {
    return {name, on_vectors<function, 0>};
  } else if constexpr (std::invocable<Function, Vec, Vec>) {
    return {name, on_vectors<function, 0, 1>};
  } else if constexpr (std::invocable<Function, Vec, Vec, Vec>) {
    return {name, on_vectors<function, 0, 1, 2>};
  } else {
    return {name, on_vectors<function, 0, 1, 2, 3>};
  }
}

template <typename Holds>
void compare(int64_t rows, int64_t columns, Grid<void> result, const Operand* in) {
  const int64_t a_step = in[0].column, b_step = in[1].column;
  for (int64_t row = 0; row < rows; ++row) {
    bool* __restrict to = static_cast<bool*>(result.data) + row * result.row;
    const float *a = row_of<float>(in[0], row), *b = row_of<float>(in[1], row);
    if (a_step == 1 && b_step == 0) {
      for (int64_t at = 0; at < columns; ++at) to[at] = Holds()(a[at], *b);
    } else if (a_step == 1) {
      for (int64_t at = 0; at < columns; ++at) to[at] = Holds()(a[at], b[at]);
    } else {
      for (int64_t at = 0; at < columns; ++at) to[at] = Holds()(*a, b[at * b_step]);
    }
  }
}

template <typename Holds>
constexpr ElementwiseLoop comparison(const char* name) {
  return {.name = name, .run = compare<Holds>, .gives_bools = true};
}

void choose(int64_t rows, int64_t columns, Grid<void> result, const Operand* in) {
  for (int64_t row = 0; row < rows; ++row) {
    float* to = static_cast<float*>(result.data) + row * result.row;
    const uint8_t* mask = row_of<uint8_t>(in[0], row);
    const float* sides[] = {row_of<float>(in[2], row), row_of<float>(in[1], row)};
    const int64_t steps[] = {in[2].column, in[1].column}, mask_step = in[0].column;
    for (int64_t at = 0; at < columns; ++at) {
      const bool side = mask[at * mask_step];
      to[at] = sides[side][at * steps[side]];
    }
  }
}

C10_ALWAYS_INLINE Vec sign_of(Vec x) { return (Vec(1) & (x > Vec(0))) - (Vec(1) & (x < Vec(0))); }

C10_ALWAYS_INLINE Vec ramp_of(Vec x) { return at::vec::clamp(x + Vec(3), Vec(0), Vec(6)); }

constexpr float kRootOfHalf = std::numbers::sqrt2 / 2;
constexpr float kRootOfTwoOverPi = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;

constexpr ElementwiseLoop kElementwiseLoops[] = {
    loop<[](Vec x) { return x.abs(); }>("abs"),
    loop<[](Vec x) { return x.neg(); }>("neg"),
    loop<[](Vec x) { return sign_of(x); }>("sign"),
    loop<[](Vec x) { return x.floor(); }>("floor"),
    loop<[](Vec x) { return x.ceil(); }>("ceil"),
    loop<[](Vec x) { return x.round(); }>("round"),
    loop<[](Vec x) { return x * x; }>("square"),
    loop<[](Vec x) { return x * x * x; }>("cube"),
    loop<[](Vec x) { return x.sqrt(); }>("sqrt"),
    loop<[](Vec x) { return x.rsqrt(); }>("rsqrt"),
    loop<[](Vec x) { return x.reciprocal(); }>("reciprocal"),
    loop<[](Vec x) { return x.exp(); }>("exp"),
    loop<[](Vec x) { return x.log(); }>("log"),
    loop<[](Vec x) { return x.log1p(); }>("log1p"),
    loop<[](Vec x) { return sign_of(x) * x.abs().log1p(); }>("signed_log1p"),
    loop<[](Vec x) { return x.sin(); }>("sin"),
    loop<[](Vec x) { return x.cos(); }>("cos"),
    loop<[](Vec x) { return tanh_of(x); }>("tanh"),
    loop<[](Vec x) { return sigmoid_of(x); }>("sigmoid"),
    loop<[](Vec x) { return at::vec::clamp_min(x, Vec(0)); }>("relu"),
    loop<[](Vec x) { return x / (Vec(1) + x.neg().exp()); }>("silu"),
    {.name = "gelu",
     .run = on_vectors<[](Vec x) { return x * Vec(0.5) * (Vec(1) + (x * Vec(kRootOfHalf)).erf()); },
                       0>,
     .takes_infinity = false},
    loop<[](Vec x) {
      const Vec inner = Vec(kRootOfTwoOverPi) * at::vec::fmadd(Vec(0.044715f), x * x * x, x);
      return x * Vec(0.5) * (Vec(1) + tanh_of(inner));
    }>("gelu_by_tanh"),
    loop<[](Vec x) { return ramp_of(x) / Vec(6); }>("hardsigmoid"),
    loop<[](Vec x) { return x * ramp_of(x) / Vec(6); }>("hardswish"),
    loop<[](Vec x, Vec slope) { return Vec::blendv(x * slope, x, x > Vec(0)); }>("leaky_relu"),
    loop<[](Vec x, Vec beta, Vec threshold) {
      return Vec::blendv((x * beta).exp().log1p() / beta, x, x * beta > threshold);
    }>("softplus"),
    loop<[](Vec x, Vec alpha, Vec scale, Vec input_scale) {
      return Vec::blendv((x * input_scale).expm1() * (alpha * scale), x * scale, x >= Vec(0));
    }>("elu"),
    loop<[](Vec x, Vec low, Vec high) { return at::vec::clamp(x, low, high); }>("clamp"),
    loop<[](Vec a, Vec b, Vec alpha) { return at::vec::fmadd(b, alpha, a); }>("add"),
    loop<[](Vec a, Vec b, Vec alpha) { return at::vec::fmadd(b, alpha.neg(), a); }>("sub"),
    loop<[](Vec a, Vec b) { return a * b; }>("mul"),
    loop<[](Vec a, Vec b) { return a / b; }>("div"),
    loop<[](Vec a, Vec b) { return at::vec::minimum(a, b); }>("minimum"),
    loop<[](Vec a, Vec b) { return at::vec::maximum(a, b); }>("maximum"),
    comparison<std::equal_to<>>("eq"),
    comparison<std::not_equal_to<>>("ne"),
    comparison<std::less<>>("lt"),
    comparison<std::less_equal<>>("le"),
    comparison<std::greater<>>("gt"),
    comparison<std::greater_equal<>>("ge"),
    {.name = "where", .run = choose, .mask = 0}};

const ElementwiseLoop* elementwise_named(const char* name) {
  for (const ElementwiseLoop& each : kElementwiseLoops) {
    if (std::strcmp(each.name, name) == 0) return &each;
  }
  return nullptr;
}

}  // namespace
}  // namespace sr_kernels
