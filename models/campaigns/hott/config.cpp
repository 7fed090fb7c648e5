#include "models/campaigns/hott/config.hpp"

#include <algorithm>

#include "models/campaigns/hott/field/muster.hpp"
#include "models/conflicts.hpp"
#include "models/factions.hpp"
#include "sim/block.hpp"

namespace wargauge::hott {

bool Config::cut_short() const { return years * seasons_per_year > kMaxRounds; }

std::pair<int, int> Config::province_range(int seasons) const {
  return {std::max(0, provinces_start - seasons),
          std::min(provinces_start + seasons, provinces_start * faction_count())};
}

int Config::rounds() const { return std::min(years * seasons_per_year, kMaxRounds); }

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = battle::conflicts(config.battle);
  check_order(conflicts, "morale.min", config.morale_min, "morale.start", config.morale_start);
  check_order(conflicts, "morale.start", config.morale_start, "morale.max", config.morale_max);
  check_order(conflicts, "morale.light_from", config.light_from, "morale.heavy_from", config.heavy_from);
  check_order(conflicts, "morale.heavy_from", config.heavy_from, "morale.crushing_from",
              config.crushing_from);
  check_muster(conflicts, config);
  check_names(conflicts, names_of(std::span(config.factions).first(config.players)));
  return conflicts;
}

}  // namespace wargauge::hott
