#include "engine/cases/sample.h"

#include "engine/comparison/infinities.h"
#include "engine/comparison/rounding.h"
#include "engine/comparison/ties.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/guarded_allocator.h"
#include "engine/references/validity.h"

namespace optest {
namespace {

bool is_unchanged(const at::Tensor& used, const at::Tensor& original) {
  if (!is_dense(original)) return same_bytes(plain_values(used), plain_values(original));
  if (used.sizes() != original.sizes() || used.strides() != original.strides()) return false;
  const auto local = used.is_cpu() ? used : copy_to(used, c10::kCPU);
  const size_t bytes = original.storage().nbytes();
  return bytes == 0 || (local.storage().nbytes() >= bytes &&
                        std::memcmp(local.storage().data(), original.storage().data(), bytes) == 0);
}

Values on_the_cpu(const Values& values) {
  return map_tensors(values, [](const at::Tensor& tensor) { return tensor.cpu(); });
}

}  // namespace

Sample::Sample(OpUnderTest& tested, Variation variation)
    : tested(tested),
      variation(std::move(variation)),
      inputs(make_inputs(subject.op, this->variation, subject.seed_for(this->variation.aim))) {}

Sample::Sample(OpUnderTest& tested, const StoredCase& stored)
    : tested(tested),
      variation(stored.variation),
      inputs(stored.inputs),
      stored(&stored),
      answer{inputs.arguments, stored.results} {}

Call Sample::call_reference(const Values& arguments) const {
  // Stray reads of a strided input are for the layout check to find and name.
  const bool is_plain = &arguments != &inputs.arguments || !inputs.is_strided();
  const ZeroedMemory unlike_the_subjects(reference.is_subject() && is_plain);
  // Copies would be half the cost of a long sum, whose inputs serve nothing else.
  const bool lends =
      variation.aim == Aim::long_sums && reference.device.is_cpu() && subject.op.written().empty();
  Call call{lends ? arguments : place(arguments, reference.device, subject.on_cpu), {}};
  seed_generators(subject.seed);
  call.results = reference.call(call.arguments);
  if (!reference.device.is_cpu()) synchronize();
  return call;
}

void Sample::ask_reference() {
  try {
    require_valid(subject, reference, inputs.arguments);
    answer = call_reference(inputs.arguments);
  } catch (const std::exception& error) {
    rejection = brief(error);
    unimplemented = dynamic_cast<const c10::NotImplementedError*>(&error) != nullptr;
  }
}

std::optional<Call> Sample::reference_on(const Values& arguments) const {
  try {
    return Call{arguments, call_reference(arguments).results};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

Values Sample::placed() const { return place(inputs.arguments, test_device(), subject.on_cpu); }

const Call& Sample::actual() {
  if (!actual_) {
    Values arguments = placed();
    actual_ = {arguments, subject.call(subject.op, arguments)};
  }
  return *actual_;
}

Sample& Sample::twin() {
  if (!twin_ && inputs.seeded && variation.size != Size::huge) {
    Variation other = variation;
    other.draw = ~other.draw;
    try {
      twin_ = std::make_unique<Sample>(tested, other);
      twin_->ask_reference();
    } catch (const std::exception&) {
      return *this;
    }
  }
  return twin_ && !twin_->rejection ? *twin_ : *this;
}

Values Sample::defining(const Values& arguments, const Values& results, Recipes* recipes) const {
  return flatten(criteria.defining ? evaluate_over(*criteria.defining, arguments, results, recipes)
                                   : results);
}

Values Sample::evaluate_over(const Expr& list, const Values& arguments, const Values& results,
                             Recipes* recipes) const {
  Scope scope = inputs.locals;
  for (size_t i = 0; i < arguments.size(); ++i)
    scope[subject.op.arguments()[i].name()] = arguments[i];
  const Values local = on_the_cpu(results);
  if (recipes) {
    for (size_t i = 0; i < local.size(); ++i) recipes->name(local[i], c10::str("result[", i, "]"));
  }
  scope["result"] = local.size() == 1 ? local[0] : make_list(local);
  Interpreter interpreter(Aten{recipes}, subject.seed);
  interpreter.dtype = variation.dtype;
  return interpreter.evaluate_binding("compare", list, scope).toListRef().vec();
}

Difference Sample::compare(const Values& actual, Path path) const {
  if (path == Path::same && (reference.differs_from_subject() || reference.device != test_device()))
    path = Path::other;
  const Difference mismatch = compare(actual, {inputs.arguments, expected()}, path);
  if (!mismatch || !inputs.is_strided() || !reference.differs_from_subject()) return mismatch;
  // It may be the reference that is wrong about this layout.
  const auto plain = reference_on(contiguous_copies(inputs.arguments));
  return plain && !compare(actual, *plain, Path::other) ? Difference() : mismatch;
}

Difference Sample::compare(const Values& actual, const Call& expected, Path path) const {
  Values got = flatten(actual), wanted = flatten(expected.results);
  const Comparison how = comparison_for(*this, path, wanted);
  Difference plain = how.structure(got, wanted);
  // A fast path may leave a scratch result empty, so `compare` decides whether that matters.
  const auto has_empty = [](const Values& results) {
    return std::ranges::any_of(tensors_in(results), [](const auto& x) { return x.numel() == 0; });
  };
  const bool may_be_scratch = plain && plain->symptom == Symptom::shape && criteria.defining &&
                              path == Path::other && (has_empty(got) || has_empty(wanted));
  if (plain && !may_be_scratch && !criteria.shapes_differ_by_device) return plain;
  if (!plain) plain = how.values(got, wanted);
  if (!plain) return std::nullopt;

  if (!criteria.defining && subject.spec.is_custom() && !subject.spec.broadcasts &&
      path != Path::same) {
    const auto evaluate = [&](const Values& arguments) {
      const auto call = reference_on(arguments);
      return call ? std::optional(flatten(call->results)) : std::nullopt;
    };
    got = with_expected_ties(expected.arguments, got, wanted, evaluate);
  }
  if (!criteria.defining && how.nan_is_infinity)
    got = with_free_elements_as_expected(*this, expected.arguments, got, wanted);
  if (criteria.defining) {
    try {
      wanted = defining(expected.arguments, expected.results);
      got = defining(inputs.arguments, actual);
    } catch (const std::exception& error) {
      return Mismatch{Symptom::values, plain->message + "; what defines it raises: " + brief(error),
                      plain->tolerance};
    }
    if (auto unlike = how.structure(got, wanted)) {
      return criteria.shapes_differ_by_device ? unlike : plain;
    }
    if (!how.values(got, wanted)) return std::nullopt;
  }

  Difference mismatch = beyond_rounding(*this, how, got, wanted, expected.arguments);
  if (mismatch && criteria.defining) {
    mismatch->message = plain->message + "; of what defines it, " + mismatch->message;
  }
  return mismatch;
}

Difference Sample::unchanged(const Values& used, const Operator& form) const {
  std::vector<bool> written(used.size());
  const auto positions = form.positions_in(subject.op);
  for (const size_t own : form.written()) {
    if (positions[own]) written.at(*positions[own]) = true;
  }
  for (size_t i = 0; i < used.size(); ++i) {
    if (written[i] || !(used[i].isTensor() || used[i].isList())) continue;
    if (!std::ranges::equal(tensors_in(used[i]), tensors_in(inputs.arguments[i]), is_unchanged)) {
      return Mismatch{Symptom::overwrites,
                      "the input '" + subject.op.arguments()[i].name() + "' was changed"};
    }
  }
  return std::nullopt;
}

bool is_only_for_kernels(const Sample& sample) {
  const Variation& variation = sample.variation;
  const c10::ScalarType dtype = variation.dtype;
  return sample.stated && !sample.subject.spec.is_custom() &&
         (dtype == c10::kChar || dtype == c10::kShort || dtype == c10::kComplexDouble ||
          (variation.laid_out && variation.layout != Layout::transposed &&
           variation.layout != Layout::channels_last));
}

std::vector<bool> aliasing_of(const Call& call) {
  const auto arguments = tensors_in(call.arguments);
  const auto is_alias = [&](const at::Tensor& result) {
    return is_dense(result) && result.numel() > 0 &&
           std::ranges::any_of(arguments, [&](const at::Tensor& argument) {
             return is_dense(argument) && argument.is_alias_of(result);
           });
  };
  std::vector<bool> aliasing;
  for (const auto& result : call.results) {
    aliasing.push_back(std::ranges::any_of(tensors_in(result), is_alias));
  }
  return aliasing;
}

}  // namespace optest
