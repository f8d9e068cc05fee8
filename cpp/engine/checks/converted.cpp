#include "engine/checks/converted.h"

#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/dispatch_keys.h"
#include "engine/libtorch/errors.h"

namespace optest {
namespace {

using Positions = std::vector<int64_t>;

// Which arguments an op takes in the format is not known, so all are converted, and each alone.
std::vector<Positions> ways_to_convert(const Sample& sample) {
  std::vector<Positions> ways(1);
  for (int64_t i = 0; i < std::ssize(sample.inputs.arguments); ++i) {
    const auto tensors = tensors_in(sample.inputs.arguments[i]);
    if (tensors.empty() || tensors[0].dim() == 0) continue;
    // Zeros would spoil indices.
    if (!is_inexact(tensors[0].scalar_type()) &&
        !sample.inputs.free.has(sample.subject.op.arguments()[i].name()))
      continue;
    ways.front().push_back(i);
    ways.push_back({i});
  }
  if (ways.size() <= 2) ways.pop_back();
  return ways;
}

Values mapped_at(Values arguments, const Positions& positions, TensorMap map) {
  for (const int64_t i : positions) arguments[i] = map_tensors(arguments[i], map);
  return arguments;
}

// Many ops answer a format that they lack with an internal assert, so that too is a refusal.
std::optional<Values> unless_raised(c10::function_ref<Values()> call) try {
  return call();
} catch (const std::exception&) {
  return std::nullopt;
}

// What is not stored stays zero by design, even if it is divided by zero.
bool are_all_finite(const Values& values) {
  return std::ranges::all_of(tensors_in(values),
                             [](const at::Tensor& x) { return x.isfinite().all().item<bool>(); });
}

Values densified(const Values& values) { return map_tensors(values, plain_values); }

class ConvertedCall {
 public:
  ConvertedCall(Sample& sample, const Operator& form, const Format& format,
                const Positions& positions)
      : sample_(sample),
        form_(form),
        format_(format),
        positions_(positions),
        dense_(mapped_at(sample.inputs.arguments, positions,
                         [&](const at::Tensor& x) { return with_holes(x, format); })) {}

  Finding check() const {
    const auto arguments = unless_raised([&] { return converted(); });
    if (!arguments) return Finding::none();
    const auto results = unless_raised([&] { return subject_.call(form_, *arguments); });
    if (!results) {
      if (!of_replaced_kernel()) return Finding::none();
      return Mismatch{Symptom::raises, "raises: " + subject_.last_error.value()};
    }
    if (const Difference malformed = malformation(*results)) {
      const auto of_stock = of_replaced_kernel();
      return of_stock && malformation(*of_stock) ? Finding::none() : malformed;
    }
    const auto got = unless_raised([&] { return densified(*results); });
    const auto expected =
        unless_raised([&] { return densified(sample_.reference_on(dense_).value().results); });
    if (!got || !expected) return Finding::none();
    const Difference mismatch = sample_.compare(*got, {dense_, *expected}, Path::other);
    if (!mismatch) return first_changed(*arguments);
    if (!are_all_finite(dense_) || !are_all_finite(*expected)) return Finding::none();
    // Some ops, such as softmax, do not take what is not stored for zeros.
    const auto of_stock = of_replaced_kernel();
    return of_stock && !sample_.compare(*got, {dense_, densified(*of_stock)}, Path::other)
               ? Difference()
               : mismatch;
  }

 private:
  Values converted() const {
    return subject_.arguments_for(form_, mapped_at(place(dense_, test_device(), subject_.on_cpu),
                                                   positions_, format_.from_dense));
  }

  Difference first_changed(const Values& used) const {
    if (!form_.written().empty()) return std::nullopt;
    const Values before = converted();
    for (const int64_t i : positions_) {
      if (!std::ranges::equal(tensors_in(used[i]), tensors_in(before[i]), same_bytes, plain_values,
                              plain_values))
        return Mismatch{Symptom::overwrites,
                        "the input '" + form_.arguments()[i].name() + "' was changed"};
    }
    return std::nullopt;
  }

  std::optional<Values> of_replaced_kernel() const {
    const UsersKernel* loaded = users_kernel_for(form_, format_);
    if (!loaded || !loaded->replaces_stock) return std::nullopt;
    return unless_raised([&] { return form_.call(converted()); });
  }

  Sample& sample_;
  const Subject& subject_ = sample_.subject;
  const Operator& form_;
  const Format& format_;
  const Positions positions_;
  const Values dense_;
};

bool shows_the_fault(const ConvertedCall& call) try {
  return call.check().mismatch.has_value();
} catch (const std::exception&) {
  return true;
}

}  // namespace

Difference malformation(const Values& results) try {
  std::ranges::for_each(tensors_in(results), require_well_formed);
  return std::nullopt;
} catch (const c10::Error& error) {
  return Mismatch{Symptom::raises,
                  "the result is malformed, and checking it raises: " + brief(error)};
}

bool can_be_converted(const Sample& sample) {
  return sample.subject.op.written().empty() && !sample.subject.spec.random &&
         sample.variation.fill == Fill::plain && !sample.inputs.is_strided() &&
         std::ranges::all_of(tensors_in(sample.inputs.arguments), is_dense);
}

const UsersKernel* users_kernel_for(const Operator& form, const Format& format) {
  if (c10::isPerBackendFunctionalityKey(format.functionality))
    return users_kernel_at(form, key_on(test_device().type(), format.functionality));
  return test_device().is_cpu() ? users_kernel_at(form, format.functionality) : nullptr;
}

Finding check_converted(Sample& sample, const Operator& form, const Format& format) {
  Finding finding = Finding::none();
  for (const Positions& positions : ways_to_convert(sample)) {
    Finding one = ConvertedCall(sample, form, format, positions).check();
    if (one.compared) finding = one;
    if (!one.mismatch) continue;
    std::vector<std::string> names;
    for (const int64_t i : positions)
      names.push_back("`" + sample.subject.op.arguments()[i].name() + "`");
    one.mismatch->message = c10::Join(" and ", names) + ", " + one.mismatch->message;
    return one;
  }
  return finding;
}

void write_converted(Sample& sample, Script& script, const Operator& form, const Format& format) {
  const Symptom symptom = script.symptom();
  const bool is_fatal = symptom == Symptom::crash || symptom == Symptom::hang;
  script.add("def call(a):\n    return " + script.results_of(form) + "\n");
  for (const Positions& positions : ways_to_convert(sample)) {
    const bool may_be_it = is_fatal || symptom == Symptom::overwrites;
    if (!may_be_it && !shows_the_fault({sample, form, format, positions})) continue;
    const std::string which = c10::str(c10::IntArrayRef(positions));
    const std::string name = "holes_" + c10::Join("_", positions);
    script.before_loading(c10::str(name, " = lambda: changed_at(", which,
                                   ", lambda x: with_holes(x, ", format.empty_share, "), args())"));
    const std::string making = c10::str("a = changed_at(", which, ", lambda x: ", format.in_python,
                                        ", ", script.placed(name), ")");
    if (may_be_it) {
      script.add("try:\n    " + making + "\n    each(torch.Tensor.to_dense, call(a))");
      script.add("except RuntimeError:\n    pass");
      if (!is_fatal && form.written().empty())
        script.add("else:\n    check(flat(each(torch.Tensor.to_dense, a)), flat(" + name + "()))");
      continue;
    }
    script.add(making + "\nresults = call(a)\neach(assert_well_formed, results)");
    if (symptom == Symptom::raises) script.add("each(torch.Tensor.to_dense, results)");
    if (symptom == Symptom::raises) continue;
    script.before_loading(name + "_expected = each(torch.Tensor.to_dense, reference(" + name +
                          "()))");
    script.expect("each(torch.Tensor.to_dense, results)", "args", name + "_expected");
  }
}

}  // namespace optest
