#pragma once

#include "models/campaigns/hott/battle_tables.hpp"
#include "models/campaigns/hott/field/tables.hpp"
#include "models/campaigns/hott/targeting.hpp"

namespace wargauge::hott {

// All the work that variants may share.
struct Libraries {
  explicit Libraries(const Sampling& sampling) : solved(sampling.kept_bytes), sampled(sampling) {}

  BattleLibrary solved;
  FieldLibrary sampled;
};

// Everything that depends only on small whole numbers, worked out before play.
struct Tables {
  Tables(const Config& config, Libraries& libraries);

  std::shared_ptr<const battle::OutcomeModel> model;  // this and the next, unless it is the field model
  BattleTables battles;
  std::optional<FieldTables> field;
  TargetTable targets;
};

}  // namespace wargauge::hott
