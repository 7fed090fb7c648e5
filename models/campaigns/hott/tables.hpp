#pragma once

#include <cstdint>
#include <vector>

#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

// Chances are scaled to this, and compared with the upper 31 bits of a draw.
constexpr std::uint32_t kCertain = 1U << 31U;

struct Matchup {
  std::uint32_t attacker_wins_below = 0;
  std::uint32_t details = 0;  // see packing.hpp
};

// Everything that depends only on small whole numbers, worked out before play.
struct Tables {
  // Two cards' key is (attacker & key_bits) * (key_bits + 1) + (defender & key_bits). The bits are the
  // morale, and the seat too if players differ in skill or policy.
  std::uint32_t key_bits = 0;
  std::vector<Matchup> matchups;                  // by key
  std::vector<std::uint32_t> defender_wins_from;  // by key; empty if no battle is drawn
  std::vector<std::int16_t> appeal;  // by key: attackers prefer more. Empty if all pick at random.
  bool wealth_matters = false;       // someone picks the richest

  // Alias cells that draw an outcome's class, given the winner.
  std::uint32_t cells_per_odds = 0;
  std::vector<std::uint32_t> cells;

  // By 2 * class + defender landless: the attacker's report in the lower half, the defender's in the upper.
  std::vector<std::uint32_t> reports;
};

Tables make_tables(const Config& config, const battle::OutcomeModel& model);

}  // namespace wargauge::hott
