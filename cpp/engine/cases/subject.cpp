#include "engine/cases/subject.h"

#include "engine/common/hash.h"
#include "engine/language/python.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/loaded.h"

namespace optest {

Subject::Subject(const Op& spec, const Settings& settings)
    : spec(spec),
      settings(settings),
      op(Operator::get(spec.name)),
      out(spec.out ? &Operator::get(*spec.out) : nullptr),
      in_place_sibling(spec.in_place ? &Operator::get(*spec.in_place) : nullptr),
      seed(stable_hash(spec.name, settings.seed)),
      fixed_seed(stable_hash(spec.name)) {
  for (const auto& argument : op.arguments()) on_cpu.push_back(spec.on_cpu.has(argument.name()));
}

Kernel Subject::kernel_of(const Operator& form) const {
  const auto device = test_device().type();
  // A back end serves all three forms of a structured op with its out= kernel.
  const bool loaded =
      spec.is_custom() || has_loaded_kernel(form, device, sample_is_dense) ||
      (device != c10::kCPU && out && has_loaded_kernel(*out, device, sample_is_dense));
  return loaded ? Kernel::loaded : Kernel::stock;
}

Values Subject::call(const Operator& form, const Values& arguments) const {
  return run([&] { return form.call(arguments); });
}

Values Subject::run(c10::function_ref<Values()> call) const {
  seed_generators(seed);
  Values results;
  try {
    const UseLoadedKernels loaded;
    results = call();
  } catch (const std::exception& error) {
    last_error = brief(error);
    throw;
  }
  synchronize();
  return results;
}

Values Subject::arguments_for(const Operator& sibling, const Values& arguments) const {
  Values taken;
  for (const auto position : sibling.positions_in(op)) {
    const auto& argument = sibling.arguments()[taken.size()];
    if (!position) {
      taken.emplace_back();
    } else if (*position < arguments.size()) {
      taken.push_back(coerce(arguments[*position], argument));
    } else {
      taken.push_back(coerce(argument.default_value().value(), argument));
    }
  }
  return taken;
}

std::string Subject::python_results(const Operator& form) const {
  std::vector<std::string> arguments;
  size_t outs = 0;
  for (const auto position : form.positions_in(op)) {
    arguments.push_back(!position                           ? c10::str("out[", outs++, "]")
                        : *position < op.arguments().size() ? c10::str("a[", *position, "]")
                                                            : "");
  }
  const std::string returns = python_returns(form, python_call(form, arguments));
  if (form.written().empty()) return returns;
  std::vector<std::string> written;
  for (const size_t position : form.written()) written.push_back(arguments[position]);
  return c10::str(returns, "[:", form.new_returns(), "] + [", c10::Join(", ", written), "]");
}

}  // namespace optest
