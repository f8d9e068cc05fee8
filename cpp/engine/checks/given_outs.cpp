#include "engine/checks/given_outs.h"

namespace optest {

bool takes_its_results_as_outs(const Sample& sample) {
  const Subject& subject = sample.subject;
  const auto is_plain = [](const IValue& result) {
    return result.isTensor() && is_dense(result.toTensor()) &&
           !c10::isBitsType(result.toTensor().scalar_type());
  };
  return subject.out && subject.op.written().empty() && !sample.variation.stated_case->traced() &&
         std::ranges::count(subject.out->positions_in(subject.op), std::optional<size_t>()) ==
             std::ssize(sample.expected()) &&
         std::ranges::all_of(sample.expected(), is_plain);
}

Values call_into(const Sample& sample, const Values& outs) {
  const Operator& form = *sample.subject.out;
  Values arguments = sample.subject.arguments_for(form, sample.placed());
  for (size_t i = 0; i < outs.size(); ++i) arguments[form.written()[i]] = outs[i];
  return sample.subject.call(form, arguments);
}

}  // namespace optest
