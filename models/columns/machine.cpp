#include "models/columns/machine.hpp"

#include <cmath>
#include <stdexcept>

namespace wargauge::columns {
namespace {

// `result(a, b, c, seat, lane)` gives each number.
template <class Result>
void each_number(Machine& machine, const Instruction& instruction, const Result& result) {
  for (int seat = 0; seat < (instruction.to.is_wide ? machine.layout.players : 1); ++seat) {
    const Reals& first = machine.row(instruction.from[0], seat);
    const Reals& second = machine.row(instruction.from[1], seat);
    const Reals& third = machine.row(instruction.from[2], seat);
    Reals& results = machine.row(instruction.to, seat);
    for (int lane = 0; lane < kBlock; ++lane)
      results[lane] = result(first[lane], second[lane], third[lane], seat, lane);
  }
}

}  // namespace

Machine::Machine(const Layout& shared) : layout(shared), memory_(shared.rows), words_(shared.players) {
  for (std::vector<Row>& named : links) named.resize(layout.players);
  for (const auto& [number, value] : layout.constants) memory_[number].fill(value);
}

void Machine::draw(std::uint32_t purpose, int die) {
  static_assert(kMaxPlayers <= 1 << 6 && kMostDice < 1 << 10);
  address.purpose = purpose;
  roll_rows(address, static_cast<std::uint32_t>(step) << 16U | static_cast<std::uint32_t>(die) << 6U, words_);
}

DiceStream Machine::stream(std::uint32_t purpose, int seat, int lane) const {
  constexpr std::uint32_t kOdd = 0x9E3779B1;
  return DiceStream({address.seed, address.campaign + lane, address.round,
                     purpose + kOdd * static_cast<std::uint32_t>(1 + seat + step * kMaxPlayers)});
}

void run_singly(Machine& machine, const Instruction& instruction) {
  if (instruction.op == Op::power) {
    return each_number(machine, instruction, [](double base, double exponent, double, int, int) {
      return std::pow(base, exponent);
    });
  }
  const DiceSite& site = machine.layout.dice[instruction.detail];
  if (instruction.op == Op::roll_each) {
    return each_number(machine, instruction,
                       [&](double count, double sides, double keep, int seat, int lane) {
                         if (count == 0) return 0;
                         DiceTerm term = site.term;
                         term.count = static_cast<int>(count);
                         term.sides = static_cast<int>(sides);
                         term.keep = static_cast<int>(keep);
                         DiceStream dice = machine.stream(site.purpose, seat, lane);
                         return term.roll(dice);
                       });
  }
  machine.draw(site.purpose);
  each_number(machine, instruction, [&](double amount, double chance, double, int seat, int lane) {
    if (amount == 0) return 0;
    const double fraction = (machine.word(seat)[lane] + 0.5) * 0x1p-32;
    return instruction.op == Op::poisson ? poisson_at(fraction, amount)
                                         : binomial_at(fraction, static_cast<int>(amount), chance);
  });
}

void throw_fault(const Machine& machine, const Instruction& instruction) {
  const auto& [where, second, third] = instruction.from;
  const bool is_check = instruction.op == Op::check;
  for (int lane = 0; lane < kBlock; ++lane) {
    for (int seat = 0; seat < machine.layout.players; ++seat) {
      const double value = machine.row(is_check ? second : instruction.to, seat)[lane];
      if (machine.row(where, seat)[lane] != 0 && (is_check ? value != 0 : !(std::abs(value) <= kLargest)))
        throw Fault(instruction.detail, seat, lane, is_check ? machine.row(third, seat)[lane] : value);
    }
  }
  throw std::logic_error("a fault was seen, and cannot be found");
}

}  // namespace wargauge::columns
