// Loops over memory, nearly all of float32. They are compiled for each set of instructions, so
// nothing here may be a function that the compiler could share between two of those.
#pragma once

#include <cstdint>

namespace sr_kernels {

// Rows and columns of elements, with the strides of both.
template <typename T>
struct Grid {
  T* data = nullptr;
  int64_t row = 0;
  int64_t column = 1;
};

using Source = Grid<const float>;
using Target = Grid<float>;

// Its operands have a column stride of 0 or 1, and its result one of 1.
struct ElementwiseLoop {
  const char* name;
  void (*run)(int64_t rows, int64_t columns, Grid<void> result, const Grid<const void>* operands);
  int mask = -1;  // the operand that holds bools
  bool gives_bools = false;
  bool takes_infinity = true;  // or else eager's answer to that depends on the processor
};

// A matrix in panels of so many columns. The last panel can be read whole.
constexpr int64_t kPanel = 16;
struct Panels {
  const float* data;
  int64_t row;
  int64_t panel;
};

// result = a @ b + addend, where that is given. Its column stride is 0 or 1.
struct Product {
  int64_t rows, columns, terms;
  Source a;
  Panels b;
  Target result;
  Source addend = {};
};

// The rest take contiguous rows, and may write over their input.
struct Loops {
  const ElementwiseLoop* (*elementwise)(const char* name);
  void (*multiply)(const Product&);
  // The panels of a matrix that is given by its transpose, whose rows are contiguous.
  void (*pack_transposed)(int64_t terms, int64_t columns, Source transpose, float* panels);
  void (*softmax)(int64_t rows, int64_t columns, const float* input, float scale, float* result);
  void (*log_softmax)(int64_t rows, int64_t columns, const float* input, float* result);
  // The weight and the bias may be null. Without `centres` it is an RMS norm.
  void (*normalise)(int64_t rows, int64_t columns, const float* input, const float* weight,
                    const float* bias, float epsilon, bool centres, float* result);
  // A layer norm with a weight and a bias.
  void (*normalise_doubles)(int64_t rows, int64_t columns, const double* input,
                            const double* weight, const double* bias, double epsilon,
                            double* result);
  // Over the middle of three dimensions.
  void (*sum)(int64_t outer, int64_t terms, int64_t inner, const float* input, float* result);
  void (*largest)(int64_t outer, int64_t terms, int64_t inner, const float* input, float* result);
  // The sum of some rows of a table.
  void (*sum_of_rows)(const float* table, int64_t columns, const int64_t* rows, int64_t count,
                      float* result);
  // One item's step. Both take the gates that the input and the last state give, before activation.
  void (*lstm_step)(int64_t width, const float* gates, float* cell, float* hidden);
  void (*gru_step)(int64_t width, const float* of_input, const float* of_state, float* hidden);
};

const Loops& portable_loops();
const Loops& avx2_loops();
const Loops& avx512_loops();

}  // namespace sr_kernels
