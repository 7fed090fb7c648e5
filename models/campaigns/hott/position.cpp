#include "models/campaigns/hott/position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/kit/declarations.hpp"
#include "models/kit/start.hpp"

namespace wargauge::hott {

void declare_standing(Fields<Faction>& player) {
  player
      .optional(&Faction::start_morale, "start.morale", {1, kMaxMorale},
                R"(This player's morale in a campaign under way. With "none", it is `morale.start`.)")
      .has_role(ParameterRole::position);
  player
      .optional(
          &Faction::start_provinces, "start.provinces", {0, kMostStartingProvinces},
          R"(This player's provinces in a campaign under way. With "none", they are `provinces.start`.)")
      .has_role(ParameterRole::position);
}

void take_up_position(Config& config) {
  int left_over = config.faction_count() * config.provinces_start;
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    Faction& faction = config.factions[seat];
    faction.morale =
        faction.start_morale ? std::max(*faction.start_morale, config.morale_min) : config.morale_start;
    faction.provinces = seat < config.players ? faction.start_provinces.value_or(config.provinces_start)
                                              : std::max(0, left_over);
    left_over -= faction.provinces;
  }
}

void check_position(std::vector<Conflict>& conflicts, const Config& config) {
  check_rounds_left(conflicts, config.played, config.length(), "season");
  for (int seat = 0; seat < config.players; ++seat) {
    const std::optional<int> morale = config.factions[seat].start_morale;
    if (!morale) continue;
    const std::string key = player_key(seat + 1, "start.morale");
    check_order(conflicts, key, *morale, "morale.max", config.morale_max);
  }
}

std::vector<std::string> notes_on_position(const Config& config) {
  std::vector<std::string> notes;
  for (const Faction& faction : config.factions) {
    if (faction.start_morale && *faction.start_morale < config.morale_min)
      notes.push_back(fmt::format("morale.min lifts {}'s morale from {} to {} at once", faction.name,
                                  *faction.start_morale, config.morale_min));
  }
  return notes;
}

bool is_at_opening(const Config& config) {
  return config.played == 0 && std::ranges::all_of(config.factions, [&config](const Faction& faction) {
           return faction.morale == config.morale_start && faction.provinces == config.provinces_start;
         });
}

std::set<std::pair<int, int>> first_meetings(const Config& config) {
  std::set<std::pair<int, int>> meetings;
  for (const Faction& attacker : config.factions) {
    for (const Faction& defender : config.factions) {
      if (&attacker != &defender) meetings.emplace(attacker.morale, defender.morale);
    }
  }
  return meetings;
}

}  // namespace wargauge::hott
