#include "models/campaigns/warmaster/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/distributions/normal.hpp>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/start.hpp"

namespace wargauge::warmaster {
namespace {

void check_ground(const Config& config, std::vector<Conflict>& conflicts) {
  config.check_size(conflicts, map::kMaxTerritories);
  // Features come in pairs of opposite places, and keep off the corners and the very middle.
  const int half = config.territories() / 2;
  const int open = half - (config.is_hexes() ? 3 : 2);
  const int pairs = (config.wild + 1) / 2 + (config.silver_mines + 1) / 2 + (config.gold_mines + 1) / 2;
  if (pairs > open) {
    conflicts.push_back(
        {config.keys_with({"map.wild", "map.silver", "map.gold"}),
         fmt::format(
             "map.wild, map.silver and map.gold need {} pairs of {}, but {} has only {} besides its corners",
             pairs, config.is_hexes() ? "hexes" : "squares", config.ground_in_words(), open)});
  } else if ((config.wild + 1) / 2 + config.provinces > half) {
    conflicts.push_back({config.keys_with({"map.wild", "setup.provinces"}),
                         fmt::format("setup.provinces ({} a side) and map.wild ({}) do not fit {}",
                                     config.provinces, config.wild, config.ground_in_words())});
  }
}

struct Feature {
  const char* name;
  Land land = Land::plain;
  int owner = kNobody;
  Settlement settlement = Settlement::none;
};

constexpr std::array<Feature, 9> kFeatures = {{{"wild", Land::wild},
                                               {"silver", Land::silver},
                                               {"gold", Land::gold},
                                               {"blue city", Land::plain, kBlue, Settlement::city},
                                               {"blue town", Land::plain, kBlue, Settlement::town},
                                               {"blue land", Land::plain, kBlue},
                                               {"red city", Land::plain, kRed, Settlement::city},
                                               {"red town", Land::plain, kRed, Settlement::town},
                                               {"red land", Land::plain, kRed}}};

std::vector<std::string> map_features(const Config& /*config*/) {
  std::vector<std::string> names(kFeatures.size());
  std::ranges::transform(kFeatures, names.begin(), &Feature::name);
  return names;
}

Province draw(const map::Territory& territory) {
  Province province;
  for (const Feature& feature : kFeatures) {
    if (std::ranges::count(territory.features, feature.name) == 0) continue;
    if (feature.owner == kNobody) {
      if (province.land != Land::plain)
        throw InputError(fmt::format(R"("{}" can be only one of wild, silver and gold)", territory.name));
      province.land = feature.land;
    } else {
      if (province.owner != kNobody)
        throw InputError(
            fmt::format(R"("{}" can have only one feature that begins "blue" or "red")", territory.name));
      province.owner = feature.owner;
      province.settlement = feature.settlement;
    }
  }
  if (province.land == Land::wild && province.owner != kNobody)
    throw InputError(fmt::format(R"("{}" is wild, so nobody can own it)", territory.name));
  return province;
}

// What the map gives a side is part of its set-up, and the draft adds the rest.
void check_starts(const World& world, int side, Mistakes& mistakes) {
  const Config& config = world.config;
  const auto check = [&](Settlement settlement, const char* feature, int most, const char* why) {
    int count = 0;
    for (int place = 0; place < world.map.size(); ++place) {
      if (world.drawn[place].owner != side || world.drawn[place].settlement != settlement ||
          ++count != most + 1)
        continue;
      mistakes.add(world.map[place].origin,
                   fmt::format(R"("{}" is one "{} {}" too many: {} {}. For a war under way, set start.round)",
                               world.map[place].name, side == kBlue ? "blue" : "red", feature, why, most));
    }
  };
  check(Settlement::city, "city", config.cities, "for both sides, setup.cities is");
  check(Settlement::town, "town", config.towns, "for both sides, setup.towns is");
  check(Settlement::none, "land", config.provinces - config.cities - config.towns,
        "after the settlements, setup.provinces leaves");
}

void check_room_for_draft(const World& world, Mistakes& mistakes) {
  const Config& config = world.config;
  const auto tame = world.map.size() - std::ranges::count(world.drawn, Land::wild, &Province::land);
  if (tame >= kSides * config.provinces) return;
  mistakes.add(
      config.map_file,
      fmt::format("setup.provinces ({} a side) needs {} territories that are not wild, but the map has {}",
                  config.provinces, kSides * config.provinces, tame));
}

void check_still_in(const World& world, int side, Mistakes& mistakes) {
  const bool needs_city = world.config.elimination == Elimination::capital_lost;
  const auto is_enough = [&](const Province& province) {
    return province.shelters(side) && (!needs_city || province.settlement == Settlement::city);
  };
  if (std::ranges::any_of(world.drawn, is_enough)) return;
  const char* colour = side == kBlue ? "blue" : "red";
  mistakes.add(
      world.config.map_file,
      fmt::format(
          R"(the map has no "{} city"{}, so {} is conquered. A war that is taken up at start.round needs both sides still in)",
          colour, needs_city ? "" : fmt::format(R"( or "{} town")", colour), world.config.seats[side].name));
}

void check_troops(const World& world, int side) {
  const std::optional<int> troops = world.config.seats[side].starting_troops;
  const int settlements = world.count_settlements(side);
  if (troops.value_or(0) <= std::int64_t{settlements} * world.config.max_points) return;
  const std::string key = player_key(side + 1, "start.troops");
  throw InputError(
      fmt::format("{} is {}, but the side starts with one army in each of {}, and armies.max_points is {}. "
                  "Give {} at most",
                  key, *troops, count_of(settlements, "settlement"), world.config.max_points,
                  settlements * world.config.max_points));
}

}  // namespace

std::vector<Conflict> find_conflicts(const Config& config) {
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  if (!config.has_file()) check_ground(config, conflicts);
  if (config.cities + config.towns > config.provinces) {
    conflicts.push_back(
        {{"setup.cities", "setup.towns", "setup.provinces"},
         fmt::format("setup.provinces ({}) must include a province for each of the {} settlements",
                     config.provinces, config.cities + config.towns)});
  }
  check_order(conflicts, "setup.capital_army", config.capital_army, "armies.max_points", config.max_points);
  check_order(conflicts, "setup.town_army", config.town_army, "armies.max_points", config.max_points);
  check_names(conflicts, names_of(config.seats));
  check_rounds_left(conflicts, config.rounds_played, config.years * kSeasons, "season");
  for (int side = 0; side < std::ssize(config.seats); ++side) {
    if (config.talents_keep || config.seats[side].starting_talents.value_or(0) == 0) continue;
    const std::string key = player_key(side + 1, "start.talents");
    conflicts.push_back(
        {{key, "economy.carry_over"},
         key + " gives saved Talents, but none can be saved while economy.carry_over is false"});
  }
  return conflicts;
}

int World::count_settlements(int side) const {
  if (!is_position) return config.cities + config.towns;
  return static_cast<int>(
      std::ranges::count_if(drawn, [side](const Province& one) { return one.shelters(side); }));
}

int World::most_armies() const {
  const int settlements = count_settlements(kBlue) + count_settlements(kRed);
  return settlements * std::max({1, config.armies_per_city, config.armies_per_town}) +
         map.size() / config.provinces_per_army;
}

World::World(const Rules& rules) : MapWorld(rules, read_config, map_features), drawn(map.size()) {
  Mistakes mistakes;
  for (int place = 0; place < map.size(); ++place) {
    mistakes.attempt(map[place].origin, [&] { drawn[place] = draw(map[place]); });
  }
  is_position = config.rounds_played > 0 && std::ranges::count(drawn, kNobody, &Province::owner) < map.size();
  for (const int side : {kBlue, kRed}) (is_position ? check_still_in : check_starts)(*this, side, mistakes);
  if (!is_position) check_room_for_draft(*this, mistakes);
  mistakes.throw_if_any();
  for (const int side : {kBlue, kRed}) check_troops(*this, side);

  for (std::size_t i = 0; i < rumours.size(); ++i) {
    const double deviations =
        quantile(boost::math::normal(), (static_cast<double>(i) + 0.5) / static_cast<double>(rumours.size()));
    rumours[i] = config.hidden_strength ? std::exp(config.noise * deviations) : 1;
  }
}

}  // namespace wargauge::warmaster
