#include "models/campaigns/total_war/board_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "models/map/grid_text.hpp"

namespace wargauge::total_war {
namespace {

// "3:85*".
std::string square_of(const League& league, int square) {
  int owner = 0;
  bool is_capital = false;
  for (int number = 0; number < league.rules.players; ++number) {
    if (league.live.share(number, square) > league.live.share(owner, square)) owner = number;
    is_capital = is_capital || (league.factions[number].capital == square && !league.factions[number].out);
  }
  return fmt::format("{}:{}{}", owner + 1, league.live.share(owner, square), is_capital ? "*" : "");
}

std::string list_shares(const League& league, int faction) {
  std::vector<std::string> shares;
  for (int territory = 0; territory < league.map.size(); ++territory) {
    const int share = league.live.share(faction, territory);
    if (share > 0) shares.push_back(fmt::format("{} of {}", share, league.map[territory].name));
  }
  return shares.empty() ? ""
                        : wrap(fmt::format("{} has {}.", league.rules.seats[faction].name, listed(shares)),
                               kLineWidth, "  ");
}

// Its skill, and whatever else sets it apart.
std::string describe_member(const Config& rules, const Member& member) {
  if (member.has_quit) return "quit";
  std::string text = fmt::format("skill {:+.1f}", member.skill);
  if (member.attendance != rules.attendance)
    text += fmt::format(", attendance {:.0f}%", 100 * member.attendance);
  if (member.policy != rules.policy) text += ", " + policies()[static_cast<int>(member.policy)].first;
  return text;
}

std::string list_members(const League& league, int faction) {
  std::vector<std::string> names;
  for (int number = 0; number < std::ssize(league.members); ++number) {
    const Member& member = league.members[number];
    if (member.side == faction)
      names.push_back(fmt::format("{} ({})", name_of(league, number), describe_member(league.rules, member)));
  }
  return names.empty() ? "It has no members" : "For it: " + listed(names);
}

}  // namespace

std::string name_of(const League& league, int member) {
  const SignUp* listed = league.members[member].sign_up;
  return listed != nullptr ? listed->name : fmt::format("Member {}", member + 1);
}

std::string describe_factions(const League& league) {
  std::string text;
  for (int number = 0; number < league.rules.players; ++number) {
    const Faction& faction = league.factions[number];
    const std::string state =
        faction.out ? fmt::format("is conquered, and part of {}", league.rules.seats[faction.lord].name)
                    : fmt::format("has {}, with {} of its capital, {}. {}", league.live.total(number),
                                  league.live.share(number, faction.capital),
                                  league.map[faction.capital].name, list_members(league, number));
    text += wrap(fmt::format("Seat {}, {}, {}.", number + 1, league.rules.seats[number].name, state),
                 kLineWidth, "  ");
  }
  return text;
}

std::string describe_map(const League& league) {
  constexpr int kSquare = 9;
  if (league.world.is_grid() && kSquare * league.rules.grid[0] < static_cast<int>(kLineWidth)) {
    return map::draw_grid(league.rules.grid, kSquare,
                          [&league](int square) { return square_of(league, square); }) +
           "  3:85 means that seat 3 has the largest share, of 85. A * is a capital.\n";
  }
  std::string text;
  for (int faction = 0; faction < league.rules.players; ++faction) text += list_shares(league, faction);
  return text;
}

}  // namespace wargauge::total_war
