// A snapshot may come from anyone, so nothing in it is trusted to be in bounds.
#include <ATen/EmptyTensor.h>
#include <c10/util/safe_numerics.h>

#include <bit>

#include "engine/language/constants.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/errors.h"
#include "engine/plan/json.h"
#include "engine/snapshots/encoding.h"

namespace optest {
namespace {

constexpr int kDeepestJson = 12;
constexpr size_t kHighestRank = 64;
constexpr uint64_t kMostStoredElements = 1 << 20;  // in one case, which may repeat its memory

c10::ScalarType stored_dtype(const Json& name) {
  const auto& dtypes = c10::getStringToDtypeMap();
  const auto found = dtypes.find(name.get<std::string>());
  TORCH_CHECK(found != dtypes.end() && !c10::isQIntType(found->second), "a dtype is unknown");
  return found->second;
}

class Decoder {
 public:
  explicit Decoder(std::string_view memory) : memory_(memory) {}

  IValue decode(const Json& json) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_integer()) return json.get<int64_t>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_array()) {
      Values items;
      for (const Json& item : json) items.push_back(decode(item));
      return make_list(items);
    }
    if (json.contains("device")) return c10::Device(c10::kCPU);
    if (json.contains("undefined")) return at::Tensor();
    if (json.contains("same")) return tensors_.at(json["same"]);
    if (!json.contains("real")) return tensors_.emplace_back(tensor(json));
    const auto part = [&](auto key) { return std::bit_cast<double, uint64_t>(json.at(key)); };
    if (!json.contains("imaginary")) return part("real");
    return c10::complex<double>(part("real"), part("imaginary"));
  }

 private:
  at::Tensor tensor(const Json& json) {
    const auto like = at::Tensor(at::detail::empty_cpu({0}, stored_dtype(json.at("dtype"))));
    const std::vector<int64_t> sizes = json.at("sizes"), strides = json.at("strides");
    const int64_t offset = json.value("offset", int64_t{0});
    const size_t start = json.at("at"), bytes = json.at("bytes");
    const auto is_negative = [](int64_t number) { return number < 0; };
    uint64_t elements = 0;
    TORCH_CHECK(
        sizes.size() == strides.size() && sizes.size() <= kHighestRank && offset >= 0 &&
            std::ranges::none_of(sizes, is_negative) &&
            std::ranges::none_of(strides, is_negative) && start <= memory_.size() &&
            bytes <= memory_.size() - start &&
            at::detail::computeStorageNbytes(sizes, strides, like.itemsize(), offset) <= bytes,
        "a tensor lies outside its memory");
    TORCH_CHECK(!c10::safe_multiplies_u64(sizes, &elements) && elements <= kMostStoredElements &&
                    (elements_ += std::max<uint64_t>(elements, bytes)) <= kMostStoredElements,
                "a case is too large");
    const at::Tensor tensor = new_cpu_tensor(like, bytes, {1}, 0);
    tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides, offset);
    if (bytes > 0) std::memcpy(tensor.storage().mutable_data(), memory_.data() + start, bytes);
    tensor._set_conj(json.contains("conjugate"));
    tensor._set_neg(json.contains("negative"));
    if (json.contains("number")) tensor.unsafeGetTensorImpl()->set_wrapped_number(true);
    return tensor;
  }

  std::string_view memory_;
  std::vector<at::Tensor> tensors_;
  uint64_t elements_ = 0;
};

using Named = std::vector<std::pair<std::string, IValue>>;

// Another release may have added an argument, or renamed one.
Values bound_to(const c10::FunctionSchema& schema, const Named& stored) {
  Values values;
  size_t taken = 0;
  for (const c10::Argument& argument : schema.arguments()) {
    auto found = std::ranges::find(stored, argument.name(), &Named::value_type::first);
    if (found == stored.end() && values.size() < stored.size() &&
        !schema.argumentIndexWithName(stored[values.size()].first))
      found = stored.begin() + values.size();
    TORCH_CHECK(found != stored.end() || argument.default_value(), "'", argument.name(),
                "' is new");
    taken += found != stored.end();
    values.push_back(
        coerce(found != stored.end() ? found->second : *argument.default_value(), argument));
  }
  TORCH_CHECK(taken == stored.size(), "one of them is gone");
  return values;
}

StoredCase decode_case(const Subject& subject, const Json& json, Decoder decoder, uint64_t draw) {
  const auto& cases = subject.spec.cases;
  const size_t position = json.at("case");
  StoredCase stored{
      {&cases[position < cases.size() ? position : 0], stored_dtype(json.at("dtype"))}};
  stored.traits = traits_of(stored.variation);
  for (const auto& [trait, words] : json.at("traits").get<Traits>()) {
    TORCH_CHECK(!words.empty(), "a trait is empty");
    if (trait == Trait::device) stored.is_from_other_device = !words.has(test_device_name());
    if (trait != Trait::device) stored.traits[trait] = words;
  }
  stored.variation.fill = word_named<Fill>(stored.traits[Trait::values].front());
  if (stored.traits[Trait::size].has(name_of(Size::empty))) stored.variation.size = Size::empty;
  if (stored.traits[Trait::size].has(name_of(Size::large))) stored.variation.size = Size::large;
  stored.variation.draw = draw;
  stored.inputs.seeded = true;

  Named arguments;
  for (const Json& pair : json.at("arguments"))
    arguments.emplace_back(pair.at(0), decoder.decode(pair.at(1)));
  try {
    stored.inputs.arguments = bound_to(subject.op.schema(), arguments);
  } catch (const c10::Error& error) {
    stored.misfit = "its schema no longer takes the arguments: " + brief(error);
  }
  for (const Json& pair : json.value("locals", Json::array()))
    stored.inputs.locals[pair.at(0)] = decoder.decode(pair.at(1));
  stored.was_refused = !json.contains("results");
  if (!stored.was_refused) stored.results = decoder.decode(json["results"]).toListRef().vec();
  return stored;
}

}  // namespace

std::vector<StoredCase> decode_cases(const Subject& subject, const Snapshot& snapshot) try {
  constexpr uint64_t kFirstDraw = uint64_t{1} << 40;  // so that no step has the name of a sweep's
  constexpr size_t kMostCasesRead = 256;
  const auto found = snapshot.cases.find(subject.spec.name);
  std::string_view left = found == snapshot.cases.end() ? std::string_view() : found->second;
  std::vector<StoredCase> cases;
  while (!left.empty()) {
    const size_t end = left.find('\n');
    TORCH_CHECK(end != left.npos && cases.size() < kMostCasesRead, "a case has no end");
    const Json json = Json::parse(left.substr(0, end), [](int depth, auto, const Json&) {
      TORCH_CHECK(depth <= kDeepestJson, "a value is nested too deeply");
      return true;
    });
    const size_t bytes = json.at("bytes");
    left.remove_prefix(end + 1);
    TORCH_CHECK(bytes <= left.size(), "a case has no end");
    cases.push_back(
        decode_case(subject, json, Decoder(left.substr(0, bytes)), kFirstDraw + cases.size()));
    left.remove_prefix(bytes);
  }
  return cases;
} catch (const std::exception& error) {
  throw SetupError("--against: '" + snapshot.path + "' is damaged: in " + subject.spec.name + ", " +
                   brief(error));
}

}  // namespace optest
