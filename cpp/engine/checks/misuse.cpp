// An op that is given an invalid argument refuses it cleanly, or keeps within its arguments'
// memory.
#include <c10/util/ScopeExit.h>

#include "engine/checks/probe.h"
#include "engine/libtorch/guarded_allocator.h"
#include "engine/libtorch/mappings.h"

namespace optest {
namespace {

// A read past either end of an input meets a page that cannot be read, and so ends the worker.
Finding check_misuse(Sample& sample) {
  fence_blocks(true);
  const auto restore = c10::make_scope_exit([] { fence_blocks(false); });
  for (const bool at_start : {false, true}) {
    const Values arguments = map_tensors(
        sample.placed(), [&](const at::Tensor& tensor) { return fenced(tensor, at_start); });
    unless_refused([&] { return sample.subject.call(sample.subject.op, arguments); });
  }
  sample.subject.last_error.reset();
  return Difference();
}

void write_misuse(Sample&, Script& script) {
  script.add("for at_start in (False, True):\n    a = each(lambda x: fenced(x, at_start), args())");
  script.add("    try:\n        run(a)\n    except Exception as error:");
  script.add("        assert \"INTERNAL ASSERT\" not in str(error), error");
}

Probe misuse_probe(const char* name, Twist twist, const char* situation) {
  return {
      .check = Check::misuse,
      .name = name,
      .situation = situation,
      .on_rejected = true,
      .aims = {Aim::misuse},
      .kernel =
          [=](Sample& sample) { return eager_kernel_if(sample.variation.twist == twist, sample); },
      .run = check_misuse,
      .script = write_misuse};
}

}  // namespace

Probes misuse_probes() {
  Probes probes = {
      misuse_probe("bounds", Twist::none, "with valid inputs between pages that cannot be read, "),
      misuse_probe("index", Twist::bad_index, "with indices that may be out of range, "),
      misuse_probe("order", Twist::out_of_order, "with all integers but the first in reverse, "),
      misuse_probe("rank", Twist::bad_rank, "with a tensor of another rank, "),
      misuse_probe("size", Twist::bad_size, "with a tensor of another size, "),
      misuse_probe("empty", Twist::all_empty, "with one dimension empty in all tensors, "),
      misuse_probe("integer", Twist::bad_integer,
                   "with an extreme integer, or a list that is too short, ")};
  std::ranges::move(odd_out_probes(), std::back_inserter(probes));
  std::ranges::move(refusal_probes(), std::back_inserter(probes));
  return probes;
}

}  // namespace optest
