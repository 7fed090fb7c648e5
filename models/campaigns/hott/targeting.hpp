#pragma once

#include "models/campaigns/hott/battle_tables.hpp"

namespace wargauge::hott {

// How much each attacker wants each defender; more is better. Those who seek the richest go by the cards
// alone.
struct TargetTable {
  bool all_at_random() const { return appeal.empty(); }

  // Two cards' place in `appeal` is (attacker & card_bits) * (card_bits + 1) + (defender & card_bits). The
  // bits take in the seat only if factions differ in skill or policy.
  std::uint32_t card_bits = 0;
  std::vector<std::int16_t> appeal;
  bool wealth_matters = false;
};

TargetTable make_target_table(const Config& config, const BattleTables& battles);

}  // namespace wargauge::hott
