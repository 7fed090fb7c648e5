#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/figures.hpp"
#include "experiments/inactive.hpp"
#include "io/text.hpp"
#include "report/forecast_findings.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

std::string ordinal(int number) {
  constexpr std::array kEndings = {"th", "st", "nd", "rd"};
  const bool is_plain = number % 10 > 3 || number % 100 / 10 == 1;
  return fmt::format("{}{}", number, kEndings[is_plain ? 0 : number % 10]);
}

// For a small cell. Only what never or always happened is shown as 0 or 100.
std::string percent_in_cell(const Estimate& chance) {
  if (chance.value > 0 && chance.value < 0.005) return "<1";
  return chance.value < 1 && chance.value >= 0.995 ? ">99" : fmt::format("{:.0f}", 100 * chance.value);
}

std::string standing_in_words(const Value& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "";
  return value == Value(kNone) ? "" : value_in_words(value);
}

// The first few of the standings that were given, beside the chances.
Table chances_table(const TakenPosition& position, const Shape& shape, const Forecast& forecast,
                    std::size_t most_columns) {
  std::vector<const Parameter*> shown = position.given;
  std::erase_if(shown,
                [](const Parameter* one) { return !one->is_number() && one->kind != ValueKind::flag; });
  shown.resize(std::min(shown.size(), most_columns));
  Table table{{{capitalised(shape.player)}}};
  for (const Parameter* parameter : shown)
    table.rows.front().push_back(name_in_words(heading_for(*parameter)) + " now");
  table.rows.front().insert(table.rows.front().end(), {"chance of winning", "average place"});
  for (const int seat : forecast.order) {
    Cells& row = table.rows.emplace_back(Cells{shape.players[seat]});
    for (const Parameter* parameter : shown)
      row.push_back(standing_in_words(position.rules.value(player_key(seat + 1, parameter->key))));
    row.insert(row.end(), {table_figure(forecast.wins(seat), MeasureKind::rate),
                           fmt::format("{:.1f}", forecast.average_place(seat))});
  }
  return table;
}

Section chances_section(const TakenPosition& position, const Shape& shape, const Forecast& forecast) {
  Chart chart{Chart::Kind::intervals, "The chance of winning the campaign",
              "A tie is shared.",     shape.player,
              "chance of winning",    true};
  for (const int seat : forecast.order)
    chart.marks.push_back(mark_of("", shape.players[seat], forecast.wins(seat),
                                  table_figure(forecast.wins(seat), MeasureKind::rate)));
  return {.heading = "The chances",
          .charts = {chart},
          .tables = {chances_table(position, shape, forecast, 5)},
          .needs_heading = true};
}

Section places_section(const Shape& shape, const Forecast& forecast) {
  constexpr int kMostPlaces = 16;
  const int places = std::min(shape.player_count(), kMostPlaces);
  const std::string caption =
      fmt::format("In per cent. Players who tie share their places.{}",
                  places < shape.player_count() ? " forecast.csv has the lower ones." : "");
  Chart chart{Chart::Kind::heat, "The chance of each place", caption, "place", "chance", true};
  Table table{.rows = {{capitalised(shape.player)}}, .shown = Table::Shown::without_charts, .note = caption};
  for (int place = 1; place <= places; ++place) table.rows.front().push_back(ordinal(place));
  for (const int seat : forecast.order) {
    Cells& row = table.rows.emplace_back(Cells{shape.players[seat]});
    for (int place = 0; place < places; ++place) {
      const Estimate& chance = forecast.chances[seat][place];
      row.push_back(percent_in_cell(chance));
      chart.marks.push_back({.x = std::int64_t{place + 1},
                             .value = chance.value,
                             .text = table_figure(chance, MeasureKind::rate),
                             .row = shape.players[seat],
                             .label = row.back()});
    }
  }
  return {.heading = "Every place", .charts = {chart}, .tables = {table}, .needs_heading = true};
}

// Those of the earliest round, and then any later ones that matter more than all of them.
Section games_section(const Shape& shape, const Forecast& forecast) {
  constexpr std::size_t kMostOfEach = 8;
  std::vector<ComingGame> games = forecast.games;
  const int next = games.front().round;
  std::ranges::stable_sort(
      games, {}, [next](const ComingGame& game) { return std::pair(game.round != next, -game.shift); });
  const double greatest_next = games.front().shift;
  Table table{{{"Game", shape.words.round, "matters most to", "if the first wins", "if the second wins"}}};
  std::array<std::size_t, 2> told{};
  for (const ComingGame& game : games) {
    const bool is_later = game.round != next;
    if ((is_later && game.shift <= greatest_next) || told[is_later ? 1 : 0]++ >= kMostOfEach) continue;
    const ComingGame::Stakes& stakes = stakes_to_tell(game);
    const auto chance = [](const std::optional<Estimate>& one) { return one ? percent(*one) : "never seen"; };
    table.rows.push_back({pair_in_words(shape, game), std::to_string(game.round)});
    Cells& row = table.rows.back();
    if (stakes.swing() < 2 * forecast.shift_margin()) {
      row.insert(row.end(), {"too little to tell", "", ""});
    } else {
      row.insert(row.end(),
                 {shape.players[stakes.seat], chance(stakes.if_one_wins), chance(stakes.if_other_wins)});
    }
  }
  table.note =
      "The figures are that player's chance of winning the campaign, once the game has gone each way.";
  return {.heading = "Games to come", .tables = {table}, .needs_heading = true};
}

bool lacks_fixtures(const TakenPosition& position) {
  const Parameter* fixtures = position.rules.schema->find(player_key(1, "start.fixtures"));
  return fixtures != nullptr && !fixtures->is_number() && std::ranges::count(position.given, fixtures) == 0;
}

std::string skills_in_words(const Rules& rules, const Shape& shape) {
  const bool knows_skills = std::ranges::any_of(rules.settings, [](const auto& setting) {
    const std::optional<PlayerKey> own = split_player_key(setting.first);
    return own && own->key == "skill" && to_number(setting.second.value) != 0;
  });
  if (knows_skills || shape.doubts_skills || !shape.drawn_once.empty() ||
      rules.schema->find(player_key(1, "skill")) == nullptr)
    return "";
  return "The players are taken to be equally skilled, whatever their results so far. If some are better, "
         "their chances are higher than this says.";
}

}  // namespace

Page forecast_page(const TakenPosition& position, const Shape& shape, const Forecast& forecast,
                   std::uint64_t seed) {
  const Rules& rules = position.rules;
  Page page{.subject = rules.name,
            .title = shape.rounds_played > 0 ? fmt::format("{}: the forecast after {} {}", rules.name,
                                                           shape.words.round, shape.rounds_played)
                                             : rules.name + ": the forecast",
            .subtitle = played_in_words(shape, forecast.campaigns, seed),
            .cautions = inactive_settings(rules),
            .verdict = forecast_in_words(shape, forecast),
            .sections = {chances_section(position, shape, forecast), places_section(shape, forecast)},
            .notes = position.notes,
            .legend =
                "Each ± is a 95% interval. It allows for the luck of these campaigns, and not for rules or "
                "players that are unlike those assumed.",
            .brief = chances_table(position, shape, forecast, 2)};
  std::ranges::copy(position.cautions, std::back_inserter(page.cautions));
  if (!forecast.games.empty()) {
    page.sections.push_back(games_section(shape, forecast));
    if (lacks_fixtures(position) && shape.player_count() > 2)
      page.cautions.emplace_back(
          "the games to come are taken as the rules would pair them. A column headed fixtures can give the "
          "club's own");
  }
  // Then what it starts from is all assumed, and must not be left to the small print.
  const bool has_no_standings = shape.rounds_played > 0 && position.given.empty() && !position.limits.empty();
  if (has_no_standings)
    page.cautions.push_back(uncapitalised(position.limits.substr(0, position.limits.rfind('.'))));
  for (const std::string& text :
       {skills_in_words(rules, shape), has_no_standings ? "" : position.limits, shape.assumptions}) {
    if (!text.empty()) page.assumptions.push_back(text);
  }
  return page;
}

Page for_the_club(Page page) {
  for (const std::string& note : std::exchange(page.notes, {}))
    page.assumptions.push_back(capitalised(note) + '.');
  return page;
}

}  // namespace wargauge
