#include "engine/scripts/script.h"

#include <cctype>
#include <span>

#include "engine/language/constants.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/device.h"
#include "engine/scripts/derivative_helpers.h"

namespace optest {
namespace {

bool mentions(const std::string& text, const std::string& word) {
  const auto is_letter = [&](size_t at) {
    return at < text.size() && (std::isalnum(text[at] & 0xff) || text[at] == '_');
  };
  for (size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

std::string with_helpers(std::string body, std::span<const ScriptHelper> helpers) {
  for (size_t i = helpers.size(); i-- > 0;) {
    if (mentions(body, helpers[i].name)) body = helpers[i].source + ("\n" + body);
  }
  return body;
}

std::string placed_on(c10::Device device, const Subject& subject, const std::string& arguments) {
  if (device.is_cpu()) return arguments;
  std::vector<int64_t> on_cpu;
  for (size_t i = 0; i < subject.on_cpu.size(); ++i) {
    if (subject.on_cpu[i]) on_cpu.push_back(i);
  }
  return c10::str("place(", arguments, ", ", python_string(device.str()), ", ",
                  c10::IntArrayRef(on_cpu), ")");
}

std::string load_line(const std::string& path) {
  return "torch.ops.load_library(" + python_string(path) + ")\n";
}

}  // namespace

Script::Script(const OpUnderTest& tested, const Mismatch& mismatch)
    : subject_(tested.subject),
      reference_(*tested.reference),
      criteria_(tested.criteria),
      mismatch_(mismatch) {}

void Script::given(const std::string& name, const Sample& sample) {
  Recipes recipes;
  const Values arguments = sample.stored
                               ? sample.inputs.arguments
                               : make_inputs(subject_.op, sample.variation,
                                             subject_.seed_for(sample.variation.aim), &recipes)
                                     .arguments;
  parallel_ |= sample.variation.size == Size::huge || sample.variation.size == Size::long_;
  first_ += "\ndef " + name + "():\n    return [\n";
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto& argument = subject_.op.arguments()[i];
    std::string text = recipes.spell(arguments[i], argument);
    if (sample.variation.twist == Twist::twice &&
        arguments[i].is(arguments[sample.variation.twisted])) {
      text = i == sample.variation.twisted ? "twice" : "twice := " + text;
    }
    first_ += "        " + text + ",  # " + argument.name() + "\n";
  }
  first_ += "    ]\n\n";
  if (sample.rejection) return;
  before_loading(
      name + "_expected = " +
      (sample.stored ? recipes.spell(make_list(sample.expected())) : "reference(" + name + "())"));
  if (!criteria_.defining) return;
  std::string defining = "result";
  try {
    const auto results = place(sample.expected(), c10::kCPU);
    defining = recipes.spell(make_list(sample.defining(arguments, results, &recipes)));
  } catch (const std::exception&) {
    // The results themselves are compared instead.
  }
  before_loading("\ndef " + name +
                 "_defining(result):\n    result = each(torch.Tensor.cpu, result)");
  before_loading("    return " + defining + "\n");
}

void Script::expect(const std::string& actual, const std::string& name, const std::string& expected,
                    bool dtypes) {
  const auto side = [&](const std::string& results) {
    const bool defined = criteria_.shapes_differ_by_device ||
                         (criteria_.defining && mismatch_.symptom != Symptom::shape &&
                          mismatch_.symptom != Symptom::dtype);
    return defined ? name + "_defining(" + results + ")" : results;
  };
  add(checking(side(actual), side(expected.empty() ? name + "_expected" : expected), dtypes));
}

std::string python_placed(const Subject& subject, const std::string& arguments) {
  return placed_on(test_device(), subject, arguments);
}

std::string python_widened(const Widened& wide) {
  const c10::IntArrayRef positions(wide.positions);
  return is_inexact(wide.dtype)
             ? c10::str("widen(args(), ", positions, ", torch.", name_of(wide.dtype), ")")
             : c10::str("[each(torch.Tensor.long, x) if i in ", positions,
                        " else x for i, x in enumerate(args())]");
}

void Script::expect_as_widened(const Widened& wide) {
  before_loading("expected = reference(" + python_widened(wide) + ")");
  expect("run(" + placed() + ")", "args", "expected", /*dtypes=*/false);
}

std::string Script::checking(const std::string& actual, const std::string& expected,
                             bool dtypes) const {
  std::string options = dtypes ? "" : ", check_dtype=False";
  if (mismatch_.symptom == Symptom::values) {
    options += c10::str(", rtol=", mismatch_.tolerance.rtol, ", atol=", mismatch_.tolerance.atol);
  }
  if (mismatch_.symptom == Symptom::strides) options += ", check_stride=True";
  return "check(" + actual + ", " + expected + options + ")";
}

void Script::expect_unchanged(const Operator& form, const std::string& name) {
  std::vector<int64_t> read;
  const auto positions = form.positions_in(subject_.op);
  for (size_t i = 0; i < positions.size(); ++i) {
    if (positions[i] && !form.writes(i)) read.push_back(*positions[i]);
  }
  add(c10::str("for i in ", c10::IntArrayRef(read), ":"));
  add("    if isinstance(a[i], (torch.Tensor, list)):");
  add("        check(a[i], " + name + "()[i], rtol=0, atol=0)");
}

void Script::expect_aliasing(const std::string& results, const std::vector<bool>& aliasing) {
  const auto flags = Recipes().spell(make_list(Values(aliasing.begin(), aliasing.end())));
  add("assert aliasing(" + results + ", a) == " + flags + ", \"which results are views\"");
}

std::string Script::seeding(const std::string& indent) const {
  return subject_.spec.random ? c10::str(indent, "torch.manual_seed(", subject_.seed, ")\n") : "";
}

void Script::expect_to_raise(const std::string& call) {
  add("try:\n    " + call + "\nexcept Exception:\n    pass\nelse:");
  add("    raise AssertionError(\"accepted what the reference rejects\")");
}

std::string Script::placed(const std::string& name) const {
  return python_placed(subject_, name + "()");
}

std::string Script::reference_definition() const {
  const std::string moved = placed_on(reference_.device, subject_, "a"),
                    results = reference_.python();
  if (moved == "a" && results == "run(a)") return "reference = run\n";
  return "def reference(a):\n" + (moved == "a" ? "" : "    a = " + moved + "\n") + "    return " +
         results + "\n";
}

std::string python_loads(const Settings& settings) {
  std::string loads;
  for (const auto& path : settings.libraries)
    loads +=
        settings.imports.has(path) ? "imported(" + python_string(path) + ")\n" : load_line(path);
  return loads;
}

std::string whole_script(const std::string& own) {
  const std::string body = with_helpers(with_helpers(own, kDerivativeHelpers), kScriptHelpers);
  const bool special = mentions(body, "nan") || mentions(body, "inf");
  return c10::str(mentions(body, "math") ? "import math\n" : "",
                  special ? "from math import inf, nan\n" : "", "import torch\n",
                  mentions(body, "F") ? "import torch.nn.functional as F\n" : "", "\n", body);
}

std::string Script::text() const {
  std::string loads = python_loads(subject_.settings);
  const bool reference_needs_them = subject_.spec.is_custom() || !reference_.device.is_cpu();
  std::string start = reference_needs_them ? std::exchange(loads, "") : "";
  if (our_kernels_) loads += load_line(subject_.settings.kernels_library);
  if (parallel_) start += "torch.set_num_threads(2)\n";
  if (test_device().is_cuda()) start += "torch.backends.cudnn.allow_tf32 = False\n";
  if (mismatch_.unwritten) {
    loads += "torch.use_deterministic_algorithms(True, warn_only=True)  # fills new memory\n";
  }
  return whole_script(start + "\ndef run(a):\n" + seeding("    ") + "    return " +
                      results_of(subject_.op) + "\n\n" + reference_definition() + first_ + loads +
                      second_);
}

std::string describe_inputs(const Sample& sample) {
  constexpr int64_t kLongestShown = 24;
  Recipes recipes;
  for (const auto& tensor : tensors_in(sample.inputs.arguments)) {
    if (is_dense(tensor) && tensor.numel() <= kLongestShown) continue;
    std::string text = "<" + name_of(tensor.scalar_type());
    if (!tensor.is_nested()) text += c10::str(" ", tensor.sizes());
    text += is_dense(tensor) ? c10::str(", strides ", tensor.strides())
                             : c10::str(", ", tensor.layout());
    if (is_dense(tensor) && tensor.storage_offset() > 0)
      text += c10::str(", offset ", tensor.storage_offset());
    if (is_dense_floating(tensor) && !tensor.isfinite().all().item<bool>())
      text += ", with NaN or infinity";
    recipes.name(tensor, text + ">");
  }
  std::string lines;
  for (size_t i = 0; i < sample.inputs.arguments.size(); ++i) {
    const auto& argument = sample.subject.op.arguments()[i];
    lines += "\n  " + argument.name() + " = " + recipes.spell(sample.inputs.arguments[i], argument);
  }
  return lines;
}

}  // namespace optest
