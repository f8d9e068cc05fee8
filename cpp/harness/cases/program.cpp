#include "harness/cases/program.h"

#include <algorithm>

namespace optest {
namespace {

std::vector<int64_t> literal_lengths(const Expr& expr) {
  if (expr.kind != Expr::Kind::list) return {expr.value.toInt()};
  std::vector<int64_t> lengths;
  for (const auto& item : expr.parts) lengths.push_back(item.value.toInt());
  return lengths;
}

SizeSymbol size_symbol(const std::string& name, const Expr& call) {
  SizeSymbol symbol{name, call.parts.at(0).kind == Expr::Kind::list,
                    literal_lengths(call.parts.at(0)), literal_lengths(call.parts.at(1))};
  for (const auto& part : call.parts) {
    if (part.keyword == "min") symbol.min = part.value.toInt();
    if (part.keyword == "max") symbol.max = part.value.toInt();
    if (part.keyword == "min_rank") symbol.min_rank = part.value.toInt();
  }
  return symbol;
}

}  // namespace

bool SizeSymbol::allows(const std::vector<int64_t>& lengths) const {
  return lengths.size() >= min_rank && std::ranges::all_of(lengths, [&](int64_t length) {
           return length >= min && length <= max;
         });
}

Program::Program(const Case& stated) : stated(stated) {
  for (auto& binding : parse_bindings(stated.bindings)) {
    if (binding.value.value().calls("size")) {
      symbols.push_back(size_symbol(binding.name, *binding.value));
    } else {
      bindings.push_back(std::move(binding));
    }
  }
}

std::vector<const char*> stated_dtypes(const Op& spec) {
  if (spec.dtype) return {spec.dtype};
  if (spec.dtypes.size() > 0) return spec.dtypes;
  return {"float32", "float64", "int64", "complex64", "bool"};
}

}  // namespace optest
