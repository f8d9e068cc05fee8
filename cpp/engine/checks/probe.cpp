#include "engine/checks/probe.h"

#include "engine/common/hash.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/loaded.h"

namespace optest {

std::string id_of(const Probe& probe) { return name_of(probe.check) + "/" + probe.name; }

uint64_t step_of(const Probe& probe, uint64_t variation_id) {
  return stable_hash(probe.name, variation_id + static_cast<uint64_t>(probe.check));
}

const Probes& all_probes() {
  static const Probes probes = [] {
    Probes all;
    const auto add = [&](const Probes& more) { all.insert(all.end(), more.begin(), more.end()); };
#define CHECK_NAMED(name) add(name##_probes());
#include "engine/checks/checks.def"
#undef CHECK_NAMED
    if (users_kernels().empty()) return all;
    add(autograd_probes(all));
    add(loaded_format_probes());
    return all;
  }();
  return probes;
}

std::optional<Kernel> eager_kernel_if(bool applies, const Sample& sample) {
  return applies ? std::optional(sample.subject.kernel_of(sample.subject.op)) : std::nullopt;
}

std::optional<Kernel> out_kernel_if(bool applies, const Sample& sample) {
  return applies ? std::optional(sample.subject.kernel_of(*sample.subject.out)) : std::nullopt;
}

std::optional<Kernel> eager_kernel(Sample& sample) { return eager_kernel_if(true, sample); }

std::optional<Values> unless_refused(c10::function_ref<Values()> call) {
  try {
    return call();
  } catch (const std::exception& error) {
    if (is_internal_assert(brief(error))) throw;
    return std::nullopt;
  }
}

bool stock_refuses_too(const Sample& sample, c10::function_ref<void(c10::Device)> call) {
  if (sample.subject.spec.is_custom() || !sample.reference.differs_from_subject()) return true;
  try {
    call(sample.reference.device);
    return false;
  } catch (const std::exception&) {
    return true;
  }
}

}  // namespace optest
