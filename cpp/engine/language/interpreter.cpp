#include "engine/language/interpreter.h"

#include <c10/util/overloaded.h>

#include "engine/common/hash.h"
#include "engine/language/arithmetic.h"
#include "engine/language/constants.h"
#include "engine/libtorch/device.h"
#include "engine/libtorch/layouts.h"
#include "engine/plan/raw_values.h"

namespace optest {

std::map<std::string, IValue (*)()>& raw_values() {
  static std::map<std::string, IValue (*)()> values;
  return values;
}

IValue Interpreter::evaluate_binding(const std::string& name, const Expr& expr,
                                     const Scope& scope) {
  binding_ = name;
  draws_ = 0;
  return evaluate(expr, scope);
}

IValue Interpreter::evaluate(const Expr& expr, const Scope& scope) {
  const auto part = [&](size_t index) { return evaluate(expr.parts[index], scope); };
  // Operands are evaluated in order, since each draw takes the next seed.
  const auto parts = [&] { return evaluate_items(expr.parts, scope); };
  switch (expr.kind) {
    case Expr::Kind::literal:
      return std::visit(c10::overloaded([](std::monostate) { return IValue(); },
                                        [](std::complex<double> number) {
                                          return IValue(c10::complex<double>(number));
                                        },
                                        [](const auto& value) { return IValue(value); }),
                        expr.value);
    case Expr::Kind::name:
      return evaluate_name(expr.text, scope);
    case Expr::Kind::list:
      return make_list(parts());
    case Expr::Kind::starred:
    case Expr::Kind::keyword:
      return part(0);
    case Expr::Kind::call:
      return evaluate_call(expr, scope);
    case Expr::Kind::choice: {
      const Choice choice{binding_, static_cast<size_t>(std::get<int64_t>(expr.value))};
      choices[choice] = expr.parts.size();
      const auto pick = picks.find(choice);
      return part(pick == picks.end() ? 0 : pick->second % expr.parts.size());
    }
    case Expr::Kind::attribute: {
      const auto tensor = part(0).toTensor();
      return expr.text == "dtype" ? IValue(tensor.scalar_type()) : make_int_list(tensor.sizes());
    }
    case Expr::Kind::index: {
      const auto operands = parts();
      return item_of(aten_, operands[0], operands[1].toInt());
    }
    case Expr::Kind::slice: {
      const auto operands = parts();
      return slice_of(aten_, operands[0], operands[1], operands[2]);
    }
    case Expr::Kind::binary: {
      const auto operands = parts();
      return apply_operator(aten_, expr.text, operands[0], operands[1]);
    }
    case Expr::Kind::conditional:
      return part(is_true(part(0)) ? 1 : 2);
  }
  return {};
}

IValue Interpreter::evaluate_name(const std::string& name, const Scope& scope) {
  if (const auto found = scope.find(name); found != scope.end()) return found->second;
  if (name == "DTYPE") return swept_dtype();
  const auto constant = find_constant(name);
  TORCH_CHECK(constant, "unknown name '", name, "'");
  return *constant;
}

Values Interpreter::evaluate_items(const std::vector<Expr>& items, const Scope& scope) {
  Values values;
  for (const auto& item : items) {
    if (item.kind == Expr::Kind::keyword) continue;
    const IValue value = evaluate(item, scope);
    if (item.kind == Expr::Kind::starred) {
      values.insert(values.end(), value.toListRef().begin(), value.toListRef().end());
    } else {
      values.push_back(value);
    }
  }
  return values;
}

IValue Interpreter::evaluate_call(const Expr& call, const Scope& scope) {
  const Values positional = evaluate_items(call.parts, scope);
  Keywords keywords;
  for (const auto& part : call.parts) {
    if (part.kind == Expr::Kind::keyword) keywords.emplace_back(part.text, evaluate(part, scope));
  }
  if (const size_t dot = call.text.find('.'); dot != call.text.npos) {
    return aten_(std::string(call.text).replace(dot, 1, "::"), positional, keywords);
  }
  return call.function ? call_definition(call, positional, keywords)
                       : call_builtin(call.text, positional, keywords);
}

IValue Interpreter::call_definition(const Expr& call, const Values& positional,
                                    const Keywords& keywords) {
  const Function& function = *call.function;
  std::vector<std::string> names;
  for (const auto& parameter : function.parameters) names.push_back(parameter.name);
  const auto given = match_parameters(call.text, names, positional, keywords);
  Scope scope;
  for (size_t i = 0; i < names.size(); ++i) {
    scope[names[i]] = given[i] ? *given[i] : evaluate(function.parameters[i].value.value(), scope);
  }
  return evaluate(function.body, scope);
}

IValue Interpreter::call_builtin(const std::string& name, const Values& positional,
                                 const Keywords& keywords) {
  const auto match = [&](const std::vector<std::string>& parameters) {
    return match_parameters(name, parameters, positional, keywords);
  };
  if (name == "rand" || name == "randint") {
    const auto given = match({"shape", "low", "high", "dtype"});
    const auto drawn_dtype = given[3]         ? given[3]->toScalarType()
                             : name == "rand" ? swept_dtype()
                                              : c10::kLong;
    const bool is_index = name == "randint" && drawn_dtype == c10::kLong;
    const Draw draw{aten_, given[0].value(), is_index ? index_dtype : drawn_dtype, next_seed()};
    if (!given[1]) {
      free.add(binding_);
      const IValue value =
          band ? band->any(draw, unbounded.size()) : draw.any(fill, scale, special);
      return drawn.emplace_back(unbounded.emplace_back(value.toTensor()));
    }
    const auto low = given[1]->toScalar(), high = given[2].value().toScalar();
    if (band && name == "rand" && is_inexact(drawn_dtype)) {
      const auto value = band->between(draw, drawn.size(), low.toDouble(), high.toDouble());
      return drawn.emplace_back(value.toTensor());
    }
    const auto value = name == "rand" ? draw.between(low.toDouble(), high.toDouble())
                                      : draw.integers(low.toLong(), high.toLong());
    return drawn.emplace_back(value.toTensor());
  }
  if (name == "tensor") {
    const auto given = match({"values", "dtype"});
    return aten_.tensor(given[0].value(), given[1] ? given[1]->toScalarType() : swept_dtype());
  }
  if (name == "restride") {
    const auto given = match({"x", "strides", "offset"});
    const auto source = given[0].value().toTensor();
    const auto offset = given[2].value_or(0).toInt();
    return aten_.noted(restride(source, to_ints(given[1].value()), offset), source);
  }
  if (name == "storage") return positional.at(0).toTensor().storage();
  if (name == "cpp") return raw_value(positional.at(0).toStringRef());
  if (name == "len") return static_cast<int64_t>(positional.at(0).toListRef().size());
  if (name == "prod") return c10::multiply_integers(to_ints(positional.at(0)));
  if (name == "min" || name == "max") {
    const bool ascending = is_true(apply_operator(aten_, "<", positional.at(0), positional.at(1)));
    return positional[ascending == (name == "min") ? 0 : 1];
  }
  TORCH_CHECK(false, "unknown function '", name, "'");
}

IValue Interpreter::raw_value(const std::string& key) {
  TORCH_CHECK(raw_values().contains(key), "unknown raw value '", key, "'");
  seed_generators(next_seed());
  // float32 is what an expression gives when it names no dtype, so that is the one to sweep.
  return map_tensors(raw_values()[key](), [&](const at::Tensor& tensor) {
    return tensor.scalar_type() == c10::kFloat ? tensor.to(swept_dtype()) : tensor;
  });
}

c10::ScalarType Interpreter::swept_dtype() {
  if (typed.empty() || typed.back() != binding_) typed.push_back(binding_);
  return dtype;
}

uint64_t Interpreter::next_seed() {
  seeded = true;
  return stable_hash(binding_, seed_ + draws_++);
}

}  // namespace optest
