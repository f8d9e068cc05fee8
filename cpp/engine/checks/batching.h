// Finds the batch of a sample, for the probes that hold an item against itself alone.
#pragma once

#include "engine/checks/probe.h"

namespace optest {

// No schema says what is a batch. It is a size of the case that sets the first dimension of some
// arguments and results, and nothing else, so that an item alone is valid too.
struct Batch {
  int64_t length = 0;
  std::vector<int64_t> arguments;
  std::vector<int64_t> results;
};

// Only one whose ordinary items the op treats one by one.
std::optional<Batch> batch_of(const Sample& sample);
std::optional<Kernel> batch_kernel(Sample& sample);

// The tensors among an op's results, which is what `Batch::results` counts.
Values flat(const Values& results);
Values only_those(const Values& values, const std::vector<int64_t>& positions);

std::vector<int64_t> items_to_try(int64_t length);
// Throws if the op refuses the item alone.
Difference compare_item(const Sample& sample, const Batch& batch, const Values& arguments,
                        const Values& results, int64_t index);

// The Python list, with `of_x` in place of each `x` at these positions.
std::string python_items(const std::string& list, const std::vector<int64_t>& positions,
                         const std::string& of_x);

}  // namespace optest
