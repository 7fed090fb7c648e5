#include "experiments/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "experiments/values.hpp"
#include "io/cells.hpp"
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
    "played", "games_played", "rounds_played", "games", "pld",    "gp",  "mp",
    "p",      "rounds",       "round",         "week",  "season", "turn"};
constexpr std::array kScoreHeadings = {"points",      "pts",           "score",
                                       "total",       "total_points",  "total_pts",
                                       "total_score", "league_points", "match_points"};

// As league tables shorten them.
const std::map<std::string, Headings> kOtherHeadings = {{"points", {"pts"}},
                                                        {"wins", {"w", "won", "win"}},
                                                        {"draws", {"d", "drawn", "draw", "t", "ties"}},
                                                        {"losses", {"l", "lost", "loss"}},
                                                        {"left", {"quit", "dropped", "drop", "withdrawn"}}};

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
    for (const auto& [full, others] : kOtherHeadings) {
      if (parameter == nullptr && std::ranges::count(others, heading) > 0 &&
          std::ranges::count(headings, full) == 0)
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

// A table calls what decides the campaign its points or its total, whatever the rules call it. A forecast
// that lacked that would be quite wrong, so a heading that might be it must not pass unread.
void find_holdings(std::vector<StandingsTable::Column>& columns, Headings headings, const Schema& schema) {
  const Parameter* holdings =
      schema.holdings_key.empty() ? nullptr : schema.find(player_key(1, schema.holdings_key));
  if (holdings == nullptr || std::ranges::count(columns, holdings, &StandingsTable::Column::parameter) > 0)
    return;
  const std::string name = heading_for(*holdings);
  for (const StandingsTable::Column& column : columns) std::erase(headings, column.heading);
  const bool is_score = std::ranges::count(kScoreHeadings, name) > 0;
  Headings likely;
  Headings possible;
  for (const std::string& heading : headings) {
    const bool is_of_scores = std::ranges::count(kScoreHeadings, heading) > 0;
    if (heading == "total_" + name || (is_score && is_of_scores)) likely.push_back(heading);
    if (heading.find(name) != std::string::npos || is_of_scores ||
        (is_score && (heading == "p" || heading == "mp" || heading == "vp" || heading == "tp")))
      possible.push_back(heading);
  }
  if (likely.size() == 1) return columns.push_back({likely.front(), holdings});
  if (!possible.empty())
    throw InputError(
        fmt::format("these rules go by {0}, and no column has that heading. If {1} is that, head it {0}; if "
                    "not, give it a heading less alike",
                    name, listed(possible, "or")));
}

bool flag_in(std::string_view cell, const std::string& heading) {
  const std::string word = folded(cell);
  if (word == heading || word == "1" || word == "x") return true;
  if (word == "0") return false;
  if (const std::optional<bool> flag = yes_or_no(word)) return *flag;
  throw InputError(fmt::format("{} must be yes, no or empty, not \"{}\"", heading, cell));
}

bool is_empty_cell(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "–" || cell == "—";
}

std::optional<Value> value_in(CsvRow& row, std::size_t place, const StandingsTable::Column& column) {
  const std::string_view cell = row.text(place);
  const Parameter& parameter = *column.parameter;
  if (is_empty_cell(cell)) return std::nullopt;
  if (parameter.kind == ValueKind::flag) return flag_in(cell, column.heading);
  if (!parameter.is_number()) return accept_value(parameter, column.heading, std::string(cell));
  const std::optional<double> with_half = cell.ends_with("½") ? points_in(cell) : std::nullopt;
  if (!with_half && cell.find_first_of("0123456789") == std::string_view::npos)
    throw InputError(fmt::format(
        "{} must be a number, not \"{}\". If that column is something else, give it another heading",
        column.heading, cell));
  return accept_value(parameter, column.heading, plainest(with_half ? *with_half : row.number(place)));
}

// Such as a table pasted from a forum has under its headings.
bool is_ruled_line(const std::string& name) {
  return name.size() > 2 && name.find_first_not_of("-=:") == std::string::npos;
}

// Reads a row whose cells are the name, then the table's columns, and then any count of games.
class StandingsReader {
 public:
  StandingsReader(StandingsTable& table, const Schema& schema, bool counts_games)
      : table_(table), dummy_player_(schema.dummy_player), counts_games_(counts_games) {}

  void read(CsvRow& row) {
    constexpr std::array kNoPlayers = {"total", "totals", "sum", "average", "bye"};
    StandingsTable::Line line{tidy_name(row.text(0))};
    if (is_ruled_line(line.name)) return;
    if (has_control_characters(line.name)) throw InputError("a player's name must be one line of plain text");
    if (std::ranges::count(kNoPlayers, folded(line.name)) > 0 ||
        (!line.name.empty() && folded(line.name) == dummy_player_))
      return skip(line, row);
    for (std::size_t column = 0; column < table_.columns.size() && !line.name.empty(); ++column)
      line.values.push_back(value_in(row, 1 + column, table_.columns[column]));
    // Below the last player, such a row is a sum or a remark.
    if (line.name.empty() || has_only_a_name(line, row)) {
      if (odd_line_ == 0) odd_line_ = row.line();
      return skip(line, row);
    }
    if (const int above = std::exchange(odd_line_, 0); above != 0)
      throw InputError(fmt::format(
          "above this, line {} lacks a name or any figures. Fill it in, or remove it if it is no player's",
          above));
    if (!names_.insert(name_key(line.name)).second) throw InputError(line.name + " has a row already");
    if (const std::optional<double> games = games_in_row(line, row);
        games && *games >= 0 && *games < kMaxRounds)
      line.games = static_cast<int>(*games);
    table_.lines.push_back(std::move(line));
  }

 private:
  void skip(const StandingsTable::Line& line, const CsvRow& row) {
    table_.skipped.push_back(line.name.empty() ? fmt::format("line {}", row.line()) : '"' + line.name + '"');
  }

  // An empty flag or list is an answer, but an empty number is not.
  bool has_only_a_name(const StandingsTable::Line& line, const CsvRow& row) const {
    const auto wants_number = [](const StandingsTable::Column& column) {
      return column.parameter->is_number() && column.parameter->role == ParameterRole::position;
    };
    return std::ranges::any_of(table_.columns, wants_number) && row.text(1).empty() &&
           std::ranges::none_of(line.values, [](const auto& value) { return value.has_value(); });
  }

  std::optional<double> games_in_row(const StandingsTable::Line& line, const CsvRow& row) const {
    const std::size_t place = 1 + line.values.size();
    if (counts_games_) return parse_number(row.text(place));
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
  std::string dummy_player_;
  bool counts_games_;
  int odd_line_ = 0;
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
  mistakes.attempt(file.path.string(), [&] {
    table.columns = columns_among(headings, schema);
    find_holdings(table.columns, headings, schema);
  });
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
  StandingsReader reader(table, schema, !games.empty());
  table.unused = parse_csv(
      file, wanted, [&reader](CsvRow& row) { reader.read(row); }, encoding);
  if (table.lines.empty())
    throw InputError(Mistake{file.path.string(), "there are no players under the headings"});
  return table;
}

}  // namespace wargauge
