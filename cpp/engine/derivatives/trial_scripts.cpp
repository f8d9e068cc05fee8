// A trial in Python. engine/scripts/derivative_helpers.h has the functions that it calls.
#include "engine/derivatives/trial.h"
#include "engine/libtorch/copies.h"

namespace optest {
namespace {

std::string python_tensors(const Tensors& tensors, const Recipes& recipes) {
  std::vector<std::string> items;
  for (const auto& tensor : tensors) items.push_back(recipes.spell(tensor));
  return "[" + joined(items, ", ") + "]";
}

}  // namespace

std::string python_definition(const Differentiable& op, const std::string& name, const Point& point,
                              bool of_reference, bool widened, std::optional<Mode> derivative,
                              bool nested, bool differentiable) {
  const Sample& sample = op.sample;
  std::string arguments = "args()", call = of_reference ? "reference" : "run";
  if (widened && op.wide) arguments = python_widened(*op.wide);
  if (!of_reference) arguments = python_placed(sample.subject, arguments);
  if (const auto& listed = sample.subject.spec.differentiable) {
    Recipes recipes;
    const Values results = place(sample.expected(), c10::kCPU);
    const Values kept = sample.evaluate_over(*listed, sample.inputs.arguments, results, &recipes);
    call = c10::str("lambda a: (lambda result: ", recipes.spell(make_list(kept)),
                    ")(each(torch.Tensor.cpu, ", call, "(a)))");
  }
  const std::vector<int64_t> written(sample.subject.op.written().begin(),
                                     sample.subject.op.written().end());
  std::string text = c10::str(name, ", ", name, "_at = as_function(", call, ", ", arguments,
                              ", inputs=", c10::IntArrayRef(point.varied),
                              ", results=", c10::IntArrayRef(op.results),
                              ", written=", c10::IntArrayRef(written), ")");
  if (!derivative) return text;
  Recipes recipes;
  if (derivative == Mode::forward) {
    const Tensors directions = op.directions(point, kOfFirstDerivative, &recipes);
    return c10::str(text, "\n", name, " = pushforward(", name, ", ",
                    python_tensors(directions, recipes), nested ? ", nested=True)" : ")");
  }
  const Tensors incoming =
      drawn_like(point.function(point.inputs()), seed_of(op, kOfFirstDerivative), &recipes);
  return c10::str(text, "\n", name, ", ", name, "_at = pullback(", name, ", ", point.varied.size(),
                  nested           ? ", nested=True), "
                  : differentiable ? ", True), "
                                   : "), ",
                  name, "_at + beside(", python_tensors(incoming, recipes), ", ", name, "(*", name,
                  "_at))");
}

void Trial::write(Script& script) const {
  Recipes recipes;
  const bool is_reverse = derivative_.mode == Mode::reverse,
             asks_reference = !derivative_.of && op_.has_other_reference();
  const auto off = readings_.first_off();
  // The reference is asked before a library that replaces it is loaded.
  const auto add_early = [&](const std::string& lines) {
    asks_reference&& off ? script.before_loading(lines) : script.add(lines);
  };
  add_early("direction = " + python_tensors(along(kAlong, &recipes), recipes));
  if (is_reverse) add_early("incoming = " + python_tensors(incoming(&recipes), recipes));
  script.add(python_definition(op_, "f", point_, false, op_.is_judged_wide(), derivative_.of,
                               derivative_.is_nested));
  script.add(is_reverse ? "got = pullback(f, len(f_at))(*f_at, *beside(incoming, f(*f_at)))"
             : derivative_.is_nested ? "got = pushforward(f, direction, nested=True)(*f_at)"
                                     : "got = pushforward(f, direction)(*f_at)");
  if (!off) return;
  const std::string truth =
      (derivative_.of ? "g, g_at = f, f_at"
                      : python_definition(op_, "g", point_, asks_reference, true, {})) +
      c10::str("\nslopes = differences(g, g_at, direction, step=", python_number(slopes_->step),
               ")");
  add_early(truth);
  script.add(is_reverse ? script.checking("dot(direction, got)", "dot(incoming, slopes)")
                        : script.checking(c10::str("numbers(got)[", *off, "]"),
                                          c10::str("numbers(slopes)[", *off, "]")));
}

}  // namespace optest
