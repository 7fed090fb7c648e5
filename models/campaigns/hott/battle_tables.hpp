#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "models/campaigns/hott/battle_cache.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {

// What an outcome does (see packing.hpp): to a defender with land, and to one without.
using Effect = std::array<std::uint16_t, 2>;
using Effects = std::vector<Effect>;  // by class of outcome

Effect effect_of(const Config& config, const battle::Outcome& outcome);
Effect effect_of(const Config& config, Forfeit forfeit);
Effects effects_by_class(const Config& config);  // under the built-in rules

// Solves one variant's battles, and knows what their classes of outcome do. The battles are the cache's,
// unless a formula for morale may look closer than the casualty bands: then the classes are found as battles
// are solved.
class BattleSolver {
 public:
  BattleSolver(const Config& config, const BattleCache& cache);

  // Throws InputError for a gap that the model cannot give.
  std::shared_ptr<const BattlesAtGap> at_gap(double skill_gap, Fineness fineness);

  // Those that are not solved yet. Many together cost less than each alone.
  void solve(const BattlesAtGap& battles, std::vector<battle::BreakPoints> pairs);

  const battle::OutcomeModel& model() const { return *model_; }

  // Of every class in a battle that has been solved.
  const Effects& effects() const { return effects_; }

 private:
  void keep(const BattlesAtGap& battles, battle::BreakPoints breaks, const battle::Runs& runs);
  battle::Runs sort_by_effect(const battle::Outcomes& outcomes);
  std::int16_t number_of(const Effect& effect);

  const Config& config_;
  const BattleCache& cache_;
  std::shared_ptr<const battle::OutcomeModel> model_;
  std::map<std::pair<double, Fineness>, std::shared_ptr<const BattlesAtGap>> gaps_;
  battle::LossKinds damages_;
  battle::DrawPlanner planner_;
  Classes classes_;
  Effects effects_;
  std::map<Effect, std::int16_t> numbers_;
};

// A battle::Slice, with what its two outcomes do in place of their numbers. See packing.hpp.
struct Cell {
  std::uint32_t split;    // with both break points in its low bits
  std::uint32_t effects;  // below the split in the lower half, above it in the upper
};

// Every battle that a campaign can come to, worked out before play. A match-up is a gap in skill, two morale
// values, and whether the defender is landless.
struct BattleTables {
  // Lane code does the same sum on cards.
  int matchup(int attacker_seat, int attacker_morale, int defender_seat, int defender_morale,
              bool landless) const {
    const int first = first_matchup.empty()
                          ? 0
                          : static_cast<int>(first_matchup[kMaxFactions * attacker_seat + defender_seat]);
    return first + 2 * ((attacker_morale - lowest_morale) * morales + defender_morale - lowest_morale) +
           (landless ? 1 : 0);
  }

  // The attacker's, on a scale of 2^32.
  std::uint64_t winning_chance(int matchup) const {
    return solved[matchup / 2] != nullptr ? remainder(matchup).run_ends[0] : 0;
  }

  // The effect of a draw whose cell is unsettled.
  std::uint16_t settle(int matchup, std::uint32_t draw) const {
    return effects[solved[matchup / 2]->settle(draw)][matchup % 2];
  }

  const battle::Remainder& remainder(int matchup) const { return solved[matchup / 2]->layout.remainder; }

  // Of the battle between two cards.
  const battle::Remainder& odds_of(int attacker, int defender) const {
    return remainder(matchup(card::Seat::of(attacker), card::Morale::of(attacker), card::Seat::of(defender),
                             card::Morale::of(defender), false));
  }

  int lowest_morale = 0;  // that an army can fight with
  int morales = 0;        // from there to the highest
  std::vector<std::uint32_t>
      first_matchup;  // by kMaxFactions * attacker's seat + defender's; empty if skills are equal

  int slice_bits = 0;
  std::vector<Cell> cells;                  // 2^slice_bits for each match-up
  std::vector<const SolvedBattle*> solved;  // for each two match-ups; null if out of reach
  Effects effects;
  std::vector<std::shared_ptr<const BattlesAtGap>> gaps;  // which own what is solved
};

BattleTables make_battle_tables(const Config& config, const BattleCache& cache);

// The battles that a campaign may come to: those between morale values that two armies can have in the same
// season. Only these are solved, or required of a table.
struct Reach {
  int lowest_morale = kMaxMorale;  // that an army can fight with
  int highest_morale = 0;
  std::set<battle::BreakPoints> battles;
};

// Throws InputError if the model lacks any of them.
Reach find_reach(const Config& config, BattleSolver& solver);

}  // namespace wargauge::hott
