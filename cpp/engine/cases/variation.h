// One way to run a stated case: a plain value that the sweeps vary and a failure shrinks.
#pragma once

#include "engine/language/interpreter.h"
#include "engine/libtorch/layouts.h"
#include "engine/plan/plan.h"

namespace optest {

// What is done to one argument after the case has been evaluated.
enum class Twist {
  none,
  broadcast_last,
  broadcast_first,
  drop_first,
  zero_dim,
  twice,
  int32_indices,
  wrong_shape,
  wrong_dim,
  // For these, `level` says which of several.
  scalar,
  all_nan,
  odd_item,
  orthogonal,
  singular,
  bad_index,
  out_of_order,
  bad_rank,
  bad_size,
  bad_integer,
  zero,
  identity,
  neighbour,
  all_empty  // of every tensor that has the dimension `level`
};

// Note [Aims]
// An ordinary variation meets nearly every probe. The others are extreme, costly or invalid, and
// meet only the probes that were written for them. Their values do not follow --seed, since each
// is on the edge of what a dtype or a kernel can do, and --explore varies them instead.

struct Variation {
  const StatedCase* stated_case;
  c10::ScalarType dtype;
  std::string mixed = {};  // the binding that has `mixed_dtype` instead
  c10::ScalarType mixed_dtype = c10::kFloat;
  Layout layout = Layout::contiguous;
  std::optional<size_t> laid_out = {};  // the one argument that has the layout; by default all
  bool all_but_that = false;            // `laid_out` is the one argument that does not have it
  Fill fill = Fill::plain;
  Size size = Size::small;
  std::map<std::string, std::vector<int64_t>> lengths = {};  // symbols not at their stated value
  std::map<Choice, size_t> picks = {};
  Twist twist = Twist::none;
  size_t twisted = 0;  // the argument's position
  Aim aim = Aim::ordinary;
  int64_t level = 0;        // of a twist, a probe or `scaled`; for a band, how many operands it has
  std::string scaled = {};  // the binding whose values are 2^level times plain ones
  std::optional<int64_t> focus = {};   // the one element of a band that every element is
  std::optional<double> special = {};  // the one that `nonfinite` holds, or that `scalar` is
  uint64_t draw = 0;                   // selects the random values

  const std::vector<int64_t>& lengths_of(const SizeSymbol& symbol) const;
  // Gives every size symbol that allows it this length in all its dimensions.
  void set_all_lengths(int64_t length);
  bool is_invalid() const {
    return twist == Twist::wrong_shape || twist == Twist::wrong_dim || twist == Twist::all_empty ||
           (twist >= Twist::bad_index && twist <= Twist::bad_integer);
  }
  // The same in every process.
  uint64_t id() const;
};

Traits traits_of(const Variation& variation);

}  // namespace optest
