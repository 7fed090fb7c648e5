// What the games on a map share of a campaign under way, and of who comes to it. A position is the map file's
// owners, and the rounds that have been played.
#pragma once

#include "models/kit/map_state.hpp"
#include "models/kit/start.hpp"

namespace wargauge {

// Adds `start.round` and `skill_doubt`. `limits` is the Schema's `start_limits`.
void offer_map_position(Schema& schema, std::string limits);

// Those and the attendance, for a game whose seats are its people.
void read_position_and_turnout(const Rules& rules, MapConfig& config);

// Each faction's territories, as the map marks them; or no lists at all, if it marks none. Only in a campaign
// under way may a faction have none, and it is then out. Throws InputError.
std::vector<std::vector<int>> starting_lands(const MapConfig& config, const map::Map& map,
                                             const std::vector<std::string>& names);

// Where a faction with no land is said to start: the first territory that begins nobody's list.
int home_of_the_landless(const std::vector<std::vector<int>>& lands);

// Once the Shape has its words, its setting and its assumptions.
template <class World>
void describe_position(const World& world, Shape& shape) {
  if (world.config.rounds_played > 0 && world.config.has_file())
    shape.tells_seats_apart = true;  // by their land
  world.draw_skills.describe(shape);
  describe_start(world.config.rounds_played, shape);
}

}  // namespace wargauge
