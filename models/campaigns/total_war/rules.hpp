// The rules. The busiest are marked `flatten`, and those that they share `noinline`: left to itself, GCC
// stops inlining early in a folder of this size.
#pragma once

#include <algorithm>

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// The order of play (system.cpp).

void set_up(League& league);

// A week: sign-ups and quitting, last week's Challenges, casual games, new Challenges, decay, and a new map.
void play_round(League& league);

bool is_over(const League& league);

// The factions whose capitals no rule can touch this week: nobody can be made to play for them, nobody
// chooses to, and decay spares them. While there is one, the league cannot be won.
Factions out_of_reach(const League& league);

// Who joins the league, and who drifts away (membership.cpp).

// Adds a member who plays that army.
void sign_up(League& league, int army, const SignUp* listed = nullptr);

void enrol_founders(League& league);

// A week's newcomers and quitters.
void take_roll(League& league);

// Which attacks are legal on the published map, and what they are worth (attacks.cpp).

// How far a faction's attacks of one type go in one sector, whoever the enemy is.
struct Reach {
  Territories open;
  Territories closed_if_capital;  // these are not open if they are the enemy's own capital
  Territories risks_capital;      // of those that are open, where a Battle could start only from its capital

  Territories targets(const Estate& enemy, Territories capital) const {
    return open & enemy.attackable & ~(closed_if_capital & capital);
  }
};

Reach reach_of(const League& league, const Attack& attack, int sector);

// Where an attack of that type, between those factions, may be made.
Territories targets_of(const League& league, const Attack& attack, int sector);

// Where it may start from, given its target too.
Territories origins_of(const League& league, const Attack& attack, int sector);

// `smaller` is the points of the smaller army.
int stake_of(const Config& rules, const Attack& attack, int smaller, bool has_scenario);

// A defender who wins such a game takes any shortfall from its origin.
inline bool overflows(const Config& rules, Type type) {
  return type == Type::battle ? rules.battle_overflow : rules.raid_overflow;
}

// What an attacker stands to win and to lose.
struct Wager {
  int prize = 0;
  int risk = 0;

  int edge() const { return prize - risk; }
};

// For those shares of the target. An origin is taken to cover any shortfall.
inline Wager wager_on(int own, int theirs, int stake, bool is_covered) {
  return {std::min(stake, theirs), is_covered ? stake : std::min(stake, own)};
}

// By the published map.
inline Wager wager_on(const League& league, const Attack& attack, int stake) {
  const Board& board = league.published();
  return wager_on(board.share(attack.attacker, attack.target), board.share(attack.defender, attack.target),
                  stake, overflows(league.rules, attack.type));
}

// Games (games.cpp).

// The two members play, or their stand-ins do, and the land moves.
void play_game(League& league, const Attack& attack, int attacker, int defender, DiceStream& dice,
               Absentees stood_in_for = {});

// The winner takes its stake.
void settle(League& league, const Game& game);

// Those who come this week pair off across factions, for as many games as they want.
void play_casual_games(League& league);

// Challenges are issued, and a week later answered and played (challenges.cpp).

// It has enough members to be challenged.
bool is_exposed(const League& league, int faction);

void issue_challenges(League& league);

// Those that are due are answered, and then played or forfeited, each in random order.
void resolve_challenges(League& league);

// A Challenge that was not played is paid for. `why` is unanswered, defender_absent or challenger_absent.
void forfeit(League& league, const Challenge& challenge, Deed why, DiceStream& dice);

// Land that moves without a game (conquest.cpp).

// Factions with no members, or idle ones, lose land to their rivals. It is all worked out before any moves.
void decay(League& league);

// Every faction that has lost its capital passes to its conqueror, with its land and its members.
void conquer_fallen(League& league);

}  // namespace wargauge::total_war
