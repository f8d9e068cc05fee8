// The op under test with its other forms, and the way to call them.
#pragma once

#include "engine/libtorch/operator.h"
#include "engine/testing/test_op.h"

namespace optest {

class StaticGraph;

struct Subject {
  Subject(const Op& spec, const Settings& settings);

  const Op& spec;
  const Settings& settings;
  const Operator& op;
  const Operator* out;
  const Operator* in_place_sibling;
  const uint64_t seed;
  const uint64_t fixed_seed;  // the same whatever --seed is
  std::vector<bool> on_cpu;   // by argument

  std::map<std::string, std::shared_ptr<StaticGraph>> graphs;
  bool sample_is_dense = false;  // then no kernel for sparse or other tensors is what is checked
  mutable std::optional<std::string> last_error;  // that run() let through

  uint64_t seed_for(Aim aim) const { return aim == Aim::ordinary ? seed : fixed_seed; }
  // Whether it fails for lacking what the check judges. A user's op does if --checks names that.
  bool insists_on(Check check) const { return spec.is_custom() && settings.checks.names(check); }
  // Kernel::loaded or Kernel::stock.
  Kernel kernel_of(const Operator& form) const;
  // It takes arguments that are already on their device.
  Values call(const Operator& form, const Values& arguments) const;
  // Runs with the loaded kernels and the op's seed, and waits for the device.
  Values run(c10::function_ref<Values()> call) const;

  // The arguments of a sibling, taken from this op's; out= ones are left None.
  Values arguments_for(const Operator& sibling, const Values& arguments) const;
  // Python for the results of a sibling on the list `a`, writing to the list `out`.
  std::string python_results(const Operator& form) const;
};

}  // namespace optest
