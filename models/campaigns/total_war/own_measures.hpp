#pragma once

#include "models/campaigns/total_war/config.hpp"

namespace wargauge::total_war {

namespace own {
enum Index {
  conquest_rate = core::kCount,
  conquest_impossible_rate,
  conquest_blocked_rate,
  conquest_weeks,
  factions_left,
  leader_map_share,
  territories_held,
  battle_targets,
  games,
  games_per_week,
  casual_game_rate,
  raid_rate,
  tied_game_rate,
  battle_gain,
  raid_gain,
  challenges,
  unanswered_rate,
  no_show_rate,
  land_by_games,
  land_by_forfeits,
  land_by_decay,
  land_by_conquest,
  unplayed_land_share,
  active_members,
  sign_ups,
  quit_rate,
  empty_factions,
  lone_faction_holdings,
  pair_faction_holdings,
  lone_faction_conquered_rate,
  pair_faction_conquered_rate,
  largest_faction_top_rate,
  best_member_top_rate,
  first_conqueror_top_rate,
  empty_neighbour_top_rate,
  full_neighbours_top_rate,
  corner_top_rate,
  edge_top_rate,
  centre_top_rate,
  corner_conquered_rate,
  edge_conquered_rate,
  centre_conquered_rate,
  first_seat_top_rate,
  first_seat_conquered_rate,
  first_seat_holdings,
};
}  // namespace own

// In that order.
std::vector<Measure> own_measures(const Config& config, int territories);

}  // namespace wargauge::total_war
