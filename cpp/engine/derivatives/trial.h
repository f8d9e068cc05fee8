// One derivative of a sample, held against finite differences along a random direction.
#pragma once

#include "engine/derivatives/differentiable.h"
#include "engine/derivatives/readings.h"
#include "engine/scripts/script.h"

namespace optest {

enum class Mode { reverse, forward };

// Random tensors are numbered by what they are drawn for.
constexpr int kNudges = 4;
constexpr int kOtherDirections = 12;
enum { kOfFirstDerivative = 1, kAlong, kIncoming, kNudge, kAlongOther = kNudge + kNudges };
uint64_t seed_of(const Differentiable& op, int draw);

struct Derivative {
  Mode mode;
  std::optional<Mode> of = {};           // a first derivative, which makes this a second
  std::optional<size_t> input = {};      // the only one that is differentiated
  std::optional<size_t> result = {};     // the only one that gets an incoming gradient
  Layout incoming = Layout::contiguous;  // `expanded` is one number, as sum() gives
  bool is_nested = false;  // by torch.func, under which many formulas take another path
};

// What is differentiated: the op, or a first derivative of it.
struct Differentiand {
  Mapping function;
  Tensors point;
};

// A first derivative of the op, with its direction or incoming gradients drawn at random.
Differentiand first_derivative(const Differentiable& op, const Point& point, Mode mode,
                               bool nested = false);

// Defines `name`, and `name_at`, as the function and the point of `first_derivative` or of `point`.
std::string python_definition(const Differentiable& op, const std::string& name, const Point& point,
                              bool of_reference, bool widened, std::optional<Mode> derivative,
                              bool nested = false, bool differentiable = true);

class Trial {
 public:
  Trial(const Differentiable& op, const Derivative& derivative);

  enum class Verdict {
    right,
    no_verdict,  // the function is not smooth there
    surrogate,   // it is flat, and its formula says otherwise, as a straight-through estimator does
    lost,        // the derivative is not finite
    wrong
  };
  // Throws what differentiating throws, if the function is smooth.
  Verdict run();
  Mismatch mismatch() const;
  // Whether the reference's own derivative, in the sample's dtype, is no better.
  bool is_shared_with_reference() const;
  // After run(), or else it only differentiates.
  void write(Script& script) const;

 private:
  Tensors along(int draw, Recipes* recipes = nullptr) const;
  const Tensors& results_like() const;
  Tensors incoming(Recipes* recipes = nullptr) const;
  Tensors differentiate(const Differentiand& what, const Tensors& point,
                        const Tensors& given) const;
  Readings read(const Differentiand& what, const Tensors& point) const;
  Readings read_at(const Tensors& point) const;
  bool has_anything_smooth() const;
  void allow_for_rounding();
  // `smooth` is what moving all inputs has shown.
  Verdict judge_input(size_t input, const std::vector<bool>& smooth);

  const Differentiable& op_;
  const Derivative derivative_;
  const Point point_;
  Differentiand judged_, truth_;
  std::optional<size_t> moving_;  // the one input that the direction moves; by default all
  Tensors direction_;
  std::optional<Slopes> slopes_;
  Readings readings_;
  mutable std::optional<Tensors> results_;
};

}  // namespace optest
