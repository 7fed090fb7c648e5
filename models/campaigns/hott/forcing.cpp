// What a Block may ask for besides its History: a forced first battle, and Scorecards.

#include "models/campaigns/hott/season.hpp"

namespace wargauge::hott {
namespace {

struct ReadDie {
  Result attacker;
  std::uint32_t die;
};

ReadDie read_die(const battle::Remainder& odds, std::uint32_t die) {
  if (die < odds.run_ends[0]) return {Result::won, die};
  return {die < odds.run_ends[1] ? Result::even : Result::lost, die};
}

}  // namespace

// Unless games are missed, a player's first battle is in the first season, and the next in the second.
bool may_force(const Season& season, const Block& block) {
  return block.forcing != nullptr && (season.round == 0 || season.may_miss_games);
}

// It is given no Scorecard, which would then have the game twice, or a game of the ghost's.
std::optional<FirstBattle> awaited_battle(const Season& season, const Block& block, const Meeting& game,
                                          int lane) {
  if (!game.involves(block.forcing->seat) || block.forcing->round[lane] != Forcing::kPending ||
      season.is_missed(game, lane))
    return std::nullopt;
  return FirstBattle({block.seed, block.first, block.count, block.forcing}, lane);
}

void force_dice(Season& season, const Block& block) {
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle) {
    WordRow& dice = season.dice.for_battle(battle);
    for (int lane = 0; lane < block.count; ++lane) {
      const Meeting game = season.meeting(battle, lane);
      const std::optional<FirstBattle> first = awaited_battle(season, block, game, lane);
      if (!first) continue;
      const battle::Remainder& odds = season.tables.battles.odds_of(
          season.cards[battle][lane], season.cards[season.defender_place(battle)][lane]);
      const auto again = [&odds](DiceStream& spare) { return read_die(odds, spare()); };
      dice[lane] = first->decide_again(game, read_die(odds, dice[lane]), again).die;
    }
  }
}

void note_next_battles(const Season& season, const History& history, Forcing& forcing) {
  const Row& results = history.at(season.round, forcing.seat).result;
  if (!season.may_miss_games) {
    if (season.round == 1) forcing.next_battle = results;
    return;
  }
  for (int lane = 0; lane < kBlock; ++lane) {
    const bool was_forced = forcing.round[lane] >= 0 && forcing.round[lane] < season.round;
    if (was_forced && forcing.next_battle[lane] == static_cast<std::int16_t>(Result::idle))
      forcing.next_battle[lane] = results[lane];
  }
}

void fill_in_scorecards(const Season& season, const History& history, const Block& block) {
  const int ghost = season.config.players;
  for (int lane = 0; lane < block.count; ++lane) {
    for (int battle = 0; battle < season.config.battles_per_season(); ++battle) {
      const Meeting game = season.meeting(battle, lane);
      if (game.involves(ghost) || season.is_missed(game, lane)) continue;
      const auto result = static_cast<Result>(history.at(game.round, game.attacker).result[lane]);
      block.cards[lane].games.push_back({game.round, game.attacker, game.defender, result});
    }
  }
}

}  // namespace wargauge::hott
