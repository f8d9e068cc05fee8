#include <bit>

#include "engine/excuses/traits.h"
#include "engine/language/constants.h"
#include "engine/plan/json.h"
#include "engine/snapshots/encoding.h"

namespace optest {
namespace {

constexpr size_t kMostBytesOfValues = 40 << 10;

class Encoder {
 public:
  Json encode(const IValue& value) {
    if (value.isTensor()) return encode(value.toTensor());
    if (value.isBool()) return value.toBool();
    if (value.isInt()) return value.toInt();
    if (value.isString()) return value.toStringRef();
    if (value.isDevice()) return {{"device", true}};
    // JSON has no NaN, and promises no bits.
    const auto bits = [](double number) { return std::bit_cast<uint64_t>(number); };
    if (value.isDouble()) return {{"real", bits(value.toDouble())}};
    if (value.isComplexDouble()) {
      const auto number = value.toComplexDouble();
      return {{"real", bits(number.real())}, {"imaginary", bits(number.imag())}};
    }
    if (!value.isList()) return nullptr;
    Json items = Json::array();
    for (const IValue& item : value.toListRef()) items.push_back(encode(item));
    return items;
  }

  std::string memory;

 private:
  Json encode(const at::Tensor& tensor) {
    if (!tensor.defined()) return {{"undefined", true}};
    // Some kernels take another path for a tensor that is passed twice.
    const auto same =
        std::ranges::find_if(tensors_, [&](auto& its) { return its.is_same(tensor); });
    if (same != tensors_.end()) return {{"same", same - tensors_.begin()}};
    tensors_.push_back(tensor);
    Json json = {{"dtype", name_of(tensor.scalar_type())},
                 {"sizes", tensor.sizes().vec()},
                 {"strides", tensor.strides().vec()},
                 {"bytes", tensor.storage().nbytes()}};
    if (tensor.storage_offset() > 0) json["offset"] = tensor.storage_offset();
    if (tensor.is_conj()) json["conjugate"] = true;
    if (tensor.is_neg()) json["negative"] = true;
    if (is_wrapped_number(tensor)) json["number"] = true;
    json["at"] = memory.size();
    if (tensor.storage().nbytes() > 0)
      memory.append(static_cast<const char*>(tensor.storage().data()), tensor.storage().nbytes());
    return json;
  }

  std::vector<at::Tensor> tensors_;
};

}  // namespace

bool can_encode(c10::ArrayRef<IValue> values) {
  size_t bytes = 0;
  for (const IValue& value : flatten(values)) {
    if (value.isNone() || value.isScalar() || value.isString() || value.isDevice()) continue;
    if (!value.isTensor()) return false;
    const at::Tensor& tensor = value.toTensor();
    if (!tensor.defined()) continue;
    if (!is_dense(tensor) || tensor.is_meta() || c10::isQIntType(tensor.scalar_type()))
      return false;
    bytes += std::max(tensor.storage().nbytes(), tensor.nbytes());
  }
  return bytes <= kMostBytesOfValues;
}

std::string encode_case(const Sample& sample, const Values* results) {
  const Subject& subject = sample.subject;
  Encoder encoder;
  Json json = {{"case", sample.variation.stated_case - subject.spec.cases.data()},
               {"dtype", name_of(sample.variation.dtype)},
               {"traits", traits_of(sample)},
               {"arguments", Json::array()}};
  for (size_t i = 0; i < sample.inputs.arguments.size(); ++i) {
    json["arguments"].push_back(Json::array(
        {subject.op.arguments()[i].name(), encoder.encode(sample.inputs.arguments[i])}));
  }
  // What defines a result that is not unique may need them.
  for (const auto& [name, value] : sample.inputs.locals) {
    if ((subject.spec.compare || subject.spec.across_devices) && can_encode(value) &&
        !subject.op.schema().argumentIndexWithName(name))
      json["locals"].push_back(Json::array({name, encoder.encode(value)}));
  }
  const auto alone = [](const at::Tensor& result) { return plain_values(result).clone(); };
  if (results) json["results"] = encoder.encode(make_list(map_tensors(*results, alone)));
  json["bytes"] = encoder.memory.size();
  return json_text(json) + '\n' + encoder.memory;
}

}  // namespace optest
