// A lane is a pair of break points. Each does its sums in the same order, so every instruction set gives the
// same chances to the last bit, and so the same layout of draws.
#include "models/battle/attrition_chain.hpp"

#include <algorithm>

#define HWY_TARGET_INCLUDE "models/battle/attrition_chain.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::battle::HWY_NAMESPACE {
namespace {

using namespace wargauge::HWY_NAMESPACE;

// The chance that a falling element is worth 1, 2, 3 or 4 AP.
constexpr std::array<double, 4> kElementSizes = {0.15, 0.65, 0.05, 0.15};
constexpr int kLargestElement = kElementSizes.size();

// As LossKinds numbers them.
enum Ending { attacker_wins, stronghold_falls, defender_wins, kEndings };

Winner winner_of(int ending) { return static_cast<Winner>(ending / 2); }

// A number for each pair of break points.
struct alignas(kRealLanes * sizeof(double)) PerPair : std::array<double, kRealLanes> {};

HWY_INLINE Reals read(const PerPair& numbers) { return hn::Load(RealTag(), numbers.data()); }
HWY_INLINE void write(PerPair& numbers, Reals value) { hn::Store(value, RealTag(), numbers.data()); }
HWY_INLINE void raise(PerPair& numbers, Reals more) { write(numbers, read(numbers) + more); }

// AP, from each side.
struct Gone {
  int attacker, defender;
};

// The chance of reaching each state with some AP gone from the attacker: by the defender's AP gone, then
// whether the attacker's general is down, and the defender's.
using States = std::array<std::array<std::array<PerPair, 2>, 2>, kArmyPoints + 1>;

// An element reaches only so far ahead, so the same few rows serve in turn, and stay in the cache.
using StateRows = std::array<States, kLargestElement + 1>;

// A chance and its opposite.
struct Risk {
  explicit HWY_INLINE Risk(double chance) : yes(real(chance)), no(real(1 - chance)) {}

  Reals yes, no;
};

HWY_INLINE Reals breaks_of(std::span<const BreakPoints> pairs, int BreakPoints::*side) {
  PerPair breaks{};
  for (std::size_t lane = 0; lane < pairs.size(); ++lane) breaks[lane] = pairs[lane].*side;
  return read(breaks);
}

// Losses only grow, so one pass in order of AP gone carries every chance to the battle's end, where a
// `Ledger` takes it. Whether a fallen general was lost or destroyed has no effect, and is settled there.
template <class Ledger>
class Pass {
 public:
  HWY_INLINE Pass(const Chain& chain, std::span<const BreakPoints> pairs, Ledger ledger)
      : attacker_breaks_(breaks_of(pairs, &BreakPoints::attacker)),
        defender_breaks_(breaks_of(pairs, &BreakPoints::defender)),
        general_falls_(chain.general_risk),
        general_is_lost_(chain.general_lost_share),
        bound_ends_(chain.bound_ends),
        stronghold_falls_(chain.stronghold_risk),
        chain_(chain),
        ledger_(ledger) {}

  // The rows must be all zero, and are left so.
  HWY_INLINE void run(StateRows& rows) {
    for (int attacker = 0; attacker <= kArmyPoints; ++attacker) {
#pragma GCC unroll 5
      for (int more = 0; more <= kLargestElement; ++more)
        ahead_[more] = &rows[std::min(attacker + more, kArmyPoints) % rows.size()];
      if (attacker == 0) element_falls<false, false>({0, 0}, real(1));
      for (int defender = 0; defender <= kArmyPoints; ++defender) {
        ledger_.turn_to({attacker, defender});
        after_a_fall<false, false>({attacker, defender});
        after_a_fall<false, true>({attacker, defender});
        after_a_fall<true, false>({attacker, defender});
        after_a_fall<true, true>({attacker, defender});
      }
    }
  }

 private:
  template <bool kAttackerDown, bool kDefenderDown>
  HWY_INLINE void after_a_fall(Gone gone) {
    PerPair& state = states(0)[gone.defender][kAttackerDown][kDefenderDown];
    const Reals chance = read(state);
    write(state, real(0));
    if (gone.attacker == kArmyPoints) return end<kAttackerDown, kDefenderDown>(defender_wins, chance);
    if (gone.defender == kArmyPoints) return end<kAttackerDown, kDefenderDown>(attacker_wins, chance);

    const Reals bound_ended = chance * bound_ends_.yes;
    const Reals tested = bound_ended * stronghold_falls_.no;
    end<kAttackerDown, kDefenderDown>(stronghold_falls, bound_ended * stronghold_falls_.yes);
    Reals beaten = real(0);
    if (gone.attacker > gone.defender) {
      beaten = kAttackerDown ? tested : if_broken(gone.attacker, attacker_breaks_, tested);
      end<kAttackerDown, kDefenderDown>(defender_wins, beaten);
    } else if (gone.defender > gone.attacker) {
      beaten = kDefenderDown ? tested : if_broken(gone.defender, defender_breaks_, tested);
      end<kAttackerDown, kDefenderDown>(attacker_wins, beaten);
    }
    element_falls<kAttackerDown, kDefenderDown>(gone, chance * bound_ends_.no + (tested - beaten));
  }

  static HWY_INLINE Reals if_broken(int gone, Reals breaks, Reals chance) {
    return hn::IfThenElseZero(real(gone) >= breaks, chance);
  }

  template <bool kAttackerDown, bool kDefenderDown>
  HWY_INLINE void element_falls(Gone gone, Reals chance) {
    const auto [attackers, defenders] = chain_.next_to_fall[gone.defender - gone.attacker + kArmyPoints];
#pragma GCC unroll 4
    for (int size = 1; size <= kLargestElement; ++size) {
      auto& own = states(size)[gone.defender];
      may_be_general<kAttackerDown>(chance * real(attackers) * real(kElementSizes[size - 1]),
                                    own[0][kDefenderDown], own[1][kDefenderDown]);
      auto& enemy = states(0)[std::min(gone.defender + size, kArmyPoints)][kAttackerDown];
      may_be_general<kDefenderDown>(chance * real(defenders) * real(kElementSizes[size - 1]), enemy[0],
                                    enemy[1]);
    }
  }

  template <bool kAlreadyDown>
  HWY_INLINE void may_be_general(Reals chance, PerPair& safe, PerPair& down) const {
    if (kAlreadyDown) return raise(down, chance);
    raise(safe, chance * general_falls_.no);
    raise(down, chance * general_falls_.yes);
  }

  template <bool kAttackerDown, bool kDefenderDown>
  HWY_INLINE void end(Ending ending, Reals chance) {
    if (!kAttackerDown) return end<kDefenderDown>(ending, General::safe, chance);
    end<kDefenderDown>(ending, General::lost, chance * general_is_lost_.yes);
    end<kDefenderDown>(ending, General::destroyed, chance * general_is_lost_.no);
  }

  template <bool kDefenderDown>
  HWY_INLINE void end(Ending ending, General attacker, Reals chance) {
    if (!kDefenderDown) return ledger_.add(ending, attacker, General::safe, chance);
    ledger_.add(ending, attacker, General::lost, chance * general_is_lost_.yes);
    ledger_.add(ending, attacker, General::destroyed, chance * general_is_lost_.no);
  }

  // Those in which the attacker has lost this much more.
  HWY_INLINE States& states(int more) { return *ahead_[more]; }

  Reals attacker_breaks_, defender_breaks_;
  Risk general_falls_, general_is_lost_, bound_ends_, stronghold_falls_;
  std::array<States*, kLargestElement + 1> ahead_{};
  const Chain& chain_;
  Ledger ledger_;
};

struct OutcomeLedger {
  HWY_INLINE void turn_to(Gone next) { gone = next; }

  HWY_INLINE void add(Ending ending, General attacker, General defender, Reals chance) const {
    PerPair chances;
    write(chances, chance);
    if (chances[0] != 0) list(ending, attacker, defender, chances[0]);
  }

  // Filled in place: copying a struct just built from single bytes stalls the processor.
  void list(Ending ending, General attacker, General defender, double chance) const {
    Outcome& outcome = outcomes.emplace_back();
    outcome.winner = winner_of(ending);
    outcome.attacker = {static_cast<std::uint8_t>(gone.attacker), 0, attacker};
    outcome.defender = {static_cast<std::uint8_t>(gone.defender), 0, defender};
    outcome.stronghold_captured = ending == stronghold_falls;
    outcome.chance = chance;
  }

  Outcomes& outcomes;
  Gone gone{};
};

struct WinnerLedger {
  static HWY_INLINE void turn_to(Gone /*next*/) {}

  HWY_INLINE void add(Ending ending, General /*attacker*/, General /*defender*/, Reals chance) const {
    raise(sums[static_cast<int>(winner_of(ending))], chance);
  }

  std::array<PerPair, 2>& sums;
};

// Its sums are by the attacker's kind of losses, the defender's, and then the ending.
using ClassSums = std::vector<std::array<PerPair, kEndings>>;

struct ClassLedger {
  HWY_INLINE void turn_to(Gone next) {
#pragma GCC unroll 3
    for (std::size_t general = 0; general < rows.size(); ++general) {
      rows[general] = sums + kinds.class_number(0, kinds.of[next.attacker][general], 0);
      columns[general] = kinds.of[next.defender][general];
    }
  }

  HWY_INLINE void add(Ending ending, General attacker, General defender, Reals chance) const {
    raise(rows[static_cast<int>(attacker)][columns[static_cast<int>(defender)]][ending], chance);
  }

  const LossKinds& kinds;
  ClassSums::pointer sums;
  std::array<ClassSums::pointer, 3> rows{};  // by General
  std::array<std::ptrdiff_t, 3> columns{};
};

// Of the classes that can happen in any lane.
struct ClassSum {
  std::int16_t number;
  const PerPair* chances;
};

std::array<std::vector<ClassSum>, 3> possible_classes(const ClassSums& sums) {
  std::array<std::vector<ClassSum>, 3> runs;
  runs.front().reserve(2 * sums.size());
  runs.back().reserve(sums.size());
  for (std::size_t ending = 0; ending < kEndings; ++ending) {
    for (std::size_t kinds = 0; kinds < sums.size(); ++kinds) {
      if (hn::AllFalse(RealTag(), read(sums[kinds][ending]) > real(0))) continue;
      (ending == defender_wins ? runs.back() : runs.front()).emplace_back() = {
          static_cast<std::int16_t>(ending * sums.size() + kinds), &sums[kinds][ending]};
    }
  }
  return runs;
}

void read_lane(const std::vector<ClassSum>& classes, int lane, std::vector<Choice>& run) {
  run.resize(classes.size());
  Choice* next = run.data();
  for (const auto [number, chances] : classes) {
    next->outcome = number;
    next->weight = (*chances)[lane];
    next += next->weight > 0 ? 1 : 0;
  }
  run.resize(next - run.data());
}

Outcomes list_in_lanes(const Chain& chain, BreakPoints breaks) {
  constexpr std::size_t kUsualCount = 8192;
  Outcomes outcomes;
  outcomes.reserve(kUsualCount);
  StateRows rows{};
  Pass(chain, std::span(&breaks, 1), OutcomeLedger{outcomes}).run(rows);
  return outcomes;
}

std::array<double, 3> sum_winners_in_lanes(const Chain& chain, BreakPoints breaks) {
  std::array<PerPair, 2> sums{};
  StateRows rows{};
  Pass(chain, std::span(&breaks, 1), WinnerLedger{sums}).run(rows);
  return {sums[0][0], sums[1][0], 0};
}

void sum_classes_in_lanes(const Chain& chain, const LossKinds& kinds, std::span<const BreakPoints> pairs,
                          const ClassListener& listener) {
  StateRows rows{};
  ClassSums sums;
  Runs runs;
  while (!pairs.empty()) {
    const int count = std::min(kRealLanes, static_cast<int>(pairs.size()));
    sums.assign(kinds.class_number(1, 0, 0), {});
    Pass(chain, pairs.first(count), ClassLedger{kinds, sums.data()}).run(rows);
    const std::array<std::vector<ClassSum>, 3> classes = possible_classes(sums);
    for (int lane = 0; lane < count; ++lane) {
      for (std::size_t run = 0; run < runs.size(); ++run) read_lane(classes[run], lane, runs[run]);
      listener(pairs[lane], runs);
    }
    pairs = pairs.subspan(count);
  }
}

}  // namespace
}  // namespace wargauge::battle::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge::battle {

HWY_EXPORT(list_in_lanes);
HWY_EXPORT(sum_winners_in_lanes);
HWY_EXPORT(sum_classes_in_lanes);

Outcomes outcomes_of(const Chain& chain, BreakPoints breaks) {
  return HWY_DYNAMIC_DISPATCH(list_in_lanes)(chain, breaks);
}

std::array<double, 3> winning_chances(const Chain& chain, BreakPoints breaks) {
  return HWY_DYNAMIC_DISPATCH(sum_winners_in_lanes)(chain, breaks);
}

void sum_classes(const Chain& chain, const LossKinds& kinds, std::span<const BreakPoints> pairs,
                 const ClassListener& listener) {
  HWY_DYNAMIC_DISPATCH(sum_classes_in_lanes)(chain, kinds, pairs, listener);
}

}  // namespace wargauge::battle
#endif
