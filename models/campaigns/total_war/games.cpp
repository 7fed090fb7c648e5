#include "models/campaigns/total_war/games.hpp"

#include <algorithm>
#include <cmath>

#include "models/campaigns/total_war/attacks.hpp"
#include "models/campaigns/total_war/conquest.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::total_war {
namespace {

struct Ending {
  Result attacker;
  bool was_tied;
};

// Shares of the map have no say in it.
Ending fight(const League& league, const Game& game, std::array<int, 2> points, DiceStream& dice) {
  const unequal::Outcome outcome =
      league.world.battles->fight({force_of(points[0], league.members[game.attacker].skill),
                                   force_of(points[1], league.members[game.defender].skill)},
                                  dice);
  Ending ending{outcome.attacker, outcome.attacker == Result::even};
  if (!ending.was_tied || league.rules.tiebreak == Tiebreak::none) return ending;
  const auto lead =
      std::lround(outcome.defender_loss * points[1]) - std::lround(outcome.attacker_loss * points[0]);
  if (lead != 0) ending.attacker = lead > 0 ? Result::won : Result::lost;
  return ending;
}

// The one place where a game is decided.
void decide(const League& league, Game& game, std::array<int, 2> points, DiceStream& dice) {
  const Ending ending =
      league.first_battle.decide({league.round, game.attack.attacker, game.attack.defender}, dice,
                                 [&](DiceStream& luck) { return fight(league, game, points, luck); });
  game.result = ending.attacker;
  game.was_tied = ending.was_tied;
}

void note_result(League& league, int number, Result result) {
  Member& member = league.members[number];
  member.losing_run = result == Result::lost ? member.losing_run + 1 : 0;
  league.factions[member.side].last_played = league.round;
}

}  // namespace

unequal::Force force_of(int points, double skill) {
  return {.points = static_cast<double>(std::max(1, points)), .skill = skill};
}

void play_game(League& league, const Attack& attack, int attacker, int defender, DiceStream& dice) {
  const Config& rules = league.rules;
  Game game{attack, attacker, defender, happens(dice, rules.scenario_rate)};
  std::array<int, 2> points{};
  for (int& fielded : points) fielded = std::max(0, attack.size - pick(dice, rules.shortfall + 1));
  game.stake = stake_of(rules, attack, std::min(points[0], points[1]), game.has_scenario);
  decide(league, game, points, dice);
  note_result(league, attacker, game.result);
  note_result(league, defender, reversed(game.result));
  league.tell(game);
  settle(league, game);
}

void settle(League& league, const Game& game) {
  const Attack& attack = game.attack;
  if (game.result == Result::won)
    league.take({Cause::game, attack.defender, attack.attacker, attack.target, game.stake});
  if (game.result == Result::lost) {
    const int owed =
        game.stake - league.take({Cause::game, attack.attacker, attack.defender, attack.target, game.stake});
    if (attack.type == Type::battle ? league.rules.battle_overflow : league.rules.raid_overflow)
      league.take({Cause::game, attack.attacker, attack.defender, attack.origin, owed});
  }
  if (league.rules.check == Check::immediate) conquer_fallen(league);
}

}  // namespace wargauge::total_war
