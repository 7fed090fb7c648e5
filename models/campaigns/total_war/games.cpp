// How a game is decided and settled, and how casual ones come about.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/battle/unequal/report.hpp"
#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"
#include "models/campaigns/total_war/system.hpp"

namespace wargauge::total_war {
namespace {

// An army on the table. A commander with nothing else counts as 1 point.
unequal::Force force_of(int points, double skill) {
  return {.points = static_cast<double>(std::max(1, points)), .skill = skill};
}

struct Ending {
  Result attacker;
  bool was_tied;
};

double skill_at_table(const League& league, int member, bool has_stand_in) {
  const double own = league.members[member].skill;
  return has_stand_in ? league.rules.stand_in_skill.value_or(own) : own;
}

// Shares of the map have no say in it.
Ending fight(const League& league, const Game& game, std::array<int, 2> points, DiceStream& dice) {
  if (game.thrower != kNobody) return {game.thrower == game.attacker ? Result::lost : Result::won, false};
  const unequal::Outcome outcome = league.world.battles->fight_for_result(
      {force_of(points[0], skill_at_table(league, game.attacker, game.stood_in_for.attacker)),
       force_of(points[1], skill_at_table(league, game.defender, game.stood_in_for.defender))},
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
      league.first_battle.decide(league.meeting(game.attack.attacker, game.attack.defender), dice,
                                 [&](DiceStream& luck) { return fight(league, game, points, luck); });
  game.result = ending.attacker;
  game.was_tied = ending.was_tied;
}

void note_result(League& league, int number, Result result) {
  Member& member = league.members[number];
  member.losing_run = one_if(result == Result::lost) * (member.losing_run + 1);
  league.factions[member.side].last_played = league.round;
}

// Each size of game between equals; then what skill is worth. Ties are shown before the tie-break.
std::vector<unequal::Example> example_games(const Config& config) {
  std::vector<unequal::Example> examples;
  examples.reserve(config.sizes.size());
  for (const int size : config.sizes)
    examples.push_back({"equal skill", {force_of(size, 0), force_of(size, 0)}});
  const int size = config.sizes[std::ranges::max_element(config.size_weights) - config.size_weights.begin()];
  for (const double lead : {0.5, 1.0, 2.0})
    examples.push_back(
        {fmt::format("attacker's skill +{}", lead), {force_of(size, lead), force_of(size, 0)}});
  return examples;
}

void meet(League& league, int one, int other, int sitting) {
  const int index = sitting * kMostMembers + std::min(one, other);
  DiceStream dice = league.dice(Purpose::proposal, index);
  const std::optional<Proposal> proposal = propose_game(league, one, other, dice);
  if (!proposal) return;
  if (proposal->decliner != kNobody)
    return league.tell(Event{Deed::declined, proposal->decliner, &proposal->attack});
  DiceStream table = league.dice(Purpose::casual_game, index);
  play_game(league, proposal->attack, proposal->attacker, proposal->defender, table);
}

// The next who is waiting, of another faction: for a member who picks on one, of the best that is there.
std::span<int>::iterator find_opponent(const League& league, const Member& member, std::span<int> waiting) {
  const auto is_rival = [&](int other) {
    return league.members[other].side != member.side && league.members[other].is_active();
  };
  const auto appeal = [&](int other) {
    return appeal_as_victim(league, *member.habits, league.members[other].side);
  };
  auto best = std::ranges::find_if(waiting, is_rival);
  if (member.habits->picks_on == Victim::anyone) return best;
  for (auto other = best; other != waiting.end(); ++other) {
    if (is_rival(*other) && appeal(*other) > appeal(*best)) best = other;
  }
  return best;
}

// Each in turn finds an opponent. A conquest takes effect for those who have yet to sit down.
void play_sitting(League& league, std::span<const int> attendees, int sitting) {
  std::span<int> waiting = std::span(league.queue).first(attendees.size());
  std::ranges::copy(attendees, waiting.begin());
  DiceStream dice = league.dice(Purpose::pairing, sitting);
  shuffle(waiting, dice);
  while (waiting.size() > 1) {
    const int one = waiting.back();
    waiting = waiting.first(waiting.size() - 1);
    const auto rival = find_opponent(league, league.members[one], waiting);
    if (rival == waiting.end() || league.members[one].side == kNobody) continue;
    const int other = *rival;
    std::shift_right(waiting.begin(), rival + 1, 1);
    waiting = waiting.subspan(1);
    meet(league, one, other, sitting);
  }
}

}  // namespace

void play_game(League& league, const Attack& attack, int attacker, int defender, DiceStream& dice,
               Absentees stood_in_for) {
  const Config& rules = league.rules;
  Game game{.attack = attack, .attacker = attacker, .defender = defender, .stood_in_for = stood_in_for};
  game.has_scenario = all_hold(happens(dice, rules.scenario_rate), agree_on_scenario(league, game));
  game.thrower = find_thrower(league, game);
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
  if (game.result != Result::even) {
    const std::array sides = {attack.attacker, attack.defender};
    const int won = one_if(game.result == Result::won);
    const int owed =
        game.stake - league.take({Cause::game, sides[won], sides[1 - won], attack.target, game.stake});
    if (all_hold(won == 0, owed > 0, overflows(league.rules, attack.type)))
      league.take({Cause::game, attack.attacker, attack.defender, attack.origin, owed});
  }
  if (league.rules.check == Check::immediate) conquer_fallen(league);
}

BattleReport battle_report(const Config& config, std::uint64_t seed) {
  BattleReport report =
      unequal::report_examples(*unequal::make_model(config.battle), example_games(config), false, seed);
  if (config.tiebreak == Tiebreak::points_destroyed)
    report.text += "A game that neither wins then goes to whoever destroyed more points.\n";
  return report;
}

[[gnu::flatten]] void play_casual_games(League& league) {
  const auto draws = league.draws(Purpose::attendance, league.member_count());
  Sieve keen(league.attendees);
  for (int number = 0; number < std::ssize(draws); ++number) {
    const Member& member = league.members[number];
    keen.add_if(all_hold(happens_by(draws[number], member.casual_rate), !is_sitting_on_lead(league, member)),
                number);
  }
  for (int sitting = 0; keen.items().size() > 1; ++sitting) {
    const std::span<const int> attendees = keen.items();
    play_sitting(league, attendees, sitting);
    keen = Sieve(league.attendees);
    for (const int number : attendees) keen.add_if(league.members[number].games_wanted > sitting + 1, number);
  }
}

}  // namespace wargauge::total_war
