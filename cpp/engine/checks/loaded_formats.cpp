// A loaded kernel for sparse or mkldnn tensors is reached even if the op's cases are dense.
#include "engine/checks/converted.h"

namespace optest {

Probes loaded_format_probes() {
  Probes probes;
  for (const Format* format : {&sparse_format("sparse"), &sparse_format("uncoalesced"),
                               &sparse_format("sparse_csr"), &mkldnn_format()}) {
    probes.push_back(
        {.check = Check::eager,
         .name = format->name,
         .situation = "with inputs that are not dense, ",
         .after = std::string_view(format->name) == "uncoalesced" ? "eager/sparse" : kEagerProbe,
         .kernel = [=](Sample& sample) -> std::optional<Kernel> {
           if (!users_kernel_for(sample.subject.op, *format) || !can_be_converted(sample))
             return std::nullopt;
           return Kernel::loaded;
         },
         .run = [=](Sample& sample) { return check_converted(sample, sample.subject.op, *format); },
         .script =
             [=](Sample& sample, Script& script) {
               write_converted(sample, script, sample.subject.op, *format);
             }});
  }
  return probes;
}

}  // namespace optest
