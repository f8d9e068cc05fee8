// Reductions, and what divides rows by them.
#pragma once

#include <limits>

#include "kernels/loops/vectors.h"

namespace sr_kernels {
namespace {

struct Sum {
  static constexpr float kStart = 0;
  Vec operator()(Vec a, Vec b) const { return a + b; }
};

struct Largest {
  static constexpr float kStart = -std::numeric_limits<float>::infinity();
  Vec operator()(Vec a, Vec b) const { return at::vec::maximum(a, b); }
};

// Of what term(first, count) gives along a row.
template <typename Join, typename Term>
C10_ALWAYS_INLINE float fold(int64_t length, Term term) {
  const Vec start(Join::kStart);
  Vec total = start;
  along(length, [&](int64_t at, int64_t count) {
    const Vec values = term(at, count);
    total =
        Join()(total, count == kLanes ? values
                                      : Vec::blendv(start, values, Vec::arange(0, 1) < Vec(count)));
  });
  return at::vec::vec_reduce_all<float>(Join(), total);
}

template <typename Join>
C10_ALWAYS_INLINE float fold_row(const float* row, int64_t length) {
  return fold<Join>(length, [&](int64_t at, int64_t count) { return Vec::loadu(row + at, count); });
}

template <typename Join>
[[gnu::flatten]] void reduce(int64_t outer, int64_t terms, int64_t inner, const float* input,
                             float* result) {
  for (; outer > 0; --outer, input += terms * inner, result += inner) {
    if (inner == 1) {
      *result = fold_row<Join>(input, terms);
      continue;
    }
    along(inner, [&](int64_t at, int64_t count) {
      Vec total(Join::kStart);
      for (int64_t term = 0; term < terms; ++term)
        total = Join()(total, Vec::loadu(input + term * inner + at, count));
      store(total, result + at, count);
    });
  }
}

[[gnu::flatten]] void sum_of_rows(const float* table, int64_t columns, const int64_t* rows,
                                  int64_t count, float* result) {
  along(columns, [&](int64_t at, int64_t lanes) {
    Vec total(0);
    for (int64_t i = 0; i < count; ++i)
      total = total + Vec::loadu(table + rows[i] * columns + at, lanes);
    store(total, result + at, lanes);
  });
}

template <typename Function>
C10_ALWAYS_INLINE void map_row(const float* input, int64_t length, float* result,
                               Function function) {
  along(length, [&](int64_t at, int64_t count) {
    store(function(Vec::loadu(input + at, count)), result + at, count);
  });
}

// Each pass takes a block of rows, so that no row waits for its own reduction.
[[gnu::flatten]] void softmax(int64_t rows, int64_t columns, const float* input, float scale,
                              float* result) {
  constexpr int64_t kBlock = 16;
  for (; rows > 0; rows -= kBlock, input += kBlock * columns, result += kBlock * columns) {
    const int64_t count = rows < kBlock ? rows : kBlock;
    for (int64_t row = 0; row < count; ++row) {
      const Vec largest(fold_row<Largest>(input + row * columns, columns));
      map_row(input + row * columns, columns, result + row * columns,
              [&](Vec x) { return (x - largest) * Vec(scale); });
    }
    map_row(result, count * columns, result, [](Vec x) { return x.exp(); });
    for (float* row = result; row < result + count * columns; row += columns) {
      const Vec share(1 / fold_row<Sum>(row, columns));
      map_row(row, columns, row, [&](Vec x) { return x * share; });
    }
  }
}

[[gnu::flatten]] void log_softmax(int64_t rows, int64_t columns, const float* input,
                                  float* result) {
  for (; rows > 0; --rows, input += columns, result += columns) {
    const Vec largest(fold_row<Largest>(input, columns));
    const Vec total(__builtin_logf(fold<Sum>(columns, [&](int64_t at, int64_t count) {
      return (Vec::loadu(input + at, count) - largest).exp();
    })));
    map_row(input, columns, result, [&](Vec x) { return x - largest - total; });
  }
}

[[gnu::flatten]] void normalise(int64_t rows, int64_t columns, const float* input,
                                const float* weight, const float* bias, float epsilon, bool centres,
                                float* result) {
  for (; rows > 0; --rows, input += columns, result += columns) {
    // Measured from the first element, a constant row has no error to magnify.
    const Vec first(centres ? *input : 0);
    const auto shifted = [&](int64_t at, int64_t count) {
      return Vec::loadu(input + at, count) - first;
    };
    const Vec mean(centres ? fold<Sum>(columns, shifted) / columns : 0);
    const float squares = fold<Sum>(columns, [&](int64_t at, int64_t count) {
      const Vec distance = shifted(at, count) - mean;
      return distance * distance;
    });
    const Vec scale(1 / __builtin_sqrtf(squares / columns + epsilon));
    along(columns, [&](int64_t at, int64_t count) {
      Vec y = (shifted(at, count) - mean) * scale;
      if (weight) y = y * Vec::loadu(weight + at, count);
      if (bias) y = y + Vec::loadu(bias + at, count);
      store(y, result + at, count);
    });
  }
}

[[gnu::flatten]] void normalise_doubles(int64_t rows, int64_t columns, const double* input,
                                        const double* weight, const double* bias, double epsilon,
                                        double* result) {
  const auto mean_of = [&](auto term) {
    constexpr int kParts = 8;  // which the compiler keeps in vectors
    double parts[kParts] = {};
    int64_t at = 0;
    for (; at + kParts <= columns; at += kParts) {
      for (int part = 0; part < kParts; ++part) parts[part] += term(input[at + part]);
    }
    double total = 0;
    for (; at < columns; ++at) total += term(input[at]);
    for (const double part : parts) total += part;
    return total / columns;
  };
  for (; rows > 0; --rows, input += columns, result += columns) {
    const double first = *input, mean = mean_of([&](double x) { return x - first; });
    const auto centred = [&](double x) { return x - first - mean; };
    const double scale =
        1 / __builtin_sqrt(mean_of([&](double x) { return centred(x) * centred(x); }) + epsilon);
    for (int64_t at = 0; at < columns; ++at)
      result[at] = centred(input[at]) * scale * weight[at] + bias[at];
  }
}

}  // namespace
}  // namespace sr_kernels
