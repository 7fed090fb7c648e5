// How members choose, by their habits. They know the published map and who still plays, but nobody's skill.
#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// What they attack (targets.cpp).

struct Occasion {
  bool is_challenge = false;
  bool must_be_even = false;  // the attacker must risk the whole stake
  bool spares_capital = false;
};

// None if it is left to the policy.
std::optional<Type> habitual_type(const Habits& habits);

// A legal attack on one of those factions, if there is any that the member will make.
std::optional<Attack> choose_attack(const League& league, const Member& member, Factions defenders,
                                    Occasion occasion, DiceStream& dice);

// Higher for a faction that one with those habits would sooner play.
int appeal_as_victim(const League& league, const Habits& habits, int faction);

// The shrewd policy (shrewd.cpp).

// Whom it challenges: a faction whose capital it can reach, and has most of; or else the least able to
// answer.
int shrewd_appeal_of(const League& league, int attacker, int defender);

// It lacks an origin and a size.
std::optional<Attack> shrewd_attack(const League& league, const Member& member, int defender,
                                    Occasion occasion, std::uint32_t draw);

// What they agree to (players.cpp).

// Works out an active member's weekly chances.
void set_rates(const Config& rules, Member& member);

bool is_sitting_on_lead(const League& league, const Member& member);

struct Proposal {
  Attack attack;
  int attacker = kNobody;  // members
  int defender = kNobody;
  int decliner = kNobody;
};

// Two members toss for roles, and the attacker names a casual game. None if neither has an attack to make.
std::optional<Proposal> propose_game(const League& league, int one, int other, DiceStream& dice);

// The chance that the member issues each Challenge allowed.
double challenge_rate(const League& league, const Member& member);

// It takes both to agree.
bool agree_on_scenario(const League& league, const Game& game);

// The member who loses it on purpose, if just one would.
int find_thrower(const League& league, const Game& game);

}  // namespace wargauge::total_war
