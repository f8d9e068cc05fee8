// Faults of a Static Runtime kernel that keeps something from one run to the next.
#pragma once

#include "fault.h"

namespace mutation {

// `reuse` gives the result of a later run from the earlier output and the right result.
inline Fault on_later_runs(
    std::function<Tensor(const Tensor& earlier, const Tensor& right)> reuse) {
  return [=](Call& call) {
    Values results = call.run();
    if (!call.earlier_results.empty() && call.earlier_results[0].isTensor()) {
      results[0] = reuse(call.earlier_results[0].toTensor(), results[0].toTensor());
    }
    return results;
  };
}

// The kernel goes on using an earlier run's argument for as long as `same` holds.
inline Fault stale_argument(std::function<bool(const IValue& kept, const IValue& given)> same) {
  return [=](Call& call) {
    IValue& given = victim(call);
    if (!call.earlier_results.empty() && !call.memory->empty() &&
        same(call.memory->front(), given)) {
      given = call.memory->front();
    }
    *call.memory = {given};
    return call.run();
  };
}

inline Faults state_faults() {
  return {
      {"later_runs",
       on_later_runs([](const Tensor&, const Tensor& y) { return with_last_element_wrong(y); })},
      {"stale_dtype", on_later_runs([](const Tensor& earlier, const Tensor& y) {
         return y.to(earlier.scalar_type());
       })},
      {"no_growth", on_later_runs([](const Tensor& earlier, const Tensor& y) {
         return y.numel() > earlier.numel() ? with_last_element_wrong(y) : y;
       })},
      {"no_shrinking", on_later_runs([](const Tensor& earlier, const Tensor& y) {
         return y.numel() < earlier.numel() ? y.new_zeros(earlier.sizes()) : y;
       })},
      {"stale_rank", on_later_runs([](const Tensor& earlier, const Tensor& y) {
         return y.dim() != earlier.dim() ? y.flatten().unsqueeze(0).unsqueeze(0) : y;
       })},
      {"stale_data", stale_argument([](const IValue& kept, const IValue& given) {
         const Tensor a = tensor_of(kept), b = tensor_of(given);
         return a.sizes() == b.sizes() && a.strides() == b.strides() && a.dtype() == b.dtype();
       })},
      {"stale_scalar", stale_argument([](const IValue&, const IValue&) { return true; })},
      {"stale_strides",
       [](Call& call) {
         const Tensor x = tensor_of(victim(call));
         const bool was_contiguous = !call.earlier_results.empty() && call.memory->at(0).toBool();
         *call.memory = {x.is_contiguous()};
         if (was_contiguous)
           change_tensor(victim(call),
                         [](const Tensor& t) { return as_if_contiguous(t, t.storage_offset()); });
         return call.run();
       }},
      {"output_shared_between_runs",
       [](Call& call) {
         Values results = call.run();
         const Tensor y = results[0].toTensor();
         if (!call.is_graph_output) return results;
         const Tensor kept = call.memory->empty() ? y : call.memory->front().toTensor();
         if (kept.sizes() == y.sizes() && kept.dtype() == y.dtype()) results[0] = kept.copy_(y);
         *call.memory = {results[0]};
         return results;
       }},
      {"constant_arguments",
       [](Call& call) {
         Values results = call.run();
         if (call.has_constants) change_tensor(results[0], with_last_element_wrong);
         return results;
       }},
  };
}

}  // namespace mutation
