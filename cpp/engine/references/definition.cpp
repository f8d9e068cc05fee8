#include "engine/references/definition.h"

#include "engine/comparison/formats.h"
#include "engine/libtorch/twins.h"

namespace optest {
namespace {

constexpr const char* kQuestion = "definition";

// An op may round a fraction either way, and make anything of a number that its dtype cannot hold.
at::Tensor is_as_good_as(const at::Tensor& integers, const at::Tensor& numbers) {
  const double limit = std::exp2(std::min<int>(8 * integers.element_size() - 1, 53));
  const double least = c10::isSignedType(integers.scalar_type()) ? -limit : 0;
  return numbers.sub(integers).abs().lt(1).logical_or(
      numbers.lt(least).logical_or(numbers.ge(limit)));
}

}  // namespace

bool has_definition(const Op& spec, const Operator& op) {
  return !spec.is_custom() && twin_of(op, kQuestion);
}

std::optional<std::string> objection_to(const Values& arguments, const Subject& subject) try {
  Defined(subject, arguments).strictness();
  return std::nullopt;
} catch (const std::exception& error) {
  constexpr std::string_view kSign = "a meaning: ";
  const auto lack = lack_in(error);
  return lack && lack->starts_with(kSign) ? std::optional(lack->substr(kSign.size()))
                                          : std::nullopt;
}

Defined::Defined(const Subject& subject, const Values& arguments) {
  const Values answer = twin_of(subject.op, kQuestion)->call(arguments);
  results_ = answer.at(0).toListRef().vec();
  free_ = answer.at(1).toListRef().vec();
  strictness_ = static_cast<Strictness>(answer.at(2).toInt());
}

Values Defined::results_beside(const Values& actual) const {
  Values results = actual;
  results.resize(std::max(actual.size(), results_.size()));
  for (size_t i = 0; i < results_.size(); ++i) {
    if (results_[i].isNone()) continue;
    at::Tensor defined = results_[i].toTensor();
    const at::Tensor own = holds_numbers(results[i]) ? values_of(results[i]) : at::Tensor();
    if (own.defined() && own.is_same_size(defined)) {
      const bool is_rounded = defined.is_floating_point() &&
                              c10::isIntegralType(own.scalar_type(), false) &&
                              !defined.isnan().any().item<bool>();
      if (is_rounded) defined = own.where(is_as_good_as(own, defined), defined.to(c10::kLong));
      if (!free_[i].isNone()) defined = own.where(free_[i].toTensor(), defined);
    }
    results[i] = defined;
  }
  return results;
}

}  // namespace optest
