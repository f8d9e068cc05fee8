// Finds the first foundation that is broken, since all that rests on it would fail too.
#include <ATen/ops/arange.h>
#include <c10/core/InferenceMode.h>

#include "engine/common/hash.h"
#include "engine/devices/foundations.h"
#include "engine/excuses/known_failures.h"
#include "engine/language/constants.h"
#include "engine/language/python.h"
#include "engine/libtorch/copies.h"
#include "engine/libtorch/errors.h"
#include "engine/libtorch/kernel_switch.h"
#include "engine/sweeps/sweep.h"

namespace optest {
namespace {

using Shape = std::vector<int64_t>;

const std::vector<std::pair<Size, Shape>> kFoundationShapes = {{Size::small, {2, 3, 4, 5}},
                                                               {Size::scalar, {}},
                                                               {Size::empty, {0, 3}},
                                                               {Size::tail, {4099}},
                                                               {Size::huge, {(1 << 18) + 3}}};

// Every bit of a float matters in them, but no conversion is near a tie.
constexpr const char* kPatternInPython = R"(
def pattern(shape, dtype):
    k = torch.arange(math.prod(shape), dtype=torch.float64).view(shape) * 7 % 101 + 1
    x = k % 2 if dtype == torch.bool else k / 4 + 2**-18 + 2**-40
    return (x * (1 + 2j) if dtype.is_complex else x).to(dtype)

def flipped(x):
    return x.resolve_conj().resolve_neg().contiguous().flip(-1)
)";

at::Tensor pattern(const Shape& shape, c10::ScalarType dtype) {
  const auto k = at::arange(c10::multiply_integers(shape), c10::kDouble)
                     .view(shape)
                     .mul(7)
                     .remainder(101)
                     .add(1);
  const auto x = dtype == c10::kBool ? k.remainder(2) : k.div(4).add(0x1p-18).add(0x1p-40);
  return (c10::isComplexType(dtype) ? x.mul(c10::complex<double>(1, 2)) : x).to(dtype);
}

Difference difference_from_cpu(const Foundation& foundation, const at::Tensor& x) {
  const at::Tensor expected = foundation.run(x, c10::kCPU), made = foundation.run(x, test_device());
  synchronize();
  const auto differs = [](Symptom symptom, const auto& got, const auto& wanted) {
    return Mismatch{symptom,
                    c10::str("gives the ", name_of(symptom), " ", got, ", expected ", wanted)};
  };
  if (made.dtype() != expected.dtype())
    return differs(Symptom::dtype, name_of(made.scalar_type()), name_of(expected.scalar_type()));
  if (made.sizes() != expected.sizes())
    return differs(Symptom::shape, made.sizes(), expected.sizes());
  if (made.numel() > 0 && made.strides() != expected.strides())
    return differs(Symptom::strides, made.strides(), expected.strides());
  if (!foundation.has_values) return std::nullopt;
  const auto got = plain_values(copy_to(made, c10::kCPU)).view(-1);
  const auto wanted = plain_values(expected).view(-1);
  const auto wrong = got.ne(wanted).nonzero();
  if (wrong.numel() == 0) return std::nullopt;
  const int64_t first = wrong[0].item<int64_t>();
  const auto spelt = [&](const at::Tensor& values) {
    return python_number(values[first].item(), values.scalar_type());
  };
  return Mismatch{Symptom::values,
                  c10::str("is wrong in ", wrong.numel(), " of ", got.numel(), " elements: number ",
                           first, " is ", spelt(got), ", expected ", spelt(wanted))};
}

class FoundationsTest {
 public:
  FoundationsTest(const Op& spec, const Settings& settings, Steps& steps)
      : settings_(settings), steps_(steps), known_(spec, settings) {}

  OpResult run() {
    for (const Foundation& foundation : all_foundations()) {
      for (const auto& [size, shape] : kFoundationShapes) {
        if (size != Size::small && !foundation.takes_any_shape) continue;
        for (const auto dtype : swept_dtypes()) {
          const at::Tensor plain = pattern(shape, dtype);
          for (const Layout layout : foundation.layouts) {
            const at::Tensor x = lay_out(plain, layout);
            if (layout != Layout::contiguous && x.is_same(plain)) continue;
            if (!check(foundation, x,
                       {.stated_case = nullptr, .dtype = dtype, .layout = layout, .size = size}))
              return std::move(result_);
          }
        }
      }
      if (broken_) return std::move(result_);
    }
    known_.note_stale(result_);
    return std::move(result_);
  }

 private:
  // Says whether to go on: each crash costs a worker.
  bool check(const Foundation& foundation, const at::Tensor& x, const Variation& variation) {
    const Probe probe{Check::foundations, foundation.name, "", nullptr, false, {}, {}, {}, {}};
    Traits traits = with_probe(traits_of(variation), probe, Kernel::loaded);
    const uint64_t step = stable_hash(foundation.what, ++calls_);
    if (known_.skip_of(traits)) return true;
    const auto fatal = steps_.enter(step);
    Difference mismatch;
    try {
      mismatch = fatal ? Mismatch{fatal->symptom(), "ends the process: " + fatal->cause}
                       : difference_from_cpu(foundation, x);
    } catch (const std::exception& error) {
      if (is_lack_of_kernel(brief(error))) return true;
      mismatch = Mismatch{Symptom::raises, "raises: " + brief(error)};
    }
    ++result_.cases;
    result_.note(Check::foundations, Status::passed);
    if (!mismatch) return true;
    traits[Trait::symptom] = {name_of(mismatch->symptom)};
    const KnownFailure* excuse = known_.excuse_for(traits, mismatch->message);
    if (excuse && !known_.confirm(*excuse, fatal.has_value())) return true;
    if (!excuse && broken_) {
      for (const Trait trait : {Trait::dtype, Trait::layout, Trait::size})
        result_.failures[*broken_].traits[trait].add(traits[trait].front());
    } else {
      report(foundation, x, traits, *mismatch, excuse);
    }
    return excuse || !fatal;
  }

  void report(const Foundation& foundation, const at::Tensor& x, const Traits& traits,
              const Mismatch& mismatch, const KnownFailure* excuse) {
    const std::string dtype = name_of(x.scalar_type());
    const std::string input = c10::str("pattern(", x.sizes(), ", torch.", dtype, ")");
    const std::string device = python_string(test_device().str());
    const std::string script = c10::str(
        python_loads(settings_), "place([], ", device, ", [])\n", kPatternInPython,
        "\ndef run(device):\n    x = ", python_layout(input, x), "\n    return ", foundation.python,
        "\n\nactual, expected = run(", device, "), run(\"cpu\")\n",
        "assert actual.dtype == expected.dtype and actual.shape == expected.shape\n",
        "assert actual.stride() == expected.stride()\n",
        foundation.has_values ? "check(move(actual, \"cpu\"), expected, rtol=0, atol=0)\n" : "");
    Failure failure{Check::foundations,
                    c10::str(foundation.what, " ", mismatch.message, "\n  ", foundation.python,
                             "\n  x = <", dtype, " ", x.sizes(), ", strides ", x.strides(),
                             ", offset ", x.storage_offset(), ">"),
                    whole_script(script), traits};
    if (excuse) {
      failure.known = excuse->reason, failure.known_source = excuse->source;
    } else {
      failure.message +=
          "\nNo op was tested. To go on all the same, give `op: foundations` a known failure.";
      failure.cause = foundation.what;
      broken_ = result_.failures.size();
    }
    result_.note(Check::foundations, excuse ? Status::known_failure : Status::failed);
    result_.failures.push_back(std::move(failure));
  }

  const Settings& settings_;
  Steps& steps_;
  KnownFailures known_;
  OpResult result_;
  std::optional<size_t> broken_;  // the position of the one failure that nothing excuses
  uint64_t calls_ = 0;
};

}  // namespace

OpResult test_foundations(const Op& foundations, const Settings& settings, Steps& steps) {
  const c10::InferenceMode as_in_every_test;
  const UseLoadedKernels loaded;
  return FoundationsTest(foundations, settings, steps).run();
}

}  // namespace optest
