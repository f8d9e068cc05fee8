// In a plan's JSON an expression is its text, and the table `expressions` has each text's tree.
#include "engine/plan/json.h"

namespace optest {

#define OPTEST_IF_GIVEN(field) \
  if (const auto found = json.find(#field); found != json.end()) found->get_to(value.field);
#define OPTEST_READ(Type, ...)                                              \
  void from_json(const Json& json, Type& value) {                           \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(OPTEST_IF_GIVEN, __VA_ARGS__)) \
  }

OPTEST_READ(KnownFailure, when, message, reason, source, built_in, skip)
OPTEST_READ(ToleranceEntry, when, rtol, atol, built_in)
OPTEST_READ(Exemption, when)
OPTEST_READ(StatedCase, source, rows)
OPTEST_READ(Op, name, answers_to, test, family, origin, schemas, out, in_place, kernel,
            kernel_of_all, skip, skipped_by_user, needs, reference, reference_at, guessed,
            guessed_choices, random, broadcasts, trivial, dtype, dtypes, exempt, on_cpu, matrices,
            exact, calls, known_failures, tolerances)

namespace {

std::vector<int64_t> literal_lengths(const Expr& expr) {
  if (expr.kind != Expr::Kind::list) return {std::get<int64_t>(expr.value)};
  std::vector<int64_t> lengths;
  for (const auto& item : expr.parts) lengths.push_back(std::get<int64_t>(item.value));
  return lengths;
}

SizeSymbol size_symbol(const std::string& name, const Expr& call) {
  SizeSymbol symbol{name, call.parts.at(0).kind == Expr::Kind::list,
                    literal_lengths(call.parts.at(0)), literal_lengths(call.parts.at(1))};
  for (const auto& part : call.parts) {
    if (part.text == "min") symbol.min = literal_lengths(part.parts[0])[0];
    if (part.text == "max") symbol.max = literal_lengths(part.parts[0])[0];
    if (part.text == "min_rank") symbol.min_rank = literal_lengths(part.parts[0])[0];
  }
  return symbol;
}

class PlanReader {
 public:
  explicit PlanReader(const Json& plan)
      : trees_(plan.at("expressions")), definitions_(plan.at("functions")) {}

  Op op(const Json& json) {
    Op op = json;
    for (const auto& [key, field] : {std::pair("compare", &op.compare),
                                     {"across_devices", &op.across_devices},
                                     {"differentiable", &op.differentiable},
                                     {"directions", &op.directions},
                                     {"distribution", &op.distribution}}) {
      if (json.contains(key)) *field = expression(json[key]);
    }
    for (const Json& stated : json.at("cases")) op.cases.push_back(stated_case(stated));
    return op;
  }

 private:
  StatedCase stated_case(const Json& json) {
    StatedCase stated = json;
    stated.text = joined(json.at("bindings").get<std::vector<std::string>>(), "; ");
    for (const Json& text : json["bindings"]) {
      Binding bound = binding(text);
      if (bound.value.value().kind == Expr::Kind::call && bound.value->text == "size") {
        stated.symbols.push_back(size_symbol(bound.name, *bound.value));
      } else {
        stated.bindings.push_back(std::move(bound));
      }
    }
    return stated;
  }

  // "name = expression", or a name alone.
  Binding binding(const std::string& text) {
    const size_t equals = text.find(" = ");
    if (equals == text.npos) return {text, std::nullopt};
    return {text.substr(0, equals), expression(text.substr(equals + 3))};
  }

  Expr expression(const std::string& text) {
    if (!trees_.contains(text)) throw SetupError("the plan has no tree for `" + text + "`");
    return tree(trees_[text]);
  }

  Expr tree(const Json& json) {
    static const Words kKinds = split(
        "literal name list starred keyword call choice attribute index slice binary conditional",
        ' ');
    if (json.is_null()) return {};
    if (json.is_number_integer()) return {.value = json.get<int64_t>()};
    if (json.is_number()) return {.value = json.get<double>()};
    if (json.is_string()) return {Expr::Kind::name, json};
    const std::string& kind = json.at(0).get_ref<const std::string&>();
    const Json& label = json.at(1);
    if (kind == "string") return {.value = label.get<std::string>()};
    if (kind == "imaginary") return {.value = std::complex<double>(0, label)};
    Expr expr{static_cast<Expr::Kind>(std::ranges::find(kKinds, kind) - kKinds.begin())};
    if (label.is_string()) expr.text = label;
    if (label.is_number()) expr.value = label.get<int64_t>();
    for (size_t i = 2; i < json.size(); ++i) expr.parts.push_back(tree(json[i]));
    if (kind == "call" && definitions_.contains(expr.text)) expr.function = function(expr.text);
    return expr;
  }

  std::shared_ptr<const Function> function(const std::string& name) {
    auto& known = functions_[name];
    if (known) return known;
    Function read{{}, expression(definitions_[name].at("body"))};
    for (const Json& text : definitions_[name].at("parameters")) {
      read.parameters.push_back(binding(text));
    }
    return known = std::make_shared<Function>(std::move(read));
  }

  const Json& trees_;
  const Json& definitions_;
  std::map<std::string, std::shared_ptr<const Function>> functions_;
};

}  // namespace

Plan read_plan(const std::vector<std::string_view>& parts) {
  Json json = {
      {"ops", Json::array()}, {"skipped_rows", Json::array()}, {"foundations", Json::array()}};
  for (const std::string_view text : parts) {
    Json part = Json::parse(text);
    for (auto& [key, value] : part.items()) {
      if (value.is_array()) {
        std::ranges::move(value, std::back_inserter(json[key]));
      } else {
        json[key] = std::move(value);
      }
    }
  }
  Plan plan{.ops = {}, .skipped_rows = json["skipped_rows"]};
  plan.foundations.name = plan.foundations.family = name_of(Check::foundations);
  plan.foundations.origin = Origin::device;
  json["foundations"].get_to(plan.foundations.known_failures);
  PlanReader reader(json);
  for (const Json& op : json["ops"]) plan.ops.push_back(reader.op(op));
  return plan;
}

}  // namespace optest
