// Faults in what a kernel does with its other arguments, its `out`, and its inputs' memory.
#pragma once

#include <unistd.h>

#include <csignal>

#include "fault.h"

namespace mutation {

inline Faults argument_faults() {
  return {
      {"argument_ignored",
       [](Call& call) {
         const auto& argument =
             call.schema.arguments()[*call.schema.argumentIndexWithName(call.parameter)];
         call.named() =
             argument.default_value().value_or(call.named().isBool() ? IValue(false) : IValue());
         return call.run();
       }},
      {"negative_dim",
       [](Call& call) {
         IValue& dim = call.named();
         if (dim.isInt() && dim.toInt() < 0) dim = 0;
         if (dim.isIntList() && dim.toIntVector().size() == 1 && dim.toIntVector()[0] < 0) {
           dim = std::vector<int64_t>{0};
         }
         return call.run();
       }},
      {"first_dim_only",
       [](Call& call) {
         IValue& dims = call.named();
         if (dims.isIntList() && dims.toIntVector().size() > 1)
           dims = std::vector{dims.toIntVector()[0]};
         return call.run();
       }},
      {"same_tensor_twice",
       [](Call& call) {
         Values results = call.run();
         if (call.arguments[0].is(call.arguments[1]))
           change_tensor(results[0], with_last_element_wrong);
         return results;
       }},
      {"shapes_unchecked",
       [](Call& call) {
         try {
           return call.run();
         } catch (const c10::Error&) {
           call.arguments[1] = call.arguments[0];
           return call.run();
         }
       }},
  };
}

inline Faults memory_faults() {
  return {
      {"input_as_scratch",
       [](Call& call) {
         Values results = call.run();
         const Tensor input = tensor_of(victim(call));
         if (input.numel() > 0) as_if_contiguous(input, input.storage_offset()).view(-1)[0].zero_();
         return results;
       }},
      {"input_returned",
       [](Call& call) {
         Values results = call.run();
         const Tensor input = call.arguments[0].toTensor(), result = results[0].toTensor();
         return input.dtype() == result.dtype() && input.equal(result) ? Values{input} : results;
       }},
      {"view_copied", miswrite(always, [](const Tensor& y) { return y.clone(); })},
      {"element_unwritten", miswrite(always,
                                     [](const Tensor& y) {
                                       const Tensor fresh = y.new_empty(y.sizes());
                                       if (y.numel() > 0)
                                         fresh.view(-1).slice(0, 0, -1).copy_(
                                             y.flatten().slice(0, 0, -1));
                                       return fresh;
                                     })},
      {"crash", misread([](const Tensor& x) { return !x.is_contiguous(); },
                        [](const Tensor& x) { return std::raise(SIGSEGV), x; })},
      {"hang", misread(has_dtype(c10::kDouble), [](const Tensor& x) { return pause(), x; })},
  };
}

// `write` stores the right result in the tensor that the op writes: `out`, or `self` if in place.
inline Fault misstore(std::function<void(const Tensor& target, const Tensor& result)> write) {
  return [=](Call& call) {
    const auto& formals = call.schema.arguments();
    const size_t position =
        std::ranges::find_if(formals, &c10::Argument::alias_info) - formals.begin();
    const Tensor target = call.arguments[position].toTensor();
    call.arguments[position] = target.clone(at::MemoryFormat::Contiguous);
    Values results = call.run();
    write(target, results[0].toTensor());
    results[0] = target;
    return results;
  };
}

inline Faults store_faults() {
  const auto resized = [](const Tensor& target, const Tensor& result) {
    return target.sizes() == result.sizes() ? target : target.resize_(result.sizes());
  };
  return {
      {"target_strides", misstore([=](const Tensor& target, const Tensor& result) {
         as_if_contiguous(resized(target, result), target.storage_offset()).copy_(result);
       })},
      {"target_gaps_cleared", misstore([=](const Tensor& target, const Tensor& result) {
         as_if_contiguous(resized(target, result), target.storage_offset()).zero_();
         target.copy_(result);
       })},
      {"target_rebound",
       misstore([](const Tensor& target, const Tensor& result) { target.set_(result); })},
      {"target_unwritten_if_strided", misstore([=](const Tensor& target, const Tensor& result) {
         if (resized(target, result).is_contiguous()) target.copy_(result);
       })},
      {"out_accumulated", misstore([](const Tensor& target, const Tensor& result) {
         if (target.sizes() != result.sizes()) target.resize_(result.sizes()).zero_();
         target.add_(result);
       })},
      {"out_not_resized", misstore([](const Tensor& target, const Tensor& result) {
         if (target.sizes() == result.sizes()) target.copy_(result);
       })},
  };
}

inline Faults meta_faults() {
  return {
      {"meta_shape", miswrite([](const Tensor& x) { return x.dim() > 1; },
                              [](const Tensor& y) { return y.unsqueeze(0); })},
      {"meta_dtype",
       miswrite(has_dtype(c10::kBFloat16), [](const Tensor& y) { return y.to(c10::kFloat); })},
  };
}

}  // namespace mutation
