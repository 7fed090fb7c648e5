#include "models/campaigns/blood_in_the_sand/own_measures.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge::sand {

std::vector<Measure> own_measures(const Config& config, int territories) {
  using enum MeasureKind;
  const std::string& first = config.seats.front().name;
  const Possible on_map = {0, 1.0 * territories, 1};
  const Possible points = {0, HUGE_VAL, 1.0 * config.start_points};
  return {
      {"win_rate_run_0", "Winning runs", rate,
       "Share of battles won by an army that is on no winning run. Conceded battles are left out."},
      {"win_rate_run_1", "Winning runs", rate, "The same, by one on a run of one win."},
      {"win_rate_run_2", "Winning runs", rate, "The same, by one on a run of two."},
      {"win_rate_run_3", "Winning runs", rate, "The same, by one on a run of three."},
      {"win_rate_run_4", "Winning runs", rate, "The same, by one on a run of four or more."},
      {"winner_wins_again_rate", "Winning runs", rate,
       "Share of battles won by an army on a winning run, against one that is not."},
      {"run_length", "Winning runs", mean, "Wins in a winning run that a defeat ends.", {1}},
      {"run_condition", "Winning runs", mean,
       "Worth of what an army on a winning run fields, as a percentage of its price.",
       Possible::between(0, 100)},
      {"hireling_share_attack", "Hirelings", rate,
       "Share of the points that a moving army fields that are hirelings."},
      {"hireling_share_defence", "Hirelings", rate, "The same for the army that defends or intercepts."},
      {"hireling_share_home", "Hirelings", rate, "The same for any army that fights on its own land."},
      {"hireling_share_away", "Hirelings", rate, "The same for one that fights elsewhere."},
      {"hired_recruit_share_attack", "Hirelings", rate,
       "Share of the new entries' points that go on hirelings, when a moving army shops."},
      {"hired_recruit_share_defence", "Hirelings", rate, "The same for the army that defends or intercepts."},
      {"points_earned", "Points", mean, "Points that battles pay a faction in a campaign.", points},
      {"unspent_points", "Points", mean, "Points left in a faction's bank at the end.", points},
      {"repair_share", "Points", rate, "Share of the points spent that go on repairs."},
      {"site_points", "Points", mean, "Free points that sites give a faction in a campaign.", points},
      {"army_points", "Points", mean, "Price of a surviving army's whole list at the end.", points},
      {"battle_size", "Points", mean, "Points a side in a battle.", points},
      {"battles", "The map", count, "Battles in a campaign, interceptions included."},
      {"interceptions", "The map", count, "Interceptions in a campaign."},
      {"interceptor_win_rate", "The map", rate, "Share of those fought out that the interceptor wins."},
      {"thrown_rate", "The map", rate, "Share of battles that are conceded."},
      {"empty_battle_rate", "The map", rate,
       "Share of battles in which a side fields nothing but its commander."},
      {"captures", "The map", count, "Times in a campaign that a territory changes hands."},
      {"neutral_territories", "The map", mean, "Territories that are still neutral at the end.", on_map},
      {"armies_destroyed", "The map", count, "Armies that are trapped and destroyed in a campaign."},
      {"winner_territories", "Winners", mean, "Territories that the campaign's winner ends with.", on_map},
      {"winner_sites", "Winners", mean, "Sites that it ends with.", on_map},
      {"early_sites_win_rate", "Winners", rate,
       fmt::format("Chance of winning the campaign, for a faction alone ahead in sites after {}.",
                   count_of(config.early_weeks, "week"))},
      {"living_win_rate", "Winners", rate,
       "A living faction's chance of winning the campaign. Ties share the win."},
      {"undead_win_rate", "Winners", rate, "An undead faction's chance of winning the campaign."},
      {"first_seat_win_rate", "Winners", rate, fmt::format("Chance that {} wins the campaign.", first)},
      {"first_seat_territories", "Winners", mean, fmt::format("Territories that {} ends with.", first),
       on_map},
      {"first_seat_points", "Winners", mean, fmt::format("Points that battles pay {} in a campaign.", first),
       points},
  };
}

}  // namespace wargauge::sand
