#pragma once

#include "models/campaigns/blood_in_the_sand/config.hpp"

namespace wargauge::sand {

namespace own {
enum Index {
  win_rate_run_0 = core::kCount,
  win_rate_run_1,
  win_rate_run_2,
  win_rate_run_3,
  win_rate_run_4,
  winner_wins_again_rate,
  run_length,
  run_condition,
  hireling_share_attack,
  hireling_share_defence,
  hireling_share_home,
  hireling_share_away,
  hired_recruit_share_attack,
  hired_recruit_share_defence,
  points_earned,
  unspent_points,
  repair_share,
  site_points,
  army_points,
  battle_size,
  battles,
  interceptions,
  interceptor_win_rate,
  thrown_rate,
  empty_battle_rate,
  captures,
  neutral_territories,
  armies_destroyed,
  winner_territories,
  winner_sites,
  early_sites_win_rate,
  living_win_rate,
  undead_win_rate,
  first_seat_win_rate,
  first_seat_territories,
  first_seat_points,
};
}  // namespace own

// In that order.
std::vector<Measure> own_measures(const Config& config, int territories);

}  // namespace wargauge::sand
