// Faults that show for some values, dtypes, layouts or sizes of an input.
#pragma once

#include <cmath>

#include "fault.h"

namespace mutation {

inline Faults value_faults() {
  const Test real = &Tensor::is_floating_point;
  return {
      {"one_element", miswrite(always, with_last_element_wrong)},
      {"off_by_a_thousandth", miswrite(real, [](const Tensor& y) { return y.mul(1.001); })},
      {"negatives", misread(real, [](const Tensor& x) { return x.abs(); })},
      {"zeros", misread(real, [](const Tensor& x) { return x.masked_fill(x.eq(0), 0.25); })},
      {"nan", misread(real, [](const Tensor& x) { return x.masked_fill(x.isnan(), 0); })},
      {"infinity", misread(real, [](const Tensor& x) { return x.masked_fill(x.isinf(), 1); })},
      {"large_values", misread(real,
                               [](const Tensor& x) {
                                 return x.masked_fill(x.abs().gt(20).logical_and(x.isfinite()), 1);
                               })},
      {"small_values",
       misread(real, [](const Tensor& x) { return x.masked_fill(x.abs().lt(1e-5), 0); })},
  };
}

inline Faults dtype_faults() {
  const auto through = [](c10::ScalarType dtype) -> Change {
    return [=](const Tensor& x) { return x.to(dtype).to(x.scalar_type()); };
  };
  Faults faults = {{"double_as_float", misread(has_dtype(c10::kDouble), through(c10::kFloat))},
                   {"float_as_half", misread(has_dtype(c10::kFloat), through(c10::kHalf))},
                   {"long_as_int", misread(has_dtype(c10::kLong), through(c10::kInt))},
                   {"long_as_double", misread(has_dtype(c10::kLong), through(c10::kDouble))},
                   {"imaginary_part_dropped", misread(&Tensor::is_complex, through(c10::kDouble))},
                   {"always_float", miswrite(has_dtype(c10::kDouble),
                                             [](const Tensor& y) { return y.to(c10::kFloat); })},
                   {"no_promotion", [](Call& call) {
                      const Tensor first = call.arguments[0].toTensor();
                      call.arguments[1] = call.arguments[1].toTensor().to(first.scalar_type());
                      return call.run();
                    }}};
  const std::pair<std::string, c10::ScalarType> kDtypes[] = {
      {"half", c10::kHalf},  {"bfloat16", c10::kBFloat16}, {"int8", c10::kChar},
      {"uint8", c10::kByte}, {"int16", c10::kShort},       {"bool", c10::kBool}};
  for (const auto& [name, dtype] : kDtypes) {
    faults["only_" + name] = miswrite(has_dtype(dtype), with_last_element_wrong);
  }
  return faults;
}

inline Faults layout_faults() {
  const Change ignore_strides = [](const Tensor& x) {
    return as_if_contiguous(x, x.storage_offset());
  };
  const auto strided = [=](Test also) {
    return misread([=](const Tensor& x) { return !x.is_contiguous() && also(x); }, ignore_strides);
  };
  const auto without_bits = [](const Tensor& x) {
    const Tensor plain = x.alias();
    plain._set_conj(false);
    plain._set_neg(false);
    return plain;
  };
  return {
      {"strides", strided(always)},
      {"dense_strides", strided(&Tensor::is_non_overlapping_and_dense)},
      {"gaps", strided([](const Tensor& x) {
         return x.stride(-1) > 1 && !x.is_non_overlapping_and_dense();
       })},
      {"expanded", strided([](const Tensor& x) { return std::ranges::count(x.strides(), 0) > 0; })},
      {"channels_last",
       strided([](const Tensor& x) { return x.is_contiguous(at::MemoryFormat::ChannelsLast); })},
      {"strided_integers",
       strided([](const Tensor& x) { return c10::isIntegralType(x.scalar_type(), false); })},
      {"offset",
       misread([](const Tensor& x) { return x.is_contiguous() && x.storage_offset() > 0; },
               [](const Tensor& x) { return as_if_contiguous(x, 0); })},
      {"conjugate_bit", misread(&Tensor::is_conj, without_bits)},
      {"negative_bit", misread(&Tensor::is_neg, without_bits)},
  };
}

inline Faults size_faults() {
  const auto wrong_if = [](Test when) { return miswrite(when, with_last_element_wrong); };
  const Change raise = [](const Tensor&) -> Tensor { TORCH_CHECK(false, "unsupported size"); };
  return {
      {"vector_tail",
       wrong_if([](const Tensor& x) { return x.numel() > 32 && x.numel() % 16 != 0; })},
      {"past_the_grain", wrong_if([](const Tensor& x) { return x.numel() > 32768; })},
      {"single_element", wrong_if([](const Tensor& x) { return x.numel() == 1; })},
      {"size_one_dimension", wrong_if([](const Tensor& x) {
         return x.numel() > 1 && std::ranges::count(x.sizes(), 1) > 0;
       })},
      {"high_rank", wrong_if([](const Tensor& x) { return x.dim() >= 4; })},
      {"empty", misread([](const Tensor& x) { return x.numel() == 0; }, raise)},
      {"zero_dim", miswrite([](const Tensor& x) { return x.dim() == 0; },
                            [](const Tensor& y) { return y.unsqueeze(0); })},
      {"broadcasting",
       [](Call& call) {
         const auto &a = call.arguments[0].toTensor(), &b = call.arguments[1].toTensor();
         Values results = call.run();
         if (b.dim() > 0 && a.sizes() != b.sizes())
           change_tensor(results[0], with_last_element_wrong);
         return results;
       }},
  };
}

}  // namespace mutation
