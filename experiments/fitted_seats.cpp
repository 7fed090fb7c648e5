#include "experiments/fitted_seats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/fit/doubts.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

Seating by_name(const Rules& base, const GameLog& log) {
  std::map<std::string, int> players;
  for (int player = 0; player < log.player_count(); ++player)
    players[name_key(log.players[player].name)] = player;
  Seating seating{.keeps_roster = true};
  std::vector<std::string> unknown;
  for (int seat = 1; seat <= base.players(); ++seat) {
    const std::string name = to_text(base.value(player_key(seat, "name")));
    if (const auto found = players.extract(name_key(name))) {
      seating.seats[seat] = found.mapped();
    } else {
      unknown.push_back(name.empty() ? fmt::format("seat {}", seat) : name);
    }
  }
  std::vector<std::string> unseated;
  for (const auto& [key, player] : players) {
    seating.left_out.push_back(player);
    unseated.push_back(log.players[player].name);
  }
  if (!unknown.empty())
    seating.notes.push_back(
        fmt::format("the log has no games for {}, whose skill stays as it was", some_names(unknown)));
  if (!unseated.empty()) seating.notes.push_back("these rules have no seat for " + some_names(unseated));
  return seating;
}

// A map, say, may hold fewer players than `players` allows.
int room_in(const CampaignSystem& system, Rules rules, int wanted) {
  std::erase_if(rules.settings,
                [](const auto& setting) { return split_player_key(setting.first).has_value(); });
  const Range valid = rules.schema->find("players")->valid;
  const int most = std::min(wanted, static_cast<int>(valid.high));
  for (int count = most; count >= valid.low; --count) {
    rules.settings["players"] = {std::int64_t{count}};
    if (system.conflicts(rules).empty()) return count;
  }
  return most;
}

Seating by_games(const CampaignSystem& system, const Rules& base, const GameLog& log) {
  std::vector<int> players(log.players.size());
  std::iota(players.begin(), players.end(), 0);
  std::ranges::stable_sort(players, std::greater(),
                           [&log](int player) { return log.players[player].score.games(); });
  const int room = room_in(system, base, log.player_count());
  Seating seating{.left_out = {players.begin() + room, players.end()}};
  std::sort(players.begin(), players.begin() + room);
  for (int seat = 1; seat <= room; ++seat) seating.seats[seat] = players[seat - 1];
  if (!seating.left_out.empty()) {
    seating.notes.push_back(
        fmt::format("these rules have room for {} of the {}, so those with most games are seated", room,
                    count_of(log.player_count(), "player")));
  }
  if (base.has_roster()) {
    seating.notes.emplace_back(
        "the rules name nobody in the log, so their [[player]] tables are replaced, armies and all. To keep "
        "one, give it a name from the log and fit again");
  }
  return seating;
}

}  // namespace

Seating seat_players(const CampaignSystem& system, const Rules& base, const GameLog& log) {
  const Seating named = by_name(base, log);
  return named.seats.empty() ? by_games(system, base, log) : named;
}

}  // namespace wargauge
