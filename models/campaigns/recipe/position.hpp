// A recipe's campaign under way: what the `start` keys say of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/kit/attendance.hpp"
#include "models/kit/pairings.hpp"

namespace wargauge::recipe {

struct Recipe;

// One round's games, so far as they are settled beforehand. A lot says who attacks.
struct Fixtures {
  Pairs pairs;
  SeatSet covered = 0;  // those who are in one, or have a bye
};

struct Position {
  using BySeat = std::vector<std::optional<double>>;  // none where it is as at the opening

  int played = 0;
  bool is_given = false;  // anything at all, so that it is not simply the opening
  std::vector<BySeat> tracks;
  BySeat wins, draws, losses, streak, land;
  SeatSet out = 0;

  std::vector<int> meetings;  // so far, by seat and then by seat; empty if none is known
  std::vector<int> byes;      // so far, by seat

  std::vector<Fixtures> fixtures;  // of the coming rounds
  int listed_rounds = 0;           // those of them that some player's own list reaches
  int next_by_seat = 0;            // the round of a round robin's usual list that follows them, from 0

  std::vector<Conflict> conflicts;
};

// Adds the keys, once the schema has the recipe's own. A track takes the place of any key of its name.
void offer_position(Schema& schema, const std::vector<std::string>& tracks, bool has_map);

// The recipe must have all but its own position and attendance.
Position read_position(const Recipe& recipe);

// With the losing runs of the recipe's position.
Attendance attendance_of(const Recipe& recipe);

// For `Schema::start_limits`.
std::string limits_of_position(const Recipe& recipe);

// The key of something that a player's position may hold, and its text: empty if it is not given, or a track
// has its name.
std::string start_key(int seat, std::string_view name);
std::string start_text(const Recipe& recipe, int seat, std::string_view name);

}  // namespace wargauge::recipe
