#pragma once

#include "models/campaigns/hott/battle_tables.hpp"
#include "models/campaigns/hott/targeting.hpp"

namespace wargauge::hott {

// Everything that depends only on small whole numbers, worked out before play.
struct Tables {
  Tables(const Config& config, BattleLibrary& library)
      : battles(make_battle_tables(config, library)), targets(make_target_table(config, battles)) {}

  BattleTables battles;
  TargetTable targets;
};

}  // namespace wargauge::hott
