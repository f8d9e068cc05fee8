// An op gives for sparse inputs what it gives for dense ones, and no malformed sparse result.
#include <deque>

#include "engine/checks/converted.h"
#include "engine/libtorch/dispatch_keys.h"

namespace optest {
namespace {

// Most composite ops refuse a sparse tensor whatever its dtype or size, and refusing is slow.
constexpr int kRefusalsToGiveUp = 3;
constexpr int kRefusalsToGiveUpOnChoices = 8;

class FormatProbe {
 public:
  FormatProbe(const Format& format, bool in_place)
      : format_(format),
        in_place_(in_place),
        name_(format.name + std::string(in_place ? "_in_place" : "")),
        situation_(c10::str(in_place ? "in place " : "", "with the format ", format.name, ", ")),
        simpler_(in_place                                           ? format.name
                 : format.functionality == c10::DispatchKey::Sparse ? "sparse"
                                                                    : "sparse_csr"),
        after_(name_ == simpler_ ? kEagerProbe : "sparse/" + simpler_) {}

  Probe probe() const {
    return {.check = Check::sparse,
            .name = name_.c_str(),
            .situation = situation_.c_str(),
            .after = after_.c_str(),
            .kernel = [this](Sample& sample) -> std::optional<Kernel> {
              if (!applies(sample)) return std::nullopt;
              return users_kernel_for(*form_of(sample), format_) ? Kernel::loaded : Kernel::stock;
            },
            .run = [this](Sample& sample) { return check(sample); },
            .script =
                [this](Sample& sample, Script& script) {
                  write_converted(sample, script, *form_of(sample), format_);
                }};
  }

 private:
  const Operator* form_of(const Sample& sample) const {
    return in_place_ ? sample.subject.in_place_sibling : &sample.subject.op;
  }

  static int& refusals(Sample& sample, const std::string& name) {
    return (sample.stated ? *sample.stated : sample).sparse_refusals[name];
  }

  bool applies(Sample& sample) const {
    const Variation& variation = sample.variation;
    const Operator* form = form_of(sample);
    if (!form || sample.subject.spec.is_custom() || variation.size == Size::huge ||
        !form->handle().hasComputedKernelForDispatchKey(
            key_on(test_device().type(), format_.functionality)))
      return false;
    // In place the result has the dtype and shape of `self`.
    if (in_place_ && (!variation.mixed.empty() || variation.twist != Twist::none)) return false;
    // The other formats share their arithmetic with the two simplest.
    if (name_ != simpler_ && sample.stated && variation.dtype != sample.stated->variation.dtype)
      return false;
    const int most = variation.picks.empty() ? kRefusalsToGiveUp : kRefusalsToGiveUpOnChoices;
    return std::max(refusals(sample, name_), refusals(sample, simpler_)) < most &&
           can_be_converted(sample);
  }

  Finding check(Sample& sample) const {
    const Finding finding = check_converted(sample, *form_of(sample), format_);
    if (finding.compared) {
      refusals(sample, name_) = INT_MIN;
    } else if (sample.subject.last_error) {
      ++refusals(sample, name_);
    }
    return finding;
  }

  const Format& format_;
  const bool in_place_;
  const std::string name_, situation_;
  const std::string simpler_;  // the probe that an op passes first if it takes this one's format
  const std::string after_;
};

// The rules also ask for contiguous indices, which a constructor leaves to its caller.
bool has_sparse_result(const Sample& sample) {
  return !sample.inputs.is_strided() &&
         std::ranges::any_of(tensors_in(sample.expected()), [](const at::Tensor& result) {
           return result.layout() != at::kStrided && !result.is_mkldnn();
         });
}

Probe well_formed_probe() {
  return {
      .check = Check::sparse,
      .name = "well_formed",

      .after = kEagerProbe,
      .kernel = [](Sample& sample) { return eager_kernel_if(has_sparse_result(sample), sample); },
      .run = [](Sample& sample) { return Finding(malformation(sample.results())); },
      .script =
          [](Sample&, Script& script) {
            script.add("each(assert_well_formed, run(" + script.placed() + "))");
          }};
}

}  // namespace

Probes sparse_probes() {
  static std::deque<FormatProbe> kept;
  Probes probes = {well_formed_probe()};
  for (const Format& format : sparse_formats())
    probes.push_back(kept.emplace_back(format, false).probe());
  for (const char* name : {"sparse", "uncoalesced", "sparse_csr"})
    probes.push_back(kept.emplace_back(sparse_format(name), true).probe());
  return probes;
}

}  // namespace optest
