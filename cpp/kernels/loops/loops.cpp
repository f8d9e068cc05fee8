// The build defines LOOPS as the function to define, and CPU_CAPABILITY as ATen's own build does.
#include "kernels/loops/elementwise.h"
#include "kernels/loops/products.h"
#include "kernels/loops/recurrent.h"
#include "kernels/loops/rows.h"

namespace sr_kernels {

const Loops& LOOPS() {
  static constexpr Loops kLoops = {.elementwise = elementwise_named,
                                   .multiply = multiply,
                                   .pack_transposed = pack_transposed,
                                   .softmax = softmax,
                                   .log_softmax = log_softmax,
                                   .normalise = normalise,
                                   .normalise_doubles = normalise_doubles,
                                   .sum = reduce<Sum>,
                                   .largest = reduce<Largest>,
                                   .sum_of_rows = sum_of_rows,
                                   .lstm_step = lstm_step,
                                   .gru_step = gru_step};
  return kLoops;
}

}  // namespace sr_kernels
