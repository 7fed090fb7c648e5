#pragma once

#include "models/campaigns/hott/battle_tables.hpp"
#include "models/campaigns/hott/field/tables.hpp"

namespace wargauge::hott {

// What attackers need in order to pick their targets.
struct TargetTable {
  bool all_at_random = true;
  bool odds_alone = false;  // everyone goes by the odds, with ties at random
  bool wealth_matters = false;

  // Each defender's rank by the attacker's chance of a province; more is better. Empty if nobody goes by it.
  // Two cards' place in it is (attacker & card_bits) * (card_bits + 1) + (defender & card_bits). The bits
  // take in the seat only if factions differ in skill or army.
  std::vector<std::int16_t> odds;
  std::uint32_t card_bits = 0;
};

// Everything that depends only on small whole numbers, worked out before play.
struct Tables {
  Tables(const Config& config, const BattleCache& cache);

  std::shared_ptr<const battle::OutcomeModel> model;  // this and the next, unless it is the field model
  BattleTables battles;
  std::optional<FieldTables> field;
  TargetTable targets;
  std::array<Effect, 2> forfeits{};  // by battle::Winner, if there can be any
};

}  // namespace wargauge::hott
