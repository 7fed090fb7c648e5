// Which columns of a log hold the players.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/fit/log_survey.hpp"

namespace wargauge {
namespace {

void set_players(LogSurvey& log, const ColumnPair& columns, Sides sides) {
  log.layout.players = {columns[0], columns[1]};
  log.layout.sides = sides;
}

// Home is home, whichever is given first.
void seat_given(LogSurvey& log, const ColumnPair& columns) {
  set_players(log, columns,
              heads_opponents(log.layout.headings[columns[1]]) ? Sides::reporter : Sides::listed);
  for (const PairedColumns& pair : log.pairs) {
    if (!std::ranges::is_permutation(pair.columns, columns)) continue;
    set_players(log, pair.columns, pair.sides);
    log.view = pair.columns == columns ? 0 : 1;
  }
  if (log.view == 0)
    log.pairs =
        paired_columns(log.layout.headings, PairedColumns{columns, log.layout.sides, PairTopic::names});
}

// One player's own diary has no column for that player.
void seat_keeper(LogSurvey& log) {
  const auto found = std::ranges::find_if(log.layout.headings, heads_opponents);
  if (found == log.layout.headings.end()) {
    log.refuse("no two of its columns are plainly the players",
               fmt::format("Name them with --players A,B, and if need be the result with {}", kResultAdvice));
  }
  const auto opponents = static_cast<std::size_t>(found - log.layout.headings.begin());
  std::set<std::string> names;
  for (const SampleRow& row : log.sample) names.insert(row[opponents]);
  for (std::size_t column = 0; column < log.layout.headings.size(); ++column) {
    const auto is_player = [&](const SampleRow& row) {
      return row[column] != row[opponents] && !names_nobody(row[column]) && names.contains(row[column]);
    };
    if (std::ranges::any_of(log.sample, is_player))
      log.refuse(fmt::format("{} may be the players who met those in {}", log.layout.named({column}),
                             log.layout.named({opponents})),
                 "If so, say " + log.players_option(column, opponents));
  }
  log.layout.players = {std::nullopt, opponents};
  log.layout.sides = Sides::reporter;
}

}  // namespace

void find_players(LogSurvey& log) {
  if (log.given.players) return seat_given(log, log.given_pair("--players", *log.given.players));
  if (has_standard_headings(log.layout.headings))
    return set_players(log, {log.exactly("attacker").value_or(0), log.exactly("defender").value_or(0)},
                       Sides::attacker);
  std::vector<PairedColumns> found = log.pairs;
  std::erase_if(found, [](const PairedColumns& pair) { return !pair.has_players(); });
  if (found.empty()) return seat_keeper(log);
  // Beside other players, a winner is the result.
  const auto rank = [&log](const PairedColumns& pair) {
    const bool is_number = pair.topic == PairTopic::ids || log.has_numbers(pair.columns[0]);
    return std::tuple(pair.topic == PairTopic::armies, is_number, pair.sides == Sides::winner,
                      pair.is_by_place);
  };
  const auto best = rank(std::ranges::min(found, {}, rank));
  std::erase_if(found, [&](const PairedColumns& pair) { return rank(pair) != best; });
  if (found.size() == 1) return set_players(log, found[0].columns, found[0].sides);
  std::vector<std::string> options;
  options.reserve(found.size());
  for (const PairedColumns& pair : found)
    options.push_back(log.players_option(pair.columns[0], pair.columns[1]));
  log.offer("more than one pair of columns could be the players", options);
}

}  // namespace wargauge
