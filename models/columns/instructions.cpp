// Lane code for each Op. Every step is one rounded operation, so all instruction sets give the same bits.
#include "models/columns/machine.hpp"

#include <numbers>
#include <utility>

#define HWY_TARGET_INCLUDE "models/columns/instructions.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

using columns::Column;
using columns::Instruction;
using columns::Machine;
using columns::Op;

HWY_INLINE RealFlags is_true(Reals test) { return test > real(0); }

HWY_INLINE Reals forgiving_floor(Reals number) {
  return hn::Floor(number + hn::Min(rounding_of(number), real(0.25)));
}

// The number is split as n log 2 + rest, and the rest goes through the series.
HWY_INLINE Reals exponential(Reals number) {
  constexpr double kLog2High = 0x1.62e42fee00000p-1;
  constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
  const Reals bounded = where(hn::Abs(number) < real(700), number, hn::CopySign(real(700), number));
  const Reals twos = hn::Floor(bounded * real(std::numbers::log2e) + real(0.5));
  const Reals rest = bounded - twos * real(kLog2High) - twos * real(kLog2Low);
  Reals sum = real(1);
  for (int term = 12; term > 0; --term) sum = real(1) + rest * real(1.0 / term) * sum;
  const hn::RebindToUnsigned<RealTag> bits;
  return sum * hn::BitCast(RealTag(), hn::ShiftLeft<52>(hn::BitCast(bits, twos + real(0x1p52 + 1023))));
}

// The number is split as 2^n times a rest near 1, whose logarithm is twice an inverse hyperbolic tangent.
HWY_INLINE Reals logarithm(Reals number) {
  const hn::RebindToUnsigned<RealTag> bits;
  const auto exponent = hn::ShiftRight<52>(hn::BitCast(bits, number * real(std::numbers::sqrt2)));
  const Reals twos = hn::Or(hn::BitCast(RealTag(), exponent), real(0x1p52)) - real(0x1p52 + 1023);
  const Reals scale = hn::BitCast(RealTag(), hn::ShiftLeft<52>(exponent));
  const Reals ratio = (number - scale) / (number + scale);
  Reals sum = real(0);
  for (int term = 19; term > 0; term -= 2) sum = real(2.0 / term) + ratio * ratio * sum;
  return twos * real(std::numbers::ln2) + ratio * sum;
}

// An operand's rows. A narrow column gives its one row for every seat.
class Operand {
 public:
  Operand(Machine& machine, Column column) : first_(&machine.row(column)), stride_(column.is_wide ? 1 : 0) {}

  HWY_INLINE RowOf<double>& operator[](int seat) const {
    return first_[static_cast<std::ptrdiff_t>(seat) * stride_];
  }

 private:
  RowOf<double>* first_;
  int stride_;
};

// A whole row is unrolled, unless that is lane by lane.
template <class Result>
HWY_INLINE void each(Machine& machine, const Instruction& instruction, const Result& result) {
  const auto& [first, second, third] = instruction.from;
  const RowOf<double>*a = &machine.row(first), *b = &machine.row(second), *c = &machine.row(third);
  const int a_stride = first.is_wide ? 1 : 0, b_stride = second.is_wide ? 1 : 0,
            c_stride = third.is_wide ? 1 : 0;
  RowOf<double>* to = &machine.row(instruction.to);
  for (const auto* end = to + (instruction.to.is_wide ? machine.layout.players : 1); to != end; ++to) {
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 16
#endif
    for (int lane = 0; lane < kBlock; lane += kRealLanes)
      store(*to, lane, result(load(*a, lane), load(*b, lane), load(*c, lane)));
    a += a_stride, b += b_stride, c += c_stride;
  }
}

template <Op kOp>
HWY_INLINE Reals simple(Reals a, Reals b) {
  if constexpr (kOp == Op::add) return a + b;
  if constexpr (kOp == Op::subtract) return a - b;
  if constexpr (kOp == Op::multiply) return a * b;
  if constexpr (kOp == Op::divide) return a / b;
  if constexpr (kOp == Op::lesser) return where(b < a, b, a);  // Min treats what is no number unevenly
  if constexpr (kOp == Op::greater) return where(b > a, b, a);
  return one_where(a > b);
}

// Simple instructions are numbered by their first Op, and then by any second, each way round. Floor comes
// last.
constexpr int kFollowings = 2 + 2 * columns::kSimpleOps;

template <int kNumber>
void do_simple(Machine& machine, const Instruction& instruction) {
  each(machine, instruction, [](Reals a, Reals b, Reals c) HWY_ATTR {
    constexpr int kFollowing = kNumber % kFollowings;
    constexpr auto kThen = static_cast<Op>(std::max(0, kFollowing - 1) / 2);
    const Reals first = simple<static_cast<Op>(kNumber / kFollowings)>(a, b);
    if constexpr (kFollowing == 0) return first;
    if constexpr (kFollowing == kFollowings - 1) return forgiving_floor(first);
    return kFollowing % 2 == 1 ? simple<kThen>(first, c) : simple<kThen>(c, first);
  });
}

template <int... kNumbers>
void do_any_simple(Machine& machine, const Instruction& instruction,
                   std::integer_sequence<int, kNumbers...> /*all*/) {
  static constexpr std::array kAll = {&do_simple<kNumbers>...};
  const int following = instruction.then
                            ? std::min(kFollowings - 1, 1 + 2 * static_cast<int>(*instruction.then) +
                                                            (instruction.is_turned ? 1 : 0))
                            : 0;
  kAll[static_cast<int>(instruction.op) * kFollowings + following](machine, instruction);
}

class Step {
 public:
  Step(Machine& machine, const Instruction& instruction)
      : machine_(machine),
        instruction_(instruction),
        players_(machine.layout.players),
        rows_(instruction.to.is_wide ? players_ : 1),
        to_(machine, instruction.to),
        a_(machine, instruction.from[0]),
        b_(machine, instruction.from[1]) {}

  // False if the program is to stop.
  HWY_INLINE bool take() const {
    if (instruction_.op == Op::stop_if_none) return any(a_, a_);
    if (instruction_.op <= Op::log) {
      work_out();
    } else {
      take_other();
    }
    return true;
  }

 private:
  // A macro, since a lambda must be told of the instruction set to be inlined.
#define WARGAUGE_EACH(result)                                                           \
  each(machine_, instruction_,                                                          \
       []([[maybe_unused]] Reals a, [[maybe_unused]] Reals b, [[maybe_unused]] Reals c) \
           HWY_ATTR { return result; })

  HWY_INLINE void work_out() const {
    switch (instruction_.op) {
      case Op::above:
        return WARGAUGE_EACH(one_where(exceeds(a, b)));
      case Op::at_least:
        return WARGAUGE_EACH(one_where(b - a <= rounding_of(b)));
      case Op::equal:
        return WARGAUGE_EACH(one_where(hn::Abs(a - b) <= rounding_of(a)));
      case Op::unequal:
        return WARGAUGE_EACH(one_where(hn::Abs(a - b) > rounding_of(a)));
      case Op::select:
        return WARGAUGE_EACH(where(is_true(a), b, c));
      case Op::floor:
        return WARGAUGE_EACH(forgiving_floor(a));
      case Op::absolute:
        return WARGAUGE_EACH(hn::Abs(a));
      case Op::root:
        return WARGAUGE_EACH(hn::Sqrt(hn::IfThenElseZero(a > real(0), a)));
      case Op::exp:
        return WARGAUGE_EACH(exponential(a));
      case Op::log:
        return WARGAUGE_EACH(logarithm(a));
      default:
        return WARGAUGE_EACH(a);
    }
  }
#undef WARGAUGE_EACH

  HWY_INLINE void take_other() const {
    switch (instruction_.op) {
      case Op::find:
        return find();
      case Op::entry:
        return read_entries();
      case Op::look:
        return look();
      case Op::total:
        return add_up();
      case Op::group_total:
        return add_up_groups();
      case Op::highest:
        return find_highest();
      case Op::break_ties:
        return break_ties();
      case Op::opponents:
        return add_opponents();
      case Op::fraction:
        return roll_fraction();
      case Op::roll:
        return roll();
      case Op::check:
        if (any(a_, b_)) throw_fault(machine_, instruction_);
        return;
      case Op::assign:
        return instruction_.detail >= 0 ? assign<false, true>() : assign<false, false>();
      case Op::accumulate:
        return instruction_.detail >= 0 ? assign<true, true>() : assign<true, false>();
      case Op::observe:
        return observe(machine_.scores->real_sums(instruction_.detail));
      case Op::observe_common:
        return observe(machine_.scores->real_common_sums(instruction_.detail));
      default:
        return run_singly(machine_, instruction_);
    }
  }

  HWY_INLINE bool any(const Operand& test, const Operand& other) const {
    const bool is_wide = instruction_.from[0].is_wide || instruction_.from[1].is_wide;
    for (int seat = 0; seat < (is_wide ? players_ : 1); ++seat) {
      Reals found = real(0);
      for (int lane = 0; lane < kBlock; lane += kRealLanes)
        found = hn::Or(found, hn::And(load(test[seat], lane), load(other[seat], lane)));
      if (!hn::AllFalse(RealTag(), is_true(found))) return true;
    }
    return false;
  }

  HWY_INLINE void find() const {
    const std::vector<Range>& headings = machine_.layout.headings[instruction_.detail];
    each(machine_, instruction_, [&headings](Reals value, Reals, Reals) HWY_ATTR {
      const Reals most = value + rounding_of(value), least = value - rounding_of(value);
      Reals found = real(-1), number = real(0);
      for (const Range& heading : headings) {
        found = where(hn::And(most >= real(heading.low), least <= real(heading.high)), number, found);
        number += real(1);
      }
      return found;
    });
  }

  HWY_INLINE void read_entries() const {
    Row places;
    for (int seat = 0; seat < rows_; ++seat) {
      for (int lane = 0; lane < kBlock; lane += kRealLanes) store_reals(places, lane, load(a_[seat], lane));
      look_up(machine_.layout.tables[instruction_.detail].data(), places, to_[seat]);
    }
  }

  HWY_INLINE void look() const {
    for (int seat = 0; seat < players_; ++seat)
      look_across(&a_[0], machine_.links[instruction_.detail][seat], to_[seat]);
  }

  HWY_INLINE void add_up() const {
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      Reals sum = real(0);
      for (int seat = 0; seat < players_; ++seat)
        sum += hn::IfThenElseZero(is_true(load(a_[seat], lane)), load(b_[seat], lane));
      store(to_[0], lane, sum);
    }
  }

  HWY_INLINE void add_up_groups() const {
    for (int seat = 0; seat < players_; ++seat) {
      for (int lane = 0; lane < kBlock; lane += kRealLanes) {
        const Reals group = load(b_[seat], lane);
        Reals sum = real(0);
        for (int other = 0; other < players_; ++other)
          sum += hn::IfThenElseZero(hn::Abs(load(b_[other], lane) - group) <= rounding_of(group),
                                    load(a_[other], lane));
        store(to_[seat], lane, sum);
      }
    }
  }

  HWY_INLINE void find_highest() const {
    for (int lane = 0; lane < kBlock; lane += kRealLanes) {
      Reals most = real(-HUGE_VAL);
      for (int seat = 0; seat < players_; ++seat) {
        const Reals value = load(b_[seat], lane);
        most = where(hn::And(is_true(load(a_[seat], lane)), value > most), value, most);
      }
      store(to_[0], lane, hn::IfThenElseZero(most > real(-HUGE_VAL), most));
    }
  }

  HWY_INLINE void break_ties() const {
    for (int seat = 0; seat < players_; ++seat) {
      for (int lane = 0; lane < kBlock; lane += kRealLanes) {
        const Reals level = load(a_[seat], lane);
        const Reals bar = load(b_[seat], lane) + rounding_of(load(b_[seat], lane));
        Reals rank = level;
        for (int other = 0; other < players_; ++other)
          rank += one_where(hn::And(load(a_[other], lane) == level, load(b_[other], lane) > bar));
        store(to_[seat], lane, rank);
      }
    }
  }

  HWY_INLINE void add_opponents() const {
    for (int seat = 0; seat < players_; ++seat) {
      for (int lane = 0; lane < kBlock; lane += kRealLanes) {
        Reals sum = real(0);
        for (int other = 0; other < players_; ++other) {
          const Reals times = load(machine_.meetings[seat * players_ + other], lane);
          sum += hn::IfThenElseZero(is_true(times), times * load(a_[other], lane));
        }
        store(to_[seat], lane, sum);
      }
    }
  }

  HWY_INLINE void roll_fraction() const {
    machine_.draw(machine_.layout.dice[instruction_.detail].purpose);
    for (int seat = 0; seat < players_; ++seat) {
      const WordRow& words = machine_.word(seat);
      RowOf<double>& to = to_[seat];
      for (int lane = 0; lane < kBlock; lane += kRealLanes) store(to, lane, load_fractions(words, lane));
    }
  }

  // Die by die, for as long as anyone has one left.
  HWY_INLINE void roll() const {
    machine_.fill(instruction_.to, 0);
    Reals most = real(1);
    for (int die = 0; !hn::AllFalse(RealTag(), most > real(die)); ++die) {
      machine_.draw(machine_.layout.dice[instruction_.detail].purpose, die);
      for (int seat = 0; seat < players_; ++seat) {
        const WordRow& words = machine_.word(seat);
        for (int lane = 0; lane < kBlock; lane += kRealLanes) {
          const Reals count = load(a_[seat], lane);
          const Reals face =
              hn::Floor(load_draws(words, lane) * load(b_[seat], lane) * real(0x1p-32)) + real(1);
          store(to_[seat], lane, load(to_[seat], lane) + hn::IfThenElseZero(count > real(die), face));
          most = hn::Max(most, count);
        }
      }
    }
  }

  template <bool kIsAdded, bool kIsChecked>
  HWY_INLINE void assign() const {
    const auto [low, high] = instruction_.limits;
    if (std::isinf(low) && std::isinf(high))
      return assign_held<kIsAdded, kIsChecked>([](Reals value) HWY_ATTR { return value; });
    assign_held<kIsAdded, kIsChecked>([least = real(low), most = real(high)](Reals value) HWY_ATTR {
      if constexpr (!kIsChecked) return hn::Min(hn::Max(value, least), most);
      return simple<Op::lesser>(simple<Op::greater>(value, least), most);
    });
  }

  template <bool kIsAdded, bool kIsChecked, class Held>
  HWY_INLINE void assign_held(const Held& held) const {
    RealFlags is_sound = is_true(real(1));
    for (int seat = 0; seat < rows_; ++seat) {
      const RowOf<double>&tests = a_[seat], &values = b_[seat];
      RowOf<double>& to = to_[seat];
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 16
#endif
      for (int lane = 0; lane < kBlock; lane += kRealLanes) {
        const Reals before = load(to, lane), value = load(values, lane);
        const Reals kept = where(is_true(load(tests, lane)), held(kIsAdded ? before + value : value), before);
        if constexpr (kIsChecked) is_sound = hn::And(is_sound, hn::Abs(kept) <= real(columns::kLargest));
        store(to, lane, kept);
      }
    }
    if (!hn::AllTrue(RealTag(), is_sound)) throw_fault(machine_, instruction_);
  }

  // Seat by seat, with a few vectors abreast so that no sum waits on its last.
  HWY_INLINE void observe(std::span<RowOf<double>, 2> sums) const {
    constexpr int kAbreast = 4;
    for (int first = 0; first < kBlock; first += kAbreast * kRealLanes) {
      std::array<Reals, kAbreast> values, cases;
      values.fill(real(0));
      cases.fill(real(0));
      for (int seat = 0; seat < players_; ++seat) {
        for (int i = 0, lane = first; i < kAbreast; ++i, lane += kRealLanes) {
          const Reals test = load(a_[seat], lane);
          values[i] += hn::IfThenElseZero(is_true(test), load(b_[seat], lane));
          cases[i] += test;
        }
      }
      for (int i = 0, lane = first; i < kAbreast; ++i, lane += kRealLanes) {
        store(sums[0], lane, load(sums[0], lane) + values[i]);
        store(sums[1], lane, load(sums[1], lane) + cases[i]);
      }
    }
  }

  Machine& machine_;
  const Instruction& instruction_;
  const int players_;
  const int rows_;  // of the result
  const Operand to_, a_, b_;
};

void fill_column(Machine& machine, Column column, double value) {
  each(machine, {.to = column}, [value](Reals, Reals, Reals) HWY_ATTR { return real(value); });
}

bool run_program(Machine& machine, const columns::Program& program) {
  for (const Instruction& instruction : program) {
    if (is_simple(instruction.op)) {
      do_any_simple(machine, instruction,
                    std::make_integer_sequence<int, columns::kSimpleOps * kFollowings>());
    } else if (!Step(machine, instruction).take()) {
      return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(fill_column);
HWY_EXPORT(run_program);

void columns::Machine::fill(Column column, double value) {
  HWY_DYNAMIC_DISPATCH(fill_column)(*this, column, value);
}

bool columns::Machine::run_all(const Program& program) {
  return HWY_DYNAMIC_DISPATCH(run_program)(*this, program);
}

}  // namespace wargauge
#endif
