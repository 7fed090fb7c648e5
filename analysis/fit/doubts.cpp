#include "analysis/fit/doubts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/fit/schedule.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr std::size_t kMostNamed = 5;
constexpr std::int64_t kRegular = 5;  // games

std::string names_in(const GameLog& log, const PlayerGroup& group) {
  std::vector<std::string> names;
  for (const int player : group) names.push_back(log.players[player].name);
  return some_names(names);
}

template <class Test>
PlayerGroup players_who(const GameLog& log, const Test& test) {
  PlayerGroup group;
  for (int player = 0; player < log.player_count(); ++player) {
    if (test(log.players[player])) group.push_back(player);
  }
  return group;
}

Doubt groups_apart(const GameLog& log, const std::vector<PlayerGroup>& groups) {
  std::vector<std::string> lists;
  for (std::size_t i = 0; i < std::min(groups.size(), kMostNamed); ++i)
    lists.push_back(names_in(log, groups[i]));
  if (groups.size() > kMostNamed) lists.emplace_back("and so on");
  return {fmt::format("the players fall into {} groups that never met ({}), so the games cannot tell which "
                      "group is stronger",
                      groups.size(), fmt::join(lists, "; ")),
          "Each group is taken to be average: compare skills only within one"};
}

void add_perfect_records(const GameLog& log, bool is_one_group, std::vector<Doubt>& doubts) {
  const PlayerGroup unbeaten =
      players_who(log, [](const LoggedPlayer& player) { return player.score.wins == player.score.games(); });
  const PlayerGroup winless = players_who(
      log, [](const LoggedPlayer& player) { return player.score.losses == player.score.games(); });
  if (!unbeaten.empty()) {
    doubts.push_back({names_in(log, unbeaten) +
                          " won every game, so the games cannot tell how good such an unbeaten player is",
                      "The prior sets the limit"});
  }
  if (!winless.empty()) {
    doubts.push_back(
        {names_in(log, winless) + " lost every game, so the games cannot tell how weak such a player is",
         "The prior sets the limit"});
  }
  if (!is_one_group || !unbeaten.empty() || !winless.empty()) return;
  if (const PlayerGroup top = invincible_players(log); !top.empty()) {
    doubts.push_back({names_in(log, top) +
                          " won every game against the others, so the games cannot tell how wide the gap is",
                      "The prior sets the limit"});
  }
}

void add_one_sided_results(const GameLog& log, const FitModel& model, std::vector<Doubt>& doubts) {
  const Score& attackers = log.attackers;
  if (attackers.draws == attackers.games()) {
    doubts.push_back(
        {"every game was drawn, so the games cannot tell how rare a win is", "The prior sets the limit"});
  } else if (model.attacker_edge && (attackers.wins == 0 || attackers.losses == 0)) {
    doubts.push_back(
        {fmt::format("{} never won, so the games cannot tell how large the edge is (if the log just "
                     "lists winners on one side, use --no-attacker-edge)",
                     words_for(log.sides)[attackers.wins == 0 ? 0 : 1]),
         "The prior sets the limit"});
  }
}

// Over nine in ten of many games.
bool is_lopsided(const Score& results) {
  constexpr std::int64_t kMany = 20;
  const std::int64_t decided = results.wins + results.losses;
  return decided >= kMany && std::min(results.wins, results.losses) > 0 &&
         10 * std::min(results.wins, results.losses) < decided;
}

// A name that occurs once, and is a letter or two from a regular's. Numbered names are alike on purpose.
void add_likely_slips(const GameLog& log, std::vector<std::string>& remarks) {
  constexpr std::size_t kLargestClub = 500;
  if (log.players.size() > kLargestClub) return;
  const PlayerGroup regulars =
      players_who(log, [](const LoggedPlayer& player) { return player.score.games() >= kRegular; });
  for (const LoggedPlayer& player : log.players) {
    if (player.score.games() > 1 || player.name.size() < 3 ||
        player.name.find_first_of("0123456789") != std::string::npos)
      continue;
    const std::string key = name_key(player.name);
    const auto meant = std::ranges::find_if(regulars, [&](int regular) {
      const std::string other = name_key(log.players[regular].name);
      return is_near_miss(key, other) || std::ranges::is_permutation(key, other);
    });
    if (meant == regulars.end()) continue;
    remarks.push_back(fmt::format(R"("{}" played only once. If that is a slip for "{}", correct the log)",
                                  player.name, log.players[*meant].name));
  }
}

}  // namespace

std::vector<Doubt> find_doubts(const GameLog& log, const FitModel& model) {
  const Schedule schedule = examine_schedule(log, model.attacker_edge);
  std::vector<Doubt> doubts;
  if (schedule.groups.size() > 1) doubts.push_back(groups_apart(log, schedule.groups));
  add_perfect_records(log, schedule.groups.size() == 1, doubts);
  add_one_sided_results(log, model, doubts);
  if (model.attacker_edge && schedule.edge_is_confounded) {
    doubts.push_back(
        {fmt::format("the same players {} from their skill (--no-attacker-edge counts it all as skill)",
                     log.sides == Sides::attacker
                         ? "always attack, so the games cannot tell the attacker's edge"
                         : "are always on the same side, so the games cannot tell that side's edge"),
         "The prior shares out the credit"});
  }
  if (model.strength && schedule.strength_is_confounded) {
    doubts.push_back(
        {"strengths always go with the same players or the same role, so the games cannot tell what strength "
         "is worth by itself (without those columns, it counts as skill or edge)",
         "The prior shares out the credit"});
  }
  return doubts;
}

std::optional<std::string> why_no_edge(const GameLog& log) {
  constexpr std::int64_t kFewestInRun = 4;
  if (log.sides == Sides::winner) return "the log names the winner first, so no edge is fitted";
  if (log.lists_twice) return "each player comes first in turn, so no edge is fitted";
  const Score& results = log.attackers;
  const bool has_roles = log.sides != Sides::listed && log.sides != Sides::reporter;
  const std::int64_t most = std::max(results.wins, results.losses);
  const std::int64_t decided = results.wins + results.losses;
  if ((most == decided && most >= kFewestInRun) || (!has_roles && is_lopsided(results))) {
    const bool is_first = results.wins == most;
    return fmt::format(
        "{} won {} {} that were not drawn, as when a log names the winner {}, so no edge is fitted",
        words_for(log.sides)[is_first ? 0 : 1], most == decided ? "all" : with_commas(most) + " of the",
        count_of(decided, "game"), is_first ? "first" : "second");
  }
  const auto reporters =
      std::ranges::count_if(log.players, [](const LoggedPlayer& player) { return player.attacks > 0; });
  if (log.sides == Sides::reporter && reporters == 1)
    return "one player comes first in every game, so no edge is fitted";
  return std::nullopt;
}

std::vector<std::string> remarks_on(const GameLog& log, const FitModel& model) {
  std::vector<std::string> remarks;
  const PlayerGroup one_role = players_who(log, [](const LoggedPlayer& player) {
    return player.score.games() >= kRegular &&
           (player.attacks == 0 || player.attacks == player.score.games());
  });
  if (model.attacker_edge && !one_role.empty()) {
    remarks.push_back(names_in(log, one_role) +
                      (log.sides == Sides::attacker
                           ? " always attacked or always defended, so any error in the attacker's edge is in "
                             "their skill too"
                           : " always had the same side, so any error in the edge is in their skill too"));
  }
  if (model.attacker_edge && is_lopsided(log.attackers)) {
    remarks.push_back(fmt::format(
        "{} won nearly every game. If the log mostly names the winner on that side, use --no-attacker-edge",
        words_for(log.sides)[log.attackers.wins > log.attackers.losses ? 0 : 1]));
  }
  const std::int64_t without_strengths = log.attackers.games() - log.games_with_strengths;
  if (model.strength && without_strengths > 0)
    remarks.push_back(fmt::format("the armies are taken as equal in {} with no strengths",
                                  count_of(without_strengths, "game")));
  add_likely_slips(log, remarks);
  if (!log.other_columns.empty())
    remarks.push_back("the fit makes no use of the columns headed " + some_names(log.other_columns));
  return remarks;
}

std::string some_names(const std::vector<std::string>& names) {
  if (names.size() <= kMostNamed + 1) return listed(names);
  return fmt::format("{} and {} others", fmt::join(names.begin(), names.begin() + kMostNamed, ", "),
                     with_commas(names.size() - kMostNamed));
}

}  // namespace wargauge
