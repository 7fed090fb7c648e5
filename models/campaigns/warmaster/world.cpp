#include "models/campaigns/warmaster/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/distributions/normal.hpp>

#include "io/input_error.hpp"
#include "models/map/map_file.hpp"

namespace wargauge::warmaster {
namespace {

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

map::Map make_map(const Config& config) {
  if (config.map_file.empty()) return map::make_grid(config.grid[0], config.grid[1]);
  std::vector<std::string> names(kFeatures.size());
  std::ranges::transform(kFeatures, names.begin(), &Feature::name);
  return map::read_map(config.map_file, names);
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
      mistakes.add(world.map[place].place,
                   fmt::format(R"("{}" is one "{} {}" too many: {} {})", world.map[place].name,
                               side == kBlue ? "blue" : "red", feature, why, most));
    }
  };
  check(Settlement::city, "city", config.cities, "for both sides, setup.cities is");
  check(Settlement::town, "town", config.towns, "for both sides, setup.towns is");
  check(Settlement::none, "land", config.provinces - config.cities - config.towns,
        "after the settlements, setup.provinces leaves");
}

}  // namespace

World::World(const Config& rules)
    : config(rules), map(make_map(rules)), drawn(map.size()), battles(unequal::make_model(rules.battle)) {
  Mistakes mistakes;
  for (int place = 0; place < map.size(); ++place) {
    mistakes.attempt(map[place].place, [&] { drawn[place] = draw(map[place]); });
  }
  for (const int side : {kBlue, kRed}) check_starts(*this, side, mistakes);
  if (const auto tame = map.size() - std::ranges::count(drawn, Land::wild, &Province::land);
      tame < kSides * config.provinces) {
    mistakes.add(
        config.map_file,
        fmt::format("setup.provinces ({} a side) needs {} territories that are not wild, but the map has {}",
                    config.provinces, kSides * config.provinces, tame));
  }
  mistakes.throw_if_any();

  for (std::size_t i = 0; i < rumours.size(); ++i) {
    const double deviations =
        quantile(boost::math::normal(), (static_cast<double>(i) + 0.5) / static_cast<double>(rumours.size()));
    rumours[i] = config.hidden_strength ? std::exp(config.noise * deviations) : 1;
  }
}

}  // namespace wargauge::warmaster
