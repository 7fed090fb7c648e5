#include "models/campaigns/blood_in_the_sand/board_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "models/map/grid_text.hpp"

namespace wargauge::sand {
namespace {

// "2F[1/2]": the owner, any site, and who stands there.
std::string square_of(const War& war, int square) {
  const Territory& land = war.territories[square];
  std::string text = land.owner == kNobody ? "." : std::to_string(land.owner + 1);
  if (land.site != Site::none) text += "GFCV"[static_cast<int>(land.site)];
  return land.occupier == kNobody ? text : fmt::format("{}[{}]", text, land.occupier + 1);
}

std::string list_land(const War& war, int owner) {
  std::vector<std::string> names;
  for (int territory = 0; territory < war.map.size(); ++territory) {
    if (war.territories[territory].owner == owner) names.push_back(name_of(war, territory));
  }
  if (names.empty()) return "";
  return wrap(fmt::format("{}: {}.", owner == kNobody ? "Neutral" : war.rules.seats[owner].name,
                          fmt::join(names, ", ")),
              kLineWidth, "  ");
}

std::string describe_army(const War& war, const Army& army) {
  std::vector<std::string> entries;
  for (const Entry& entry : army.pool)
    entries.push_back(name_of(entry) + (entry.wear > 0 ? fmt::format(" (-{})", entry.wear) : ""));
  return wrap(fmt::format("Army {} in {}, worth {} of {}: {}.", army.number, war.map[army.territory].name,
                          in_points(war.roster.worth(army.pool)), war.roster.price(army.pool),
                          entries.empty() ? "a commander alone" : list_with_counts(entries)),
              kLineWidth, "    ");
}

}  // namespace

std::string name_of(const War& war, const Army& army) {
  return fmt::format("{}'s army {}", war.rules.seats[army.faction].name, army.number);
}

std::string name_of(const War& war, int territory) {
  const Site site = war.territories[territory].site;
  return war.map[territory].name +
         (site == Site::none ? "" : fmt::format(" ({})", kSiteNames[static_cast<int>(site)]));
}

std::string name_of(const Entry& entry) {
  constexpr std::array kNames = {"heavy", "large unit", "small unit", "solo"};
  return fmt::format("{}{}", entry.hired ? "hired " : "", kNames[static_cast<int>(entry.kind)]);
}

std::string list_with_counts(const std::vector<std::string>& items) {
  std::vector<std::string> counted;
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (std::find(items.begin(), item, *item) != item) continue;
    const auto count = std::ranges::count(items, *item);
    counted.push_back(count == 1 ? *item : fmt::format("{} ×{}", *item, count));
  }
  return listed(counted);
}

std::string in_points(int worth) { return fmt::format("{:.4g}", std::round(10.0 * worth / kPoint) / 10); }

std::string describe_map(const War& war) {
  constexpr int kSquare = 9;
  if (war.world.is_grid() && kSquare * war.rules.grid[0] < static_cast<int>(kLineWidth)) {
    return map::draw_grid(war.rules.grid, kSquare, [&war](int square) { return square_of(war, square); }) +
           "  A number is the owner's seat, and [2] an army of seat 2. G is a Graveyard, F Farmland,\n  C a "
           "Mercenary Camp and V a Minion Village.\n";
  }
  std::string text;
  for (int owner = kNobody; owner < war.rules.players; ++owner) text += list_land(war, owner);
  return text;
}

std::string describe_factions(const War& war) {
  std::string text;
  for (int number = 0; number < war.rules.players; ++number) {
    const Faction& faction = war.factions[number];
    text += wrap(
        fmt::format("Seat {} is {}, which is {} and hires {}. It {}has {} territor{}, and {} in the bank.",
                    number + 1, war.rules.seats[number].name,
                    faction.nature == Nature::undead ? "undead" : "living",
                    faction.hires == Hirelings::minions ? "Minions" : "Mercenaries",
                    faction.out ? "is out, and " : "", faction.territories,
                    faction.territories == 1 ? "y" : "ies", faction.bank),
        kLineWidth, "  ");
    for (const Army& army : faction.armies) {
      if (army.is_alive()) text += describe_army(war, army);
    }
  }
  return text;
}

}  // namespace wargauge::sand
