#include "engine/testing/test_op.h"

#include <c10/core/InferenceMode.h>

#include "engine/common/hash.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/sweeps/sweep.h"
#include "engine/testing/checker.h"
#include "engine/testing/vacuity.h"

namespace optest {
namespace {

constexpr size_t kMostGraphsKept = 256;
constexpr int kFurtherDraws = 5;

OpResult skipped(std::string reason) {
  OpResult result;
  result.reason = std::move(reason);
  return result;
}

std::string no_device_kernel(const std::string& message) {
  return kNoKernelOn + test_device_name() + ": " + message;
}

// The tensors of a list count together, so that a list of many does not grow without end.
int64_t most_elements(const Values& values) {
  constexpr int64_t kElementsPerListItem = 256;
  int64_t most = 0;
  for (const auto& value : values) {
    const auto tensors = tensors_in(value);
    for (const auto& tensor : tensors) most = std::max(most, tensor.numel());
    most = std::max<int64_t>(most, tensors.size() * kElementsPerListItem);
  }
  return most;
}

bool has_few_random_values(const Sample& sample) {
  const Variation& variation = sample.variation;
  return variation.aim == Aim::ordinary && sample.inputs.seeded &&
         variation.layout == Layout::contiguous &&
         (variation.size == Size::small || variation.size == Size::one ||
          variation.size == Size::scalar);
}

class OpTest {
 public:
  OpTest(const Op& spec, const Settings& settings, Steps& steps, Reach& reach)
      : tested_(spec, settings), reach_(reach), checker_(tested_, steps, reach) {}

  OpResult run() {
    if (const auto* entry = checker_.known().skip_of_op(subject_.kernel_of(subject_.op))) {
      reach_.waive();
      return skipped(std::string("skipped by a known-failures entry: ") + entry->reason);
    }
    const auto& cases = subject_.spec.cases;
    const bool has_drift =
        subject_.settings.against && !cases.empty() && checker_.compare_with_snapshot();
    if (!runs_other_than_drift()) return checker_.finish();
    OpResult result = !cases.empty() && cases[0].traced() ? run_traced() : run_stated();
    // What has become of the stated cases must not hide what has become of the stored ones.
    return has_drift && result.status == Status::skipped ? checker_.finish() : result;
  }

 private:
  bool runs_other_than_drift() const {
    return !subject_.settings.against || std::ranges::any_of(all_probes(), [&](const Probe& probe) {
      return probe.check != Check::drift && subject_.settings.runs(probe.check, subject_.spec);
    });
  }

  OpResult run_traced() {
    int64_t rows_run = 0;
    std::vector<SkippedRows> rows_skipped;
    for (const StatedCase& traced : subject_.spec.cases) {
      std::string why_not = "the op has failed too often to go on";
      if (!traced.traced()) {
        const auto stated = first_accepted(traced, why_not);
        if (stated && !stated->rejection && !check_if_new(*stated)) sweep(*stated);
        continue;
      }
      const auto sample = checker_.has_seen_enough()
                              ? nullptr
                              : checker_.prepare({&traced, c10::kFloat}, nullptr, true, &why_not);
      if (sample && checker_.run_checks(*sample) == Checked::compared) {
        rows_run += traced.rows;
      } else {
        const auto lacking = sample ? checker_.lacking_on_device(*sample) : std::nullopt;
        if (sample) why_not = rejecter() + " the call: " + sample->rejection.value_or("");
        rows_skipped.push_back(
            {*traced.source, lacking ? no_device_kernel(*lacking) : why_not, traced.rows});
      }
      // Preparing a graph costs more than the rest of a call's test, and most calls share theirs.
      if (subject_.graphs.size() > kMostGraphsKept) subject_.graphs.clear();
    }
    OpResult result = checker_.finish();
    if (result.status == Status::skipped && !rows_skipped.empty()) {
      result.reason = rows_skipped.front().reason;
    }
    // A model need not make the call that shows a fault.
    result.stale.clear(), result.stale_reasons.clear();
    result.rows_run = rows_run;
    result.rows_skipped = std::move(rows_skipped);
    return result;
  }

  OpResult run_stated() {
    std::vector<std::unique_ptr<Sample>> samples;
    for (const StatedCase& stated_case : subject_.spec.cases) {
      std::string why_not;
      auto small = first_accepted(stated_case, why_not);
      std::unique_ptr<Sample> large;
      if (small && !small->rejection) {
        Variation variation = small->variation;
        variation.size = Size::large;
        variation.draw = 1;
        large = checker_.prepare(variation, small.get(), !is_guessed(), &why_not);
      }
      if (const auto lacking = small ? checker_.lacking_on_device(*small) : std::nullopt) {
        return skipped(no_device_kernel(*lacking));
      }
      // So that the kernels which it runs are counted for this case.
      if (small && !users_kernels().empty()) small->forget_actual();
      if (!large || large->rejection) {
        const Sample* rejected = large                       ? large.get()
                                 : small && small->rejection ? small.get()
                                                             : nullptr;
        if (rejected) why_not = rejecter() + " the stated values: " + *rejected->rejection;
        return unusable_values(why_not, rejected);
      }
      samples.push_back(std::move(small));
      samples.push_back(std::move(large));
    }
    if (samples.empty()) return skipped("no values written yet");

    std::vector<const Sample*> stated;
    for (const auto& sample : samples) stated.push_back(sample.get());
    if (const auto vacuity = subject_.spec.trivial ? std::nullopt : find_vacuity(stated)) {
      return unusable_values(
          "the stated cases are vacuous: " + *vacuity +
              "; give other values, or say under `trivial` why that is the op's nature",
          stated.front());
    }
    for (const auto& sample : samples) check_if_new(*sample);
    for (const auto& sample : samples) {
      if (!sample->stated) sweep(*sample);
    }
    return checker_.finish();
  }

  std::string rejecter() const {
    return subject_.spec.lacks_reference() ? "the op refuses" : "the reference rejects";
  }

  bool is_guessed() const { return subject_.spec.guessed && !subject_.spec.is_custom(); }

  // An op that a newer torch adds must not turn the suite red for want of values.
  OpResult unusable_values(const std::string& message, const Sample* sample) {
    if (is_guessed()) return skipped("no values written yet: " + message);
    checker_.fail_values(message, sample);
    return checker_.finish();
  }

  // The small stated sample at the first dtype that the reference accepts, and a custom op too. Or
  // else at the first that the reference accepts, or else at the first.
  std::unique_ptr<Sample> first_accepted(const StatedCase& stated_case, std::string& why_not) {
    const auto dtypes = subject_.spec.stated_dtypes();
    const bool asks_the_op =
        subject_.spec.is_custom() && subject_.spec.reference && dtypes.size() > 1;
    std::unique_ptr<Sample> best;
    for (const std::string& dtype : dtypes) {
      std::string cause;
      auto sample =
          checker_.prepare({&stated_case, dtype_named(dtype)}, nullptr, !is_guessed(), &cause);
      const bool accepted = sample && !sample->rejection;
      if (accepted && !(asks_the_op && checker_.is_refused(*sample))) return sample;
      if (accepted ? best && !best->rejection : dtype != dtypes.front()) continue;
      best = std::move(sample);
      why_not = cause;
    }
    return best;
  }

  // A sweep that changes nothing about the inputs, such as transposing a vector, is no new case.
  // Returns whether the op refused these inputs.
  bool check_if_new(Sample& sample) {
    const Variation& variation = sample.variation;
    uint64_t outline =
        stable_hash(variation.stated_case->text, outline_of(sample.inputs.arguments));
    outline = stable_hash(name_of(variation.fill), outline);
    if (variation.aim != Aim::ordinary) {
      Variation same = variation;
      same.draw = 0, same.size = Size::small, same.lengths.clear(), same.picks.clear();
      outline += same.id();
    }
    if (variation.twist == Twist::twice) outline += variation.twisted;
    // A choice, or the large stated case, may change only what the tensors hold.
    const bool other_values = sample.inputs.seeded && variation.draw == 1;
    for (const auto& [choice, pick] : variation.picks) {
      if (sample.inputs.seeded)
        outline = stable_hash(choice.binding, outline + choice.position + pick);
    }
    const auto [seen, is_new] = refused_.emplace(outline, false);
    if (is_new || other_values) seen->second = checker_.run_checks(sample) == Checked::refused;
    return seen->second;
  }

  void sweep(Sample& stated) {
    const auto accepted = [&](const Variation& variation, bool checks) -> std::unique_ptr<Sample> {
      if (checker_.has_seen_enough(variation.aim) || checker_.would_repeat(variation))
        return nullptr;
      auto sample = checker_.prepare(variation, &stated, /*report_crash=*/true);
      if (!sample) return nullptr;
      // The op's own rejection is weighed even where a sweep only measures.
      if ((checks || (sample->rejection && subject_.spec.lacks_reference())) &&
          check_if_new(*sample))
        return nullptr;
      return sample->rejection ? nullptr : std::move(sample);
    };
    const auto measure = [&](const Variation& variation) -> std::optional<Extent> {
      const auto sample = accepted(variation, false);
      if (!sample) return std::nullopt;
      const int64_t of_inputs = most_elements(sample->inputs.arguments);
      int64_t floating = 0;
      for (const auto& result : tensors_in(sample->expected())) {
        if (result.is_floating_point()) floating = std::max(floating, result.numel());
      }
      return Extent{of_inputs, std::max(of_inputs, most_elements(sample->expected())), floating};
    };
    std::vector<Variation> smallest;
    const auto visit = [&](const Variation& variation) {
      const auto sample = accepted(variation, true);
      if (sample && has_few_random_values(*sample)) smallest.push_back(variation);
      return sample != nullptr;
    };
    Sweep(subject_.spec, subject_.settings, subject_.op, stated.variation, stated.inputs, visit,
          measure)
        .run();
    if (!checker_.has_seen_enough()) checker_.fail_unstated_limits(stated);
    if (checker_.has_faults() && subject_.settings.wants_every_fault) draw_again(smallest, stated);
  }

  // An op that fails may have another fault that few values show. Whoever excuses the first should
  // learn of that now, and not on the next seed.
  void draw_again(const std::vector<Variation>& variations, Sample& stated) {
    for (Variation variation : variations) {
      for (int draw = 0; draw < kFurtherDraws && !checker_.has_seen_enough(); ++draw) {
        variation.draw = variation.id();
        const auto sample = checker_.prepare(variation, &stated, /*report_crash=*/false);
        if (sample && !sample->rejection) checker_.run_checks(*sample);
      }
    }
  }

  OpUnderTest tested_;
  Subject& subject_ = tested_.subject;
  Reach& reach_;
  Checker checker_;
  std::map<uint64_t, bool> refused_;  // by the outline of each input that was checked
};

OpResult test_unless_skipped(const Op& op, const Settings& settings, Steps& steps, Reach& reach) {
  const bool needs_other = op.needs && op.needs != test_device_name();
  if (!op.skip && !needs_other) return OpTest(op, settings, steps, reach).run();
  // Every device needs ops such as _copy_from, for which the CPU has no answer to compare with.
  if (op.skipped_by_user || needs_other || !test_device().is_cpu()) reach.waive();
  return skipped(op.skip ? *op.skip : "needs " + *op.needs);
}

}  // namespace

OpResult test_op(const Op& op, const Settings& settings, Steps& steps) try {
  const c10::InferenceMode as_in_static_runtime;
  Reach reach(op);
  OpResult result = test_unless_skipped(op, settings, steps, reach);
  reach.conclude(result, steps);
  return result;
} catch (const SetupError&) {
  throw;
} catch (const std::exception& error) {
  const std::string message = "the test could not run: " + brief(error);
  OpResult result;
  result.fail(
      {Check::test_values, message, "raise RuntimeError(" + python_string(message) + ")\n", {}});
  return result;
}

}  // namespace optest
