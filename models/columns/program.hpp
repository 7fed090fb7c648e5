// Sums that are done a column at a time. A column has a number for every player of a block's campaigns, so
// choosing the next instruction costs almost nothing beside doing it.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/parameter.hpp"
#include "sim/rolls.hpp"

namespace wargauge::columns {

constexpr Range kUnknown = {-HUGE_VAL, HUGE_VAL};
constexpr double kLargest = 1e12;  // that may be kept: up to here, `exceeds` tells halves apart

// A place in a machine's memory: a row for each seat, or one row for them all.
struct Column {
  int row = 0;
  bool is_wide = false;
};

// The operands are a, b and c. A test gives 0 or 1, and forgives rounding as `exceeds` does.
enum class Op : std::uint8_t {
  // Any two of these simple ones can be done in one pass.
  add,
  subtract,
  multiply,
  divide,
  lesser,
  greater,
  strictly_above,  // which forgives nothing

  above,
  at_least,
  equal,
  unequal,
  copy,
  select,  // b where a, and c elsewhere
  floor,   // which forgives rounding too
  absolute,
  root,
  exp,
  log,
  power,

  find,   // which of the layout's `headings[detail]` holds a, or -1
  entry,  // number a of the layout's `tables[detail]`

  look,         // a, from the seat that the machine's `links[detail]` name
  total,        // of b, over the seats where a
  highest,      // likewise; 0 if there are none
  group_total,  // of a, over the seats that have the same b
  break_ties,   // the ranks a, with those that are level put in order of b
  opponents,    // the total of a over each seat's meetings

  // These roll the layout's `dice[detail]`.
  fraction,   // from 0 to 1
  roll,       // a plain dice of b sides
  roll_each,  // the same for dice that are not plain, keeping c
  binomial,
  poisson,

  // The rest act, for the seats where a, and give nothing.
  stop_if_none,
  check,           // a fault, numbered `detail`, wherever b; c is the value to quote
  assign,          // b goes to `to`, within `limits`; it is fault `detail` if that is over kLargest
  accumulate,      // likewise, but b is added to what is there
  observe,         // b counts towards the average of measure `detail`
  observe_common,  // likewise
};

constexpr int kSimpleOps = static_cast<int>(Op::above);
constexpr bool is_simple(Op op) { return op < Op::above; }

struct Instruction {
  Op op = Op::copy;
  Column to;
  std::array<Column, 3> from;
  int detail = 0;
  std::optional<Op> then = {};  // `floor`; or a second simple one, of the first's result and c
  bool is_turned = false;       // of c and that result
  Range limits = kUnknown;
};

using Program = std::vector<Instruction>;

struct DiceSite {
  std::uint32_t purpose = 0;
  DiceTerm term = {};  // for `roll_each`
};

// What a set of programs have in common.
struct Layout {
  int players = 0;
  int rows = 0;
  std::vector<std::pair<int, double>> constants;  // by row
  std::vector<std::vector<Range>> headings;
  std::vector<std::vector<double>> tables;
  std::vector<DiceSite> dice;

  Column add_column(bool is_wide) {
    const Column added{rows, is_wide};
    rows += is_wide ? players : 1;
    return added;
  }
};

}  // namespace wargauge::columns
