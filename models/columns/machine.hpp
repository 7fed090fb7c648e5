// One thread's columns, and the running of programs over them.
#pragma once

#include <exception>

#include "models/columns/program.hpp"
#include "sim/scores.hpp"

namespace wargauge::columns {

using Reals = RowOf<double>;

// A `check` or an `assign` that failed, in the first campaign of the block for which it did.
struct Fault : std::exception {
  Fault(int fault, int seat_at_fault, int its_lane, double its_value)
      : number(fault), seat(seat_at_fault), lane(its_lane), value(its_value) {}

  int number;
  int seat;
  int lane;
  double value;
};

constexpr std::int16_t link_to(int seat) { return static_cast<std::int16_t>(seat * kBlock); }

class Machine {
 public:
  static constexpr int kMostDice = 1000;  // in one roll

  explicit Machine(const Layout& shared);

  Reals& row(Column column, int seat = 0) { return memory_[column.row + (column.is_wide ? seat : 0)]; }
  const Reals& row(Column column, int seat = 0) const {
    return memory_[column.row + (column.is_wide ? seat : 0)];
  }
  std::span<const Reals> rows(Column wide) const {
    return std::span(memory_).subspan(wide.row, layout.players);
  }
  void fill(Column column, double value);

  // False if it stopped for want of anyone to act on. Throws Fault.
  bool run(const Program& program) { return program.empty() || run_all(program); }

  // A draw for each seat, by seat, which lasts until the next is made. `die` tells apart those of one roll.
  const WordRow& word(int seat) const { return words_[seat]; }
  void draw(std::uint32_t purpose, int die = 0);

  // As many draws as one seat of one campaign may want.
  DiceStream stream(std::uint32_t purpose, int seat, int lane) const;

  const Layout& layout;
  DiceAddress address;  // of the block's first campaign
  int step = 0;         // tells apart the turns of a round: below 2^16
  Scores* scores = nullptr;
  std::array<std::vector<Row>, 2> links;  // for `look`: by seat, the `link_to` another
  std::vector<Reals> meetings;            // for `opponents`: by seat and then by seat, if it is used

 private:
  bool run_all(const Program& program);

  std::vector<Reals> memory_;
  std::vector<WordRow> words_;
};

// For the instructions that are done one number at a time.
void run_singly(Machine& machine, const Instruction& instruction);

// Throws the Fault of an instruction that has just been found to have one.
[[noreturn]] void throw_fault(const Machine& machine, const Instruction& instruction);

}  // namespace wargauge::columns
