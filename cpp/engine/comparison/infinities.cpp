#include "engine/comparison/infinities.h"

#include "engine/comparison/formats.h"
#include "engine/libtorch/copies.h"

namespace optest {

Values with_free_elements_as_expected(const Sample& sample, const Values& arguments, Values actual,
                                      const Values& expected) {
  const auto call = sample.reference_on(map_tensors(arguments, [](const at::Tensor& input) {
    return is_dense_floating(input) ? input.nan_to_num(NAN, 1, -1) : input;
  }));
  const Values tamed = call ? flatten(call->results) : Values();
  if (!call || Comparison{.any_dtype = true}.structure(tamed, expected)) return actual;
  const auto absorbs_infinities = [&] {
    return std::ranges::all_of(tensors_in(expected), [](const at::Tensor& result) {
      return !is_dense_floating(result) || !result.isinf().any().item<bool>();
    });
  };
  // Where the reference takes minus infinity for a mask, as softmax does, so must the op.
  const bool spreads = sample.subject.spec.reference && !sample.subject.spec.broadcasts &&
                       (sample.variation.fill == Fill::nonfinite || !absorbs_infinities());
  for (size_t i = 0; i < actual.size(); ++i) {
    if (!actual[i].isTensor() || !is_dense_floating(actual[i].toTensor())) continue;
    const auto got = actual[i].toTensor().cpu(), wanted = expected[i].toTensor().cpu();
    const auto plain = tamed[i].toTensor().cpu();
    if (!got.is_same_size(wanted)) continue;
    auto is_free = wanted.isnan();
    if (spreads) is_free = wanted.ne(plain);
    is_free = is_free.logical_and(plain.isnan().logical_not());
    if (spreads) is_free = is_free.logical_or(got.isfinite().logical_not());
    actual[i] = wanted.to(got.scalar_type()).where(is_free, got);
  }
  return actual;
}

}  // namespace optest
