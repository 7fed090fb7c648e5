#pragma once

#include <functional>

#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

// How much each attacker wants each defender; more is better. Those who seek the richest go by the cards
// alone.
struct TargetTable {
  bool all_at_random() const { return appeal.empty(); }

  // Two cards' place in `appeal` is (attacker & card_bits) * (card_bits + 1) + (defender & card_bits). The
  // bits take in the seat only if factions differ in skill, army or policy.
  std::uint32_t card_bits = 0;
  std::vector<std::int16_t> appeal;
  bool wealth_matters = false;
};

struct Rival {
  int seat;
  int morale;
  bool landless;
};

// What the battle model says of those who may meet.
struct Prospects {
  int lowest_morale;
  int highest_morale;
  bool seats_are_alike;
  std::function<std::uint64_t(const Rival& attacker, const Rival& defender)> winning_chance;
};

TargetTable make_target_table(const Config& config, const Prospects& prospects);

}  // namespace wargauge::hott
