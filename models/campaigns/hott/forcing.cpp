// Everyone fights in every season, so a player's first battle is in the first, and the next in the second.

#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/season.hpp"
#include "sim/first_battle.hpp"

namespace wargauge::hott {
namespace {

struct Roll {
  Result attacker;
  std::uint32_t die;
};

Roll read_die(const battle::Remainder& odds, std::uint32_t die) {
  if (die < odds.run_ends[0]) return {Result::won, die};
  return {die < odds.run_ends[1] ? Result::even : Result::lost, die};
}

}  // namespace

void force_dice(Season& season, const Block& block) {
  const BattleTables& tables = season.tables.battles;
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle) {
    WordRow& dice = season.dice.for_battle(battle);
    for (int lane = 0; lane < block.count; ++lane) {
      const int attacker = season.cards[battle][lane];
      const int defender = season.cards[season.defender_place(battle)][lane];
      const Meeting meeting{season.round, card::Seat::of(attacker), card::Seat::of(defender)};
      if (!meeting.involves(block.forcing->seat)) continue;
      const battle::Remainder& odds = tables.remainder(tables.matchup(
          meeting.attacker, card::Morale::of(attacker), meeting.defender, card::Morale::of(defender), false));
      const auto again = [&odds](DiceStream& spare) { return read_die(odds, spare()); };
      dice[lane] = FirstBattle(block, lane).decide_again(meeting, read_die(odds, dice[lane]), again).die;
    }
  }
}

void note_next_battles(const Season& season, const History& history, Forcing& forcing) {
  if (season.round == 1) forcing.next_battle = history.at(season.round, forcing.seat).result;
}

}  // namespace wargauge::hott
