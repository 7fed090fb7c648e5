#pragma once

#include "models/campaigns/hott/battle_tables.hpp"
#include "models/campaigns/hott/field/tables.hpp"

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

// Everything that depends only on small whole numbers, worked out before play.
struct Tables {
  Tables(const Config& config, const BattleCache& cache);

  std::shared_ptr<const battle::OutcomeModel> model;  // this and the next, unless it is the field model
  BattleTables battles;
  std::optional<FieldTables> field;
  TargetTable targets;
};

}  // namespace wargauge::hott
