#include "analysis/fit/log_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/fit/log_survey.hpp"
#include "io/cells.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

class LayoutFinder {
 public:
  explicit LayoutFinder(LogSurvey log) : log_(std::move(log)) {}

  LogLayout find() && {
    layout_.is_standard = has_standard_headings(layout_.headings) && !log_.given.players &&
                          !log_.given.result && !log_.given.scores;
    layout_.is_settled = layout_.is_standard || log_.given.result;
    find_players(log_);
    find_results();
    find_real_names();
    if (!layout_.tallies) layout_.count = log_.exactly("count");
    find_strengths();
    for (std::size_t column = 0; column < layout_.headings.size(); ++column) {
      if (heads_occasions(layout_.headings[column])) layout_.occasions.push_back(column);
    }
    return std::move(layout_);
  }

 private:
  bool is_second_side_leftmost() const { return layout_.players[0] > layout_.players[1]; }

  // None if it is marked for other sides than the players are, as winner_score is beside home and away.
  std::optional<ColumnPair> by_side(const PairedColumns& pair) const {
    const ColumnPair swapped = {pair.columns[1], pair.columns[0]};
    if (pair.is_by_place) return is_second_side_leftmost() ? swapped : pair.columns;
    if (pair.sides == layout_.sides) return pair.columns;
    if (pair.sides == Sides::listed && !is_second_side_leftmost()) return pair.columns;
    return std::nullopt;
  }

  ResultSource column_of_results(const ResultHeading& heading) const {
    std::vector<ResultColumn::Cell> cells;
    cells.reserve(log_.sample.size());
    for (const SampleRow& row : log_.sample) cells.push_back({row[heading.column], log_.names_in(row)});
    const auto title = [this](std::optional<std::size_t> column) {
      return column ? squashed(layout_.headings[*column]) : "me";
    };
    const ResultColumn::Setting setting{layout_.sides,
                                        {title(layout_.players[0]), title(layout_.players[1])},
                                        heading.side.value_or(log_.view),
                                        heading.topic == ResultHeading::Topic::winner};
    return {{heading.column}, ResultColumn(setting, cells)};
  }

  std::optional<ResultColumn::Meaning> meaning_in(const SampleRow& row, const ResultSource& source) const {
    if (source.results) return source.results->read(row[source.columns[0]], log_.names_in(row));
    const std::optional<double> first = points_in(row[source.columns[0]]);
    const std::optional<double> second = points_in(row[source.columns[1]]);
    if (!first || !second) return std::nullopt;
    return ResultColumn::Meaning{result_of_scores(*first, *second)};
  }

  bool makes_sense(const ResultSource& source) const {
    return log_.is_mostly(source.columns[0],
                          [&](const SampleRow& row) { return meaning_in(row, source).has_value(); });
  }

  template <class Test>
  bool ever_means(const ResultSource& source, const Test& test) const {
    return std::ranges::any_of(log_.sample, [&](const SampleRow& row) {
      const auto meaning = meaning_in(row, source);
      return meaning && test(*meaning);
    });
  }

  // Those that are neither players nor half of a pair of scores or tallies.
  std::vector<ResultHeading> lone_results() const {
    std::vector<ResultHeading> found = result_headings(layout_.headings, layout_.sides);
    std::erase_if(found, [this](const ResultHeading& heading) {
      return std::ranges::count(layout_.players, heading.column) > 0 ||
             std::ranges::any_of(log_.pairs, [&](const PairedColumns& pair) {
               return std::ranges::count(pair.columns, heading.column) > 0 &&
                      (pair.topic == PairTopic::scores ||
                       (pair.topic == PairTopic::wins && log_.has_numbers(heading.column)));
             });
    });
    return found;
  }

  void find_results() {
    const std::vector<ResultHeading> lone = lone_results();
    if (log_.given.scores) {
      ColumnPair columns = log_.given_pair("--scores", *log_.given.scores);
      const bool is_by_place = layout_.headings[columns[0]] == layout_.headings[columns[1]];
      if (is_by_place ? is_second_side_leftmost() : log_.view == 1) std::swap(columns[0], columns[1]);
      check_order_of_scores(columns);
      layout_.sources.push_back({{columns[0], columns[1]}});
    }
    if (log_.given.result) take_given_result(log_.given_column("--result", *log_.given.result));
    if (layout_.sources.empty() && layout_.sides == Sides::winner) {
      find_remarks(lone);
    } else if (layout_.sources.empty()) {
      find_sources(lone);
    }
    if (!layout_.is_standard && !log_.given.scores) find_draws();
    layout_.spells_out_draws =
        !layout_.sources.empty() && ever_means(layout_.sources[0], [](const auto& meaning) {
          return meaning.result == GameResult::drawn;
        });
  }

  void find_remarks(const std::vector<ResultHeading>& lone) {
    for (const ResultHeading& heading : lone) {
      if (heading.topic != ResultHeading::Topic::winner && !heading.side)
        layout_.remarks.push_back(heading.column);
    }
    for (const PairedColumns& pair : log_.pairs) {
      if (pair.topic == PairTopic::scores && !layout_.margins) layout_.margins = by_side(pair);
    }
  }

  void check_order_of_scores(const ColumnPair& columns) const {
    for (const PairedColumns& pair : log_.pairs) {
      if (pair.is_by_place || pair.sides != layout_.sides ||
          pair.columns != ColumnPair{columns[1], columns[0]})
        continue;
      log_.refuse("--scores gives each player the other's score",
                  "Name the scores in the same order as the players");
    }
  }

  void take_given_result(std::size_t column) {
    ResultHeading heading{column, ResultHeading::Topic::result, std::nullopt};
    for (const ResultHeading& known : result_headings(layout_.headings, layout_.sides)) {
      if (known.column == column) heading = known;
    }
    layout_.sources.insert(layout_.sources.begin(), column_of_results(heading));
  }

  void find_sources(std::vector<ResultHeading> lone) {
    if (layout_.is_standard) {
      const std::optional<std::size_t> winner = log_.exactly("winner");
      std::ranges::stable_partition(lone,
                                    [&](const ResultHeading& heading) { return heading.column == winner; });
    }
    std::vector<ResultSource>& sources = layout_.sources;
    for (const ResultHeading& heading : lone) {
      ResultSource source = column_of_results(heading);
      if (!(layout_.is_standard && sources.empty()) && !makes_sense(source)) continue;
      // Beside a result, a score may be one side's alone, or have the winner's first.
      const auto is_loss = [](const auto& meaning) { return meaning.result == GameResult::lost; };
      if (heading.topic == ResultHeading::Topic::score && !sources.empty() &&
          (log_.has_numbers(heading.column) || !ever_means(source, is_loss)))
        continue;
      const std::optional<std::string> doubt = doubt_about(source, heading);
      if (doubt && sources.empty()) offer_views(*doubt, source);
      if (!doubt) sources.push_back(std::move(source));
    }
    find_paired_sources();
    if (sources.empty() && !layout_.tallies) take_likeliest(lone);
  }

  void find_paired_sources() {
    std::vector<ResultSource>& sources = layout_.sources;
    for (const PairedColumns& pair : log_.pairs) {
      const std::optional<ColumnPair> columns = by_side(pair);
      if (!columns || !log_.has_numbers(pair.columns[0])) continue;
      if (pair.topic == PairTopic::scores) sources.push_back({{(*columns)[0], (*columns)[1]}});
      if (pair.topic == PairTopic::wins && !layout_.tallies) layout_.tallies = columns;
    }
    if (!sources.empty()) layout_.tallies.reset();
  }

  // None makes sense, and each row will say why.
  void take_likeliest(const std::vector<ResultHeading>& lone) {
    for (const PairedColumns& pair : log_.pairs) {
      const std::optional<ColumnPair> columns = by_side(pair);
      if (columns && pair.topic == PairTopic::scores && lone.empty())
        return layout_.sources.push_back({{(*columns)[0], (*columns)[1]}});
    }
    if (lone.empty())
      log_.refuse("none of its columns is plainly the result", fmt::format("Name it with {}", kResultAdvice));
    const ResultSource& source = layout_.sources.emplace_back(column_of_results(lone.front()));
    if (!source.results || ever_means(source, [](const auto& meaning) { return is_played(meaning.result); }))
      return;
    const auto bad =
        std::ranges::find_if(log_.sample, [&](const SampleRow& row) { return !meaning_in(row, source); });
    if (bad == log_.sample.end()) return;
    log_.refuse(layout_.named(source.columns) + ' ' +
                    source.results->objection((*bad)[source.columns[0]], log_.names_in(*bad)),
                fmt::format("If the result is elsewhere, name it with {}", kResultAdvice));
  }

  // Why the column might as well be read from the other side.
  std::optional<std::string> doubt_about(const ResultSource& source, const ResultHeading& heading) const {
    if (heading.side || !layout_.players[0] || !source.results) return std::nullopt;
    if (!ever_means(source, [](const auto& meaning) { return meaning.needs_view(); })) return std::nullopt;
    if (heading.topic == ResultHeading::Topic::winner && source.results->has_only_ones_and_zeros())
      return "has only 1 and 0, and a 1 could be a win for either side";
    const bool has_custom = layout_.sides != Sides::attacker && layout_.sides != Sides::home;
    if (has_custom || log_.given.players || !is_second_side_leftmost()) return std::nullopt;
    return "could be written from either side";
  }

  [[noreturn]] void offer_views(const std::string& doubt, const ResultSource& source) const {
    std::vector<std::string> options;
    for (const std::size_t side : {0U, 1U}) {
      const std::size_t own = layout_.players[side].value_or(0);
      options.push_back(fmt::format("{} {}  (if it is the result for {})",
                                    log_.players_option(own, layout_.players[1 - side].value_or(0)),
                                    layout_.option_for(source), layout_.named({own})));
    }
    log_.offer(fmt::format("the column {} {}", layout_.named(source.columns), doubt), options);
  }

  void find_draws() {
    for (std::size_t column = 0; column < layout_.headings.size() && !layout_.draws; ++column) {
      if (!heads_draws(layout_.headings[column])) continue;
      const auto is_flag = [column](const SampleRow& row) {
        const std::string& cell = row[column];
        return cell == "0" || cell == "1" || yes_or_no(cell).has_value() || says_draw(cell) ||
               lack_of_result(cell).has_value();
      };
      if (layout_.tallies || std::ranges::all_of(log_.sample, is_flag)) layout_.draws = column;
    }
  }

  void find_strengths() {
    const std::optional<std::size_t> first = log_.exactly("attacker_strength");
    const std::optional<std::size_t> second = log_.exactly("defender_strength");
    if (layout_.is_standard) {
      if (first && second) layout_.strengths = {*first, *second};
      const std::size_t lone = first.value_or(second.value_or(0));
      const auto is_filled = [lone](const SampleRow& row) { return !row[lone].empty(); };
      if (first.has_value() != second.has_value() && std::ranges::any_of(log_.sample, is_filled))
        log_.refuse("it has a strength for only one side",
                    "Give both attacker_strength and defender_strength, or neither");
      return;
    }
    for (const PairedColumns& pair : log_.pairs) {
      if (pair.topic == PairTopic::strengths && !layout_.strengths) layout_.strengths = by_side(pair);
    }
  }

  void find_real_names() {
    for (const SampleRow& row : log_.sample) {
      const SideNames names = log_.names_in(row);
      if (layout_.sources.empty() || names_nobody(names[0]) == names_nobody(names[1])) continue;
      const auto meaning = meaning_in(row, layout_.sources[0]);
      if (!meaning || !is_decisive(meaning->result)) continue;
      // "BYE" under winner only says that the row is one.
      const std::string& winner = names[meaning->result == GameResult::won ? 0 : 1];
      if (names_nobody(winner) && !squashed(winner).empty() && !squashed(winner).starts_with("bye"))
        layout_.real_names.insert(winner);
    }
  }

  LogSurvey log_;
  LogLayout& layout_ = log_.layout;
};

}  // namespace

std::string LogLayout::named(const std::vector<std::size_t>& columns) const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns) names.push_back(replace_control_characters(headings[column], ' '));
  return listed(names);
}

std::string LogLayout::option_for(const ResultSource& source) const {
  if (source.results) return "--result " + shell_word(named(source.columns));
  return "--scores " + shell_word(named({source.columns[0]}) + ',' + named({source.columns[1]}));
}

LogLayout find_layout(const InputFile& file, const std::string& encoding, const LogColumns& given) {
  return LayoutFinder(LogSurvey(file, encoding, given)).find();
}

}  // namespace wargauge
