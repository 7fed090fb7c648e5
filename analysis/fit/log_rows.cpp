#include "analysis/fit/log_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/fit/log_account.hpp"
#include "io/cells.hpp"
#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// The columns to ask the CSV reader for, and the number by which it then knows each.
class WantedColumns {
 public:
  explicit WantedColumns(const LogLayout& layout)
      : headings_(layout.headings), numbers_(headings_.size(), kUnwanted) {
    for (const auto& column : layout.players) want(column, columns.required);
    for (const ResultSource& source : layout.sources) {
      for (const std::size_t column : source.columns)
        want(column, &source == layout.sources.data() ? columns.required : columns.optional);
    }
    for (const auto& pair : {layout.tallies, layout.margins, layout.strengths}) {
      if (!pair) continue;
      for (const std::size_t column : *pair) want(column, columns.optional);
    }
    for (const std::size_t column : layout.remarks) want(column, columns.optional);
    want(layout.draws, columns.optional);
    want(layout.count, columns.optional);
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      if (numbers_[column] == kUnwanted && !has_control_characters(headings_[column]))
        others.push_back(headings_[column]);
    }
    for (const std::size_t column : layout.occasions) want(column, columns.optional);
    if (!layout.is_standard) return;
    // So that a slip in one of these headings is caught.
    for (const char* name : {"count", "attacker_strength", "defender_strength"}) {
      if (std::ranges::count(headings_, name) == 0) columns.optional.emplace_back(name);
    }
  }

  std::size_t operator[](std::size_t column) const { return numbers_[column]; }

  CsvColumns columns;
  std::vector<std::string> others;

 private:
  static constexpr std::size_t kUnwanted = std::string::npos;

  void want(std::optional<std::size_t> wanted, std::vector<std::string>& list) {
    if (!wanted || numbers_[*wanted] != kUnwanted) return;
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      if (headings_[column] != headings_[*wanted]) continue;
      numbers_[column] = columns.required.size() + columns.optional.size();
      list.push_back(headings_[column]);
    }
  }

  const LogHeadings& headings_;
  std::vector<std::size_t> numbers_;
};

class LogRowReader {
 public:
  LogRowReader(const LogLayout& layout, const WantedColumns& wanted, CsvRow& row, LogSightings& seen)
      : layout_(layout), wanted_(wanted), row_(row), seen_(seen) {}

  // None if it holds no game.
  std::optional<LogRow> read() && {
    for (const int side : {0, 1}) read_name(side);
    if (repeats_header()) return skip(seen_.titles);
    if (is_nobody(0) || is_nobody(1)) return skip(kind_without_players());
    if (layout_.tallies) {
      game_.score = tallies_in(*layout_.tallies);
      if (game_.score.games() == 0) return skip(seen_.blanks);
    } else {
      const GameResult result = whole_result();
      if (result == GameResult::blank) return skip(seen_.blanks);
      if (result == GameResult::unplayed) return skip(seen_.unplayed);
      if (result == GameResult::forfeit) return skip(seen_.forfeits);
      game_.hides_winner = result == GameResult::mirrored;
      std::int64_t& tally = result == GameResult::drawn  ? game_.score.draws
                            : result == GameResult::lost ? game_.score.losses
                                                         : game_.score.wins;
      tally = layout_.count ? count_in(*layout_.count, 1) : 1;
    }
    if (layout_.strengths) game_.advantage = advantage_in(*layout_.strengths);
    for (const std::size_t column : layout_.occasions) game_.occasion.append(text(column)).push_back('\n');
    if (game_.score.games() == 0) return std::nullopt;
    return std::move(game_);
  }

 private:
  std::string_view text(std::size_t column) const { return row_.text(wanted_[column]); }
  std::string key(std::size_t column) const { return name_key(text(column)); }
  std::string heading(std::size_t column) const { return layout_.named({column}); }
  std::string heading_of(int side) const { return heading(layout_.players[side].value_or(0)); }

  std::nullopt_t skip(LogLines& kind) const {
    kind.add(row_.line());
    return std::nullopt;
  }

  void read_name(int side) {
    constexpr std::size_t kLongest = 200;
    const std::optional<std::size_t> column = layout_.players[side];
    const std::string_view name = column ? text(*column) : kLogKeeper;
    if (has_control_characters(name) || name.size() > kLongest)
      throw InputError(fmt::format("the {}'s name must be one short line of text", heading_of(side)));
    game_.spellings[side] = tidy_name(name);
    game_.keys[side] = name_key(name);
    if (layout_.sides == Sides::winner && game_.keys[side].size() > 1 && says_draw(game_.keys[side]))
      throw InputError(
          "this does not say who drew. Name both players, and write draw in a column headed result");
  }

  bool repeats_header() const {
    const auto repeats = [this](std::optional<std::size_t> column) {
      return !column || squashed(text(*column)) == squashed(layout_.headings[*column]);
    };
    return repeats(layout_.players[1]) && repeats(layout_.players[0]) &&
           (layout_.sources.empty() || repeats(layout_.sources[0].columns[0]));
  }

  bool is_nobody(int side) const {
    return names_nobody(game_.keys[side]) && !layout_.real_names.contains(game_.keys[side]);
  }

  // A name that was just left out is a mistake, where the result shows it.
  LogLines& kind_without_players() {
    const int missing = is_nobody(0) ? 0 : 1;
    const std::string& other = game_.keys[1 - missing];
    std::optional<GameResult> result = layout_.tallies ? GameResult::blank : GameResult::won;
    if (!layout_.sources.empty()) result = quiet_result(layout_.sources[0]);
    if (game_.keys[missing].starts_with("tb")) return seen_.unplayed;
    if (!game_.keys[missing].empty() || (is_nobody(1 - missing) && !other.empty())) {
      if (!squashed(game_.keys[missing]).empty()) seen_.nobodies.insert(game_.spellings[missing]);
      return seen_.byes;
    }
    const bool has_result = result && is_played(*result);
    const bool is_title = other.empty() ? !has_result || layout_.sources.empty()
                                        : other.starts_with("round ") || other.starts_with("week ") ||
                                              other.starts_with("total");
    if (is_title || result == GameResult::blank) return seen_.titles;
    const bool names_stranger = !result && layout_.sources[0].results;
    if (other.empty() || names_stranger || result == (missing == 0 ? GameResult::won : GameResult::lost))
      throw InputError(fmt::format("the {} has no name", heading_of(missing)));
    return seen_.byes;
  }

  double score_in(std::size_t column) const {
    const std::string_view cell = text(column);
    if (const auto half = points_in(cell); half && (cell.ends_with("½") || cell == "1/2")) return *half;
    return row_.number(wanted_[column]);
  }

  GameResult result_by_scores(const std::vector<std::size_t>& columns) {
    const std::optional<GameResult> first = lack_of_result(key(columns[0]));
    const std::optional<GameResult> second = lack_of_result(key(columns[1]));
    if (first && first != GameResult::blank) return *first;
    if (second && (first || second != GameResult::blank)) return *second;
    if (first || second) throw InputError(fmt::format("give both {}, or neither", layout_.named(columns)));
    const std::array points = {score_in(columns[0]), score_in(columns[1])};
    if (!game_.points) game_.points = points;
    seen_.highest_score = std::max({seen_.highest_score, points[0], points[1]});
    return result_of_scores(points[0], points[1]);
  }

  GameResult result_by(const ResultSource& source) {
    using Form = ResultColumn::Meaning::Form;
    if (!source.results) return result_by_scores(source.columns);
    const std::size_t column = source.columns[0];
    const auto meaning = source.results->read(key(column), game_.keys);
    if (!meaning)
      throw InputError(heading(column) + ' ' + source.results->objection(text(column), game_.spellings));
    if (&source != layout_.sources.data() || !is_played(meaning->result) || is_nobody(0) || is_nobody(1))
      return meaning->result;
    seen_.has_names |= meaning->form == Form::name;
    seen_.has_scores |= meaning->form == Form::score;
    if (meaning->form != Form::name && meaning->form != Form::score)
      seen_.codes.try_emplace(meaning->result, text(column));
    return meaning->result;
  }

  std::optional<GameResult> quiet_result(const ResultSource& source) {
    try {
      return result_by(source);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  bool is_marked_drawn() const {
    if (!layout_.draws) return false;
    const std::string cell = key(*layout_.draws);
    return cell == "1" || says_draw(cell) || yes_or_no(cell).value_or(false);
  }

  GameResult result_by_remarks() const {
    for (const std::size_t column : layout_.remarks) {
      const std::string cell = key(column);
      if (says_draw(cell) || cell == "½-½" || cell == "1/2-1/2") return GameResult::drawn;
      if (const auto lack = lack_of_result(cell); lack && lack != GameResult::blank) return *lack;
      const std::vector<std::string> scores = split_at(cell, cell.find(':') != std::string::npos ? ':' : '-');
      if (scores.size() == 2 && !layout_.margins && parse_number(trim(scores[0])) &&
          trim(scores[0]) == trim(scores[1]))
        seen_.level_wins.add(row_.line());
    }
    if (const auto& margins = layout_.margins) {
      const std::optional<double> points = points_in(key((*margins)[0]));
      if (points && points == points_in(key((*margins)[1]))) seen_.level_wins.add(row_.line());
    }
    return GameResult::won;
  }

  GameResult whole_result() {
    if (is_marked_drawn()) return GameResult::drawn;
    if (layout_.sources.empty()) return result_by_remarks();
    const GameResult first = result_by(layout_.sources[0]);
    GameResult result = first;
    for (std::size_t other = 1; other < layout_.sources.size(); ++other) {
      if (result == GameResult::blank) {
        result = result_by(layout_.sources[other]);
      } else if (const std::optional<GameResult> second = quiet_result(layout_.sources[other])) {
        result = reconciled(result, *second, other);
      }
    }
    if (result == GameResult::drawn && game_.points == std::array{0.0, 0.0}) {
      // A sheet may be filled with zeros ahead of play.
      if (first == GameResult::blank && layout_.spells_out_draws) return first;
      if (first == GameResult::blank || !layout_.sources[0].results) seen_.nil_all.add(row_.line());
    }
    if (first == GameResult::blank && is_played(result)) seen_.from_others.add(row_.line());
    return result;
  }

  GameResult reconciled(GameResult result, GameResult second, std::size_t source) {
    if (second == GameResult::forfeit && !layout_.is_standard) return second;
    if (result == GameResult::mirrored && is_decisive(second)) return second;
    if (!is_played(result) || !is_played(second) || result == second) return result;
    const bool is_near = layout_.sources[0].results && second != for_other_side(result);
    (is_near ? seen_.near_misses : seen_.contradictions)[source].add(row_.line());
    return result;
  }

  std::int64_t count_in(std::size_t column, std::int64_t if_empty) const {
    constexpr double kMost = 1e9;
    const std::string_view cell = text(column);
    if (cell.empty()) return if_empty;
    const double count = row_.number(wanted_[column]);
    // "2.000" is two thousand in much of the world.
    const bool is_plain = !cell.ends_with('%') && !cell.ends_with(".000");
    if (is_plain && count >= 0 && count <= kMost && count == std::floor(count))
      return static_cast<std::int64_t>(count);
    throw InputError(fmt::format("{} must be a whole number from 0 to {:.0f}, in plain digits, not {}",
                                 heading(column), kMost, cell));
  }

  Score tallies_in(const ColumnPair& wins) const {
    const auto tally = [this](std::optional<std::size_t> column) -> std::int64_t {
      if (!column || lack_of_result(key(*column))) return 0;
      if (const std::optional<bool> yes = yes_or_no(key(*column))) return *yes ? 1 : 0;
      return count_in(*column, 0);
    };
    return {tally(wins[0]), tally(layout_.draws), tally(wins[1])};
  }

  std::optional<double> advantage_in(const ColumnPair& columns) const {
    constexpr double kWidestRatio = 100;
    const std::string_view first = text(columns[0]);
    const std::string_view second = text(columns[1]);
    if (first.empty() && second.empty()) return std::nullopt;
    if (first.empty() || second.empty())
      throw InputError(fmt::format("give both {}, or neither", layout_.named({columns[0], columns[1]})));
    const double own = row_.number(wanted_[columns[0]]);
    const double other = row_.number(wanted_[columns[1]]);
    if (own <= 0 || other <= 0)
      throw InputError(fmt::format("strengths must be above 0, not {} and {}", first, second));
    if (own > kWidestRatio * other || other > kWidestRatio * own) {
      throw InputError(
          fmt::format("of the strengths {} and {}, one is over {} times the other. Write thousands with no "
                      "comma or point",
                      first, second, kWidestRatio));
    }
    return own >= other ? std::log(own / other) : -std::log(other / own);  // the same from either side
  }

  const LogLayout& layout_;
  const WantedColumns& wanted_;
  CsvRow& row_;
  LogSightings& seen_;
  LogRow game_;
};

}  // namespace

LogAccount read_log_rows(const InputFile& file, const std::string& encoding, const LogLayout& layout,
                         const std::function<void(const LogRow&)>& on_row) {
  const WantedColumns wanted(layout);
  LogSightings seen;
  const auto read = [&](CsvRow& row) {
    if (const std::optional<LogRow> game = LogRowReader(layout, wanted, row, seen).read()) on_row(*game);
  };
  parse_csv(file, wanted.columns, read, encoding);
  check_agreement(file.path.string(), layout, seen);
  return {describe_reading(layout, seen), notes_on_rows(layout, seen), wanted.others};
}

}  // namespace wargauge
