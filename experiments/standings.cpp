#include "experiments/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "experiments/values.hpp"
#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "sim/block.hpp"

namespace wargauge {
namespace {

using Headings = std::vector<std::string>;

// The likeliest first.
constexpr std::array kPlayerHeadings = {"player", "player_name", "name",   "coach",
                                        "team",   "faction",     "players"};
constexpr std::array kGamesHeadings = {
    "played", "games_played", "rounds_played", "games", "rounds", "round", "pld", "gp", "mp", "p"};

// As league tables shorten them.
constexpr std::array<std::pair<const char*, const char*>, 13> kShortHeadings = {{{"pts", "points"},
                                                                                 {"w", "wins"},
                                                                                 {"won", "wins"},
                                                                                 {"win", "wins"},
                                                                                 {"d", "draws"},
                                                                                 {"drawn", "draws"},
                                                                                 {"draw", "draws"},
                                                                                 {"t", "draws"},
                                                                                 {"ties", "draws"},
                                                                                 {"l", "losses"},
                                                                                 {"lost", "losses"},
                                                                                 {"loss", "losses"},
                                                                                 {"quit", "left"}}};

// What else a table may say of a player.
constexpr std::array kPersonalKeys = {"skill", "skill_doubt", "attendance"};

std::string first_among(const Headings& headings, std::span<const char* const> wanted) {
  const auto found = std::ranges::find_first_of(wanted, headings);
  return found != wanted.end() ? *found : "";
}

const Parameter* parameter_named(const Schema& schema, const std::string& name) {
  for (const Parameter* parameter : position_parameters(schema)) {
    if (name == heading_for(*parameter) || name == folded(parameter->key)) return parameter;
  }
  return std::ranges::count(kPersonalKeys, name) > 0 ? schema.find(player_key(1, name)) : nullptr;
}

// A heading in full comes before a short one.
std::vector<StandingsTable::Column> columns_among(const Headings& headings, const Schema& schema) {
  std::vector<StandingsTable::Column> columns;
  for (const std::string& heading : headings) {
    const Parameter* parameter = parameter_named(schema, heading);
    for (const auto& [brief, full] : kShortHeadings) {
      if (parameter == nullptr && heading == brief && std::ranges::count(headings, full) == 0)
        parameter = parameter_named(schema, full);
    }
    if (parameter == nullptr) continue;
    if (const auto same = std::ranges::find(columns, parameter, &StandingsTable::Column::parameter);
        same != columns.end() && same->heading != heading)
      throw InputError(fmt::format("the columns {} and {} both give {}. Rename one", same->heading, heading,
                                   heading_for(*parameter)));
    columns.push_back({heading, parameter});
  }
  return columns;
}

bool flag_in(std::string_view cell, const std::string& heading) {
  constexpr std::array kYes = {"yes", "y", "true", "1", "x"};
  constexpr std::array kNo = {"no", "n", "false", "0"};
  const std::string word = folded(cell);
  if (word == heading || std::ranges::count(kYes, word) > 0) return true;
  if (std::ranges::count(kNo, word) > 0) return false;
  throw InputError(fmt::format("{} must be yes, no or empty, not \"{}\"", heading, cell));
}

double number_in_cell(CsvRow& row, std::size_t place) {
  constexpr std::string_view kHalf = "½";
  const std::string_view cell = row.text(place);
  if (!cell.ends_with(kHalf)) return row.number(place);
  const std::optional<double> whole =
      cell == kHalf ? 0 : parse_number(trim(cell.substr(0, cell.size() - kHalf.size())));
  return whole && *whole >= 0 ? *whole + 0.5 : row.number(place);
}

bool is_empty_cell(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "–" || cell == "—";
}

std::optional<Value> value_in(CsvRow& row, std::size_t place, const StandingsTable::Column& column) {
  const std::string_view cell = row.text(place);
  const Parameter& parameter = *column.parameter;
  if (is_empty_cell(cell)) return std::nullopt;
  if (parameter.kind == ValueKind::flag) return flag_in(cell, column.heading);
  return accept_value(
      parameter, column.heading,
      parameter.is_number() ? plainest(number_in_cell(row, place)) : Value(std::string(cell)));
}

// Such as a table pasted from a forum has under its headings.
bool is_ruled_line(const std::string& name) {
  return name.size() > 2 && name.find_first_not_of("-=:") == std::string::npos;
}

// Reads a row whose cells are the name, then the table's columns, and then any count of games.
class StandingsReader {
 public:
  StandingsReader(StandingsTable& table, bool counts_games) : table_(table), counts_games_(counts_games) {}

  void read(CsvRow& row) {
    constexpr std::array kNoPlayers = {"total", "totals", "bye", "ghost"};
    StandingsTable::Line line{tidy_name(row.text(0))};
    if (is_ruled_line(line.name)) return;
    if (std::ranges::count(kNoPlayers, folded(line.name)) > 0) return table_.skipped.push_back(line.name);
    if (line.name.empty()) throw InputError("this row has no player's name");
    if (has_control_characters(line.name)) throw InputError("a player's name must be one line of plain text");
    for (const StandingsTable::Column& column : table_.columns)
      line.values.push_back(value_in(row, 1 + line.values.size(), column));
    if (has_only_a_name(line, row))
      throw InputError(fmt::format(
          "\"{}\" has no figures. Fill them in, or remove the row if it is no player's", line.name));
    if (!names_.insert(name_key(line.name)).second) throw InputError(line.name + " has a row already");
    if (const std::optional<double> games = games_in_row(line, row))
      table_.most_games = std::max(table_.most_games.value_or(0),
                                   static_cast<int>(std::clamp<double>(*games, 0, kMaxRounds)));
    table_.lines.push_back(std::move(line));
  }

 private:
  // An empty flag or list is an answer, but an empty number is not.
  bool has_only_a_name(const StandingsTable::Line& line, const CsvRow& row) const {
    const auto wants_number = [](const StandingsTable::Column& column) {
      return column.parameter->is_number() && column.parameter->role == ParameterRole::position;
    };
    return std::ranges::any_of(table_.columns, wants_number) && row.text(1).empty() &&
           std::ranges::none_of(line.values, [](const auto& value) { return value.has_value(); });
  }

  std::optional<double> games_in_row(const StandingsTable::Line& line, CsvRow& row) const {
    const std::size_t place = 1 + line.values.size();
    if (counts_games_)
      return is_empty_cell(row.text(place)) ? std::nullopt : std::optional(row.number(place));
    double games = 0;
    std::set<std::string> counted;
    for (std::size_t i = 0; i < line.values.size(); ++i) {
      const std::string name = heading_for(*table_.columns[i].parameter);
      if (name != "wins" && name != "draws" && name != "losses") continue;
      counted.insert(name);
      games += to_number(line.values[i].value_or(0.0)).value_or(0);
    }
    return counted.contains("wins") && counted.contains("losses") ? std::optional(games) : std::nullopt;
  }

  StandingsTable& table_;
  bool counts_games_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<const Parameter*> position_parameters(const Schema& schema) {
  std::vector<const Parameter*> found;
  for (const Parameter& parameter : schema.per_player) {
    if (parameter.role == ParameterRole::position) found.push_back(&parameter);
  }
  return found;
}

std::string heading_for(const Parameter& parameter) {
  return folded(parameter.key.starts_with(kStart) ? parameter.key.substr(std::string_view(kStart).size())
                                                  : parameter.key);
}

StandingsTable read_standings(const InputFile& file, const Schema& schema, const std::string& encoding) {
  const Headings headings = find_headings(
      file, [](const Headings& row) { return !first_among(row, kPlayerHeadings).empty(); }, encoding);
  if (headings.empty())
    throw InputError(
        Mistake{file.path.string(), "found no row of headings. The column of names must be headed player"});
  StandingsTable table;
  Mistakes mistakes;
  mistakes.attempt(file.path.string(), [&] { table.columns = columns_among(headings, schema); });
  mistakes.throw_if_any();

  Headings free = headings;
  CsvColumns wanted;
  for (const StandingsTable::Column& column : table.columns) {
    wanted.required.push_back(column.heading);
    std::erase(free, column.heading);
  }
  const std::string names = first_among(free, kPlayerHeadings);
  wanted.required.insert(wanted.required.begin(), names.empty() ? "player" : names);
  const std::string games = first_among(free, kGamesHeadings);
  if (!games.empty()) wanted.required.push_back(games);
  table.games_source = games.empty() ? "the wins, draws and losses" : "the column " + games;

  // So that a slip in one of them is caught. Short ones are too like other words.
  for (const Parameter* parameter : position_parameters(schema)) {
    const std::string heading = heading_for(*parameter);
    if (heading.size() > 4 &&
        std::ranges::count(table.columns, parameter, &StandingsTable::Column::parameter) == 0)
      wanted.optional.push_back(heading);
  }
  StandingsReader reader(table, !games.empty());
  table.unused = parse_csv(
      file, wanted, [&reader](CsvRow& row) { reader.read(row); }, encoding);
  if (table.lines.empty())
    throw InputError(Mistake{file.path.string(), "there are no players under the headings"});
  return table;
}

}  // namespace wargauge
