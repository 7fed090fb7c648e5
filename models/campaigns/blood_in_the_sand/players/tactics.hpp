// Where players move, and which battles they seek or throw.
#pragma once

#include <bitset>

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

struct Move {
  int army = 0;  // from 0
  int destination = kNowhere;
};

// The next step of one of the armies that are `ready`; none is a pass.
std::optional<Move> choose_move(const War& war, int faction, std::bitset<kMostArmies> ready);

bool will_intercept(const War& war, const Army& army, const Army& mover);

// It is worn enough to concede, for the sake of being refreshed.
bool wants_to_lose(const War& war, const Army& army);

}  // namespace wargauge::sand
