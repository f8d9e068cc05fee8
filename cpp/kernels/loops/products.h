// Products of small matrices, for which BLAS spends longer setting up than multiplying.
#pragma once

#include "kernels/loops/vectors.h"

namespace sr_kernels {
namespace {

constexpr int kVectorsOfPanel = kPanel / kLanes;
// The sums of the largest tile fill three quarters of the registers: 12 of AVX2's, 24 of AVX-512's.
constexpr int kTallestTile = 6;
constexpr int kPanelsOfTile = kLanes == 16 ? 4 : 1;

template <int height, int panels>
C10_ALWAYS_INLINE void multiply_tile(const Product& p, int64_t top, int64_t left) {
  constexpr int kWidth = panels * kVectorsOfPanel;
  Vec sums[height][kWidth];
  for (auto& row : sums) {
    for (Vec& sum : row) sum = Vec(0);
  }
  const int64_t a_row = p.a.row, a_column = p.a.column, b_row = p.b.row, b_panel = p.b.panel;
  const float* a = p.a.data + top * a_row;
  const float* b = p.b.data + left / kPanel * b_panel;
  for (int64_t term = p.terms; term > 0; --term, a += a_column, b += b_row) {
#pragma GCC unroll 8
    for (int row = 0; row < height; ++row) {
      const Vec factor(a[row * a_row]);
#pragma GCC unroll 16
      for (int at = 0; at < kWidth; ++at) {
        const float* from = b + at / kVectorsOfPanel * b_panel + at % kVectorsOfPanel * kLanes;
        sums[row][at] = at::vec::fmadd(factor, Vec::loadu(from), sums[row][at]);
      }
    }
  }
  const Source addend = p.addend;
  const Target result = p.result;
  const int64_t columns = p.columns;
#pragma GCC unroll 8
  for (int row = 0; row < height; ++row) {
#pragma GCC unroll 16
    for (int at = 0; at < kWidth; ++at) {
      const int64_t column = left + at * kLanes, count = columns - column;
      if (count <= 0) break;
      Vec sum = sums[row][at];
      if (addend.data) {
        const float* from = addend.data + (top + row) * addend.row;
        sum = sum + (addend.column ? Vec::loadu(from + column, count < kLanes ? count : kLanes)
                                   : Vec(*from));
      }
      store(sum, result.data + (top + row) * result.row + column, count);
    }
  }
}

// Few rows need more columns at once, or else each sum waits for its last term.
template <int height, int panels>
C10_NOINLINE void multiply_rows(const Product& p, int64_t top, int64_t left, int64_t right) {
  for (; right - left > (panels - 1) * kPanel; left += panels * kPanel)
    multiply_tile<height, panels>(p, top, left);
  if constexpr (panels > 1) multiply_rows<height, panels - 1>(p, top, left, right);
}

void multiply(const Product& p) {
  // A block of the second matrix stays in the cache while all rows pass it.
  const int64_t block = p.rows <= kTallestTile ? p.columns : 4 * kPanel;
  for (int64_t left = 0; left < p.columns; left += block) {
    const int64_t right = left + block < p.columns ? left + block : p.columns;
    int64_t top = 0;
    for (; p.rows - top >= kTallestTile && p.rows - top != kTallestTile + 2; top += kTallestTile)
      multiply_rows<kTallestTile, kPanelsOfTile>(p, top, left, right);
    for (; p.rows - top >= 4; top += 4) multiply_rows<4, kPanelsOfTile>(p, top, left, right);
    if (p.rows - top == 3) multiply_rows<3, kPanelsOfTile>(p, top, left, right);
    if (p.rows - top == 2) multiply_rows<2, kLanes / 4>(p, top, left, right);
    if (p.rows - top == 1) multiply_rows<1, kLanes / 2>(p, top, left, right);
  }
}

void pack_transposed(int64_t terms, int64_t columns, Source transpose, float* panels) {
  constexpr int kSide = kLanes;
  for (int64_t left = 0; left < columns; left += kSide) {
    float* to = panels + left / kPanel * terms * kPanel + left % kPanel;
    const float* from = transpose.data + left * transpose.row;
    const int64_t count = columns - left < kSide ? columns - left : kSide;
    int64_t term = 0;
    for (; count == kSide && term + kSide <= terms; term += kSide)
      at::vec::transpose_mxn<float, kSide, kSide>(from + term, transpose.row, to + term * kPanel,
                                                  kPanel);
    for (; term < terms; ++term) {
      for (int64_t at = 0; at < count; ++at)
        to[term * kPanel + at] = from[at * transpose.row + term];
    }
  }
}

}  // namespace
}  // namespace sr_kernels
