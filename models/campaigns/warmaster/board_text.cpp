#include "models/campaigns/warmaster/board_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "models/campaigns/warmaster/administration.hpp"
#include "models/map/grid_text.hpp"

namespace wargauge::warmaster {
namespace {

// "B:City3$$": the owner, any settlement with its wall, and any mine.
std::string square_of(const Province& province) {
  constexpr std::array kLands = {"", "wild", "$", "$$"};
  constexpr std::array kSettlements = {"", "Town", "City"};
  std::string text = province.owner == kNobody ? "" : std::string(1, "BR"[province.owner]);
  if (province.is_settled())
    text += fmt::format("{}{}{}", text.empty() ? "" : ":",
                        kSettlements[static_cast<int>(province.settlement)], province.wall);
  text += kLands[static_cast<int>(province.land)];
  return text.empty() ? "." : text;
}

std::string draw_grid(const War& war) {
  return map::draw_grid(war.rules.grid, 10, [&war](int square) { return square_of(war.provinces[square]); }) +
         fmt::format("  B is {0}'s and R is {1}'s; $ is silver and $$ gold; a number is a wall's level.\n",
                     war.rules.seats[kBlue].name, war.rules.seats[kRed].name);
}

// "C4 (Red's Town, wall 1, gold)".
std::string describe_province(const War& war, int province) {
  constexpr std::array kLands = {"", "wild", "silver", "gold"};
  const Province& place = war.provinces[province];
  const std::string owner = place.owner == kNobody ? "neutral" : war.rules.seats[place.owner].name + "'s";
  std::vector<std::string> notes;
  if (place.is_settled()) {
    notes.push_back(fmt::format("{} {}, wall {}", owner,
                                place.settlement == Settlement::city ? "City" : "Town", place.wall));
  } else if (place.owner != kNobody) {
    notes.push_back(owner);
  }
  if (place.land != Land::plain) notes.emplace_back(kLands[static_cast<int>(place.land)]);
  const std::string& name = war.map[province].name;
  return notes.empty() ? name : fmt::format("{} ({})", name, fmt::join(notes, ", "));
}

std::string list_provinces(const War& war) {
  std::vector<std::string> notable;
  for (int place = 0; place < war.map.size(); ++place) {
    if (war.provinces[place].owner != kNobody || war.provinces[place].land != Land::plain)
      notable.push_back(describe_province(war, place));
  }
  return wrap(fmt::format("{}.", fmt::join(notable, "; ")), kLineWidth, "  ");
}

}  // namespace

std::string name_of(const War& war, const Army& army) {
  return fmt::format("{} {}", war.rules.seats[army.side].name, army.number);
}

std::string describe_sides(const War& war) {
  std::string text;
  for (const int number : {kBlue, kRed}) {
    const Side& side = war.sides[number];
    text += fmt::format("  {} has {}, {} and {} points.\n", war.rules.seats[number].name,
                        count_of(war.count_settlements(number), "settlement"),
                        count_of(side.provinces, "province"), side.points());
    for (const Army& army : side.armies) {
      text +=
          fmt::format("    {}: {} in {}{}{}\n", name_of(war, army), army.points, war.map[army.province].name,
                      army.mounted ? ", mounted" : "", army.has_train ? ", with a train" : "");
    }
  }
  return text;
}

std::string describe_map(const War& war) {
  constexpr int kWidestDrawn = 9;
  return war.world.is_grid() && war.rules.grid[0] <= kWidestDrawn ? draw_grid(war) : list_provinces(war);
}

}  // namespace wargauge::warmaster
