// What to test, as a value. codegen/plan/data.py writes it, and docs/architecture.md describes it.
#pragma once

#include <limits>

#include "engine/plan/expression.h"
#include "engine/plan/words.h"

namespace optest {

using OptionalText = std::optional<std::string>;

// A length, or with `is_shape` a whole list of them.
struct SizeSymbol {
  std::string name;
  bool is_shape = false;
  std::vector<int64_t> small = {};
  std::vector<int64_t> large = {};
  int64_t min = 0;
  int64_t max = std::numeric_limits<int64_t>::max();
  size_t min_rank = 0;

  bool allows(const std::vector<int64_t>& lengths) const;
};

struct StatedCase {
  std::string text;  // all of its bindings, which seeds and steps are named by
  std::vector<SizeSymbol> symbols;
  std::vector<Binding> bindings;  // an argument with none takes its schema's default
  // A traced call runs as it is, with no sweeps. It was first seen at "model (file:line)", and
  // stands for so many distinct calls.
  OptionalText source;
  int rows = 0;

  bool traced() const { return source.has_value(); }
};

struct KnownFailure {
  Traits when;
  OptionalText message;  // a part of the failure's message
  std::string reason;
  std::string source;  // "file:line"
  bool built_in = false;
  bool skip = false;  // do not run what matches
};

struct ToleranceEntry {
  Traits when;
  double rtol = 0;
  double atol = 0;
  bool built_in = false;
};

struct Exemption {
  Traits when;  // if it is empty, the whole check or sweep is left out
};

struct Op {
  std::string name;  // "add.Tensor", or "myops::scale" outside ATen
  Words answers_to;  // the names by which --ops selects it
  std::string test;  // GoogleTest's "suite.name"
  std::string family;
  Origin origin = Origin::function;
  std::vector<std::string> schemas;  // of a custom op and its siblings, as they were declared
  OptionalText out;
  OptionalText in_place;                // for an op that is in-place itself, its functional form
  Kernel kernel = Kernel::fallback;     // that Static Runtime is to run
  std::optional<Kernel> kernel_of_all;  // with --kernels all, where that may be another
  OptionalText skip;                    // why the op is not tested
  bool skipped_by_user = false;
  OptionalText needs;        // the only device type that has the op
  OptionalText reference;    // an ATen overload's name, or the source of a TorchScript def
  std::string reference_at;  // "file:line"
  bool guessed = false;      // the values are the defaults alone
  Words guessed_choices;     // of a custom op, the arguments whose one_of no entry wrote
  bool random = false;
  bool broadcasts = false;
  OptionalText trivial;  // why constant, empty or unchanged results are the op's nature
  OptionalText dtype;    // of rand() in the stated cases; by default the first accepted
  Words dtypes;          // to sweep; by default all
  std::map<std::string, Exemption> exempt;  // by the name of a check or a sweep
  Words on_cpu;                             // arguments that stay on the CPU
  Words matrices;                           // arguments that may be any matrix
  OptionalText exact;                       // its formula, for codegen/exact/
  std::optional<Expr> compare;         // a list, over `result`, that defines a non-unique result
  std::optional<Expr> across_devices;  // the same, of what all devices have in common
  std::optional<Expr> differentiable;  // the same, of what has a derivative
  std::optional<Expr> directions;    // for each argument, the part of a direction that it may take
  std::optional<Expr> distribution;  // the probability of a draw of at most `result`
  std::vector<StatedCase> cases;     // traced ones first
  int64_t calls = 0;                 // how often the traced models call it
  std::vector<KnownFailure> known_failures;
  std::vector<ToleranceEntry> tolerances;

  bool is_custom() const { return origin == Origin::custom; }
  // Such an op is held against itself alone.
  bool lacks_reference() const { return is_custom() && !reference; }
  bool is_exempt(const std::string& check_or_sweep) const;
  // The dtypes to try for the stated cases, in order.
  Words stated_dtypes() const;
};

using Ops = std::vector<const Op*>;

// Traced calls that no test runs.
struct SkippedRows {
  std::string source;
  std::string reason;
  int rows = 1;
};

struct Plan {
  std::vector<Op> ops;
  std::vector<SkippedRows> skipped_rows;
  Op foundations = {};  // stands for a device's allocation, copies and views, and has no cases
};

// From JSON objects, whose members together make the plan. Lists under one key are joined.
Plan read_plan(const std::vector<std::string_view>& parts);

}  // namespace optest
