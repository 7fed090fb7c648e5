#pragma once

#include "models/campaigns/warmaster/config.hpp"

namespace wargauge::warmaster {

namespace own {
enum Index {
  conquest_rate = core::kCount,
  timeout_rate,
  drawn_war_rate,
  conquest_seasons,
  blue_win_rate,
  red_win_rate,
  blue_conquest_rate,
  red_conquest_rate,
  first_placer_win_rate,
  blue_settlements,
  red_settlements,
  blue_income,
  red_income,
  battles,
  retreats,
  big_battle_rate,
  big_battle_decides_rate,
  big_battle_conquest_rate,
  big_upset_decides_rate,
  sieges,
  siege_seasons,
  siege_starved_rate,
  siege_stormed_rate,
  siege_lifted_rate,
  assault_win_rate,
  points_lost,
  battle_loss_share,
  march_loss_share,
  claim_loss_share,
  winter_loss_share,
  retreat_loss_share,
  capture_loss_share,  // in the order of Loss
};
}  // namespace own

// In that order.
std::vector<Measure> own_measures(const Config& config, int territories);

}  // namespace wargauge::warmaster
