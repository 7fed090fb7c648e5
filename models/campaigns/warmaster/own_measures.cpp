#include "models/campaigns/warmaster/own_measures.hpp"

#include <fmt/format.h>

namespace wargauge::warmaster {

std::vector<Measure> own_measures(const Config& config, int territories) {
  using enum MeasureKind;
  using fmt::format;
  const std::string& blue = config.seats[kBlue].name;
  const std::string& red = config.seats[kRed].name;
  const Possible on_map = {0, 1.0 * territories, 1};
  const Possible seasons = {1, 1.0 * config.years * kSeasons};
  return {
      {"conquest_rate", "Endings", rate, "Share of wars that end with a side conquered."},
      {"timeout_rate", "Endings", rate, "Share of wars that run out of time instead."},
      {"drawn_war_rate", "Endings", rate,
       "Share of wars that nobody wins: the sides end level, or fall together."},
      {"conquest_seasons", "Endings", mean, "Length of a war that ends in conquest, in seasons.", seasons},
      {"blue_win_rate", "Sides", rate,
       format("Share of wars that {} wins, by conquest or when time is up.", blue)},
      {"red_win_rate", "Sides", rate,
       format("Share of wars that {} wins, by conquest or when time is up.", red)},
      {"blue_conquest_rate", "Sides", rate, format("Share of wars that {} wins by conquest.", blue)},
      {"red_conquest_rate", "Sides", rate, format("Share of wars that {} wins by conquest.", red)},
      {"first_placer_win_rate", "Sides", rate,
       "Of the wars with a winner, the share won by the side that placed first."},
      {"blue_settlements", "Sides", mean, format("Settlements that {} ends with.", blue), on_map},
      {"red_settlements", "Sides", mean, format("Settlements that {} ends with.", red), on_map},
      {"blue_income", "Sides", mean, format("Talents that {} collects in a year.", blue), {0}},
      {"red_income", "Sides", mean, format("Talents that {} collects in a year.", red), {0}},
      {"battles", "Battles", count, "Field battles in a war."},
      {"retreats", "Battles", count, "Times in a war that an army retreats without fighting."},
      {"big_battle_rate", "Battles", rate,
       format("Share of wars in which a big battle is won: one with {} points or more a side.",
              config.big_battle)},
      {"big_battle_decides_rate", "Battles", rate,
       "Chance that the winner of the first big battle wins the war."},
      {"big_battle_conquest_rate", "Battles", rate, "Chance that it does so by conquest."},
      {"big_upset_decides_rate", "Battles", rate,
       "Chance that it wins the war, if its side had fewer points before that battle."},
      {"sieges", "Sieges", count, "Sieges laid in a war."},
      {"siege_seasons", "Sieges", mean, "Seasons that a siege lasts, counting its first and its last.",
       seasons},
      {"siege_starved_rate", "Sieges", rate,
       "Of the sieges that end, the share in which the place is starved out."},
      {"siege_stormed_rate", "Sieges", rate, "Of the sieges that end, the share in which it is stormed."},
      {"siege_lifted_rate", "Sieges", rate, "Of the sieges that end, the share that are broken or given up."},
      {"assault_win_rate", "Sieges", rate, "Share of battles at the walls that the besieger wins."},
      {"points_lost",
       "Troops",
       mean,
       "Points that both sides lose in a war, less those that recover.",
       {0, HUGE_VAL, 1.0 * config.starting_points()}},
      {"battle_loss_share", "Troops", rate, "Share of those points that are lost in battles and assaults."},
      {"march_loss_share", "Troops", rate, "Share lost on the march, forced or unsupplied."},
      {"claim_loss_share", "Troops", rate, "Share lost in claiming provinces."},
      {"winter_loss_share", "Troops", rate, "Share lost to Winter."},
      {"retreat_loss_share", "Troops", rate, "Share lost in retreats."},
      {"capture_loss_share", "Troops", rate,
       "Share lost with a fallen settlement, or cut off after a defeat."},
  };
}

}  // namespace wargauge::warmaster
