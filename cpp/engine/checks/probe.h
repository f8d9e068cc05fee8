// A check is one or more probes. Each puts one question to a sample, and can write it as a script.
#pragma once

#include "engine/scripts/script.h"

namespace optest {

struct Finding {
  Finding(Difference mismatch) : mismatch(std::move(mismatch)) {}
  Finding(Mismatch mismatch) : mismatch(std::move(mismatch)) {}

  // The question turned out to have no meaning for the sample.
  static Finding none() {
    Finding finding(Difference{});
    finding.compared = false;
    return finding;
  }

  // See Note [Preconditions are not faults].
  static Finding refused(std::string message) {
    Finding finding = none();
    finding.refusal = std::move(message);
    return finding;
  }

  // The op has no such formula or kernel, which is counted and shown.
  static Finding lacking(std::string what) {
    Finding finding = none();
    finding.lack = std::move(what);
    return finding;
  }

  Difference mismatch;
  std::optional<std::string> lack;
  bool compared = true;
  std::optional<std::string> refusal;
  std::optional<std::string> note;  // a weakness that nothing shows to be a fault
  std::optional<double> ulps;
};

struct Probe {
  Check check;
  const char* name;
  const char* situation = "";  // starts a failure's message
  // The probe, as "check/name", whose failure on a sample would only be repeated by this one.
  const char* after = nullptr;
  bool on_rejected = false;  // it is for the samples that the reference rejects, not the others
  std::vector<Aim> aims = {Aim::ordinary};  // of the samples that it is for
  // Whose kernel it would judge, or nothing where it does not apply.
  std::function<std::optional<Kernel>(Sample&)> kernel;
  // An exception counts as a failure.
  std::function<Finding(Sample&)> run;
  // The script has been given the sample as `args`.
  std::function<void(Sample&, Script&)> script;
};

using Probes = std::vector<Probe>;

// "check/name", as `after` takes it.
std::string id_of(const Probe& probe);
// See Note [Surviving a crash].
uint64_t step_of(const Probe& probe, uint64_t variation_id);

constexpr const char* kAutogradName = "autograd";
constexpr const char* kEagerProbe = "eager/result";
constexpr const char* kRepeatProbe = "static_runtime/repeat";

#define CHECK_NAMED(name) Probes name##_probes();
#include "engine/checks/checks.def"
#undef CHECK_NAMED

// Parts of those.
Probes device_probes();
Probe batch_probe();
Probe vast_probe();
Probe far_probe();
Probes range_probes();
Probe nan_probe();
Probe registration_probe();
Probes opcheck_probes();
Probes out_argument_probes();
Probes odd_out_probes();
Probes refusal_probes();
Probe behind_out_probe();
Probe out_twice_probe();
// These two are for loaded kernels alone.
Probes loaded_format_probes();
Probes autograd_probes(const Probes& inside);

// In the order in which they run.
const Probes& all_probes();
// In their place, for a sample that stock libtorch must not be given or does not survive.
const Probes& unanswered_probes();

// For a probe that judges the op's dispatcher kernel, where `applies`.
std::optional<Kernel> eager_kernel_if(bool applies, const Sample& sample);
// The same for the kernel of its out= form.
std::optional<Kernel> out_kernel_if(bool applies, const Sample& sample);
// The dispatcher kernel, for a probe that always applies.
std::optional<Kernel> eager_kernel(Sample& sample);

// The call's results, or nothing if it refuses cleanly. An internal assert is thrown on.
std::optional<Values> unless_refused(c10::function_ref<Values()> call);

// Whether stock libtorch refuses a call that the subject just refused. `call` makes it anew.
bool stock_refuses_too(const Sample& sample, c10::function_ref<void(c10::Device)> call);

}  // namespace optest
