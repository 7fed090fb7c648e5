#pragma once

#include "models/campaigns/total_war/league.hpp"

namespace wargauge::total_war {

// An army on the table. A commander with nothing else counts as 1 point.
unequal::Force force_of(int points, double skill);

// The two members play, and the land moves.
void play_game(League& league, const Attack& attack, int attacker, int defender, DiceStream& dice);

// The winner takes its stake.
void settle(League& league, const Game& game);

}  // namespace wargauge::total_war
