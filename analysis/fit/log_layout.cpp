#include "analysis/fit/log_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/fit/log_sample.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

using PairTopic = PairedColumns::Topic;

constexpr const char* kPlayersAdvice = "--players A,B";
constexpr const char* kResultAdvice = "--result COLUMN or --scores A,B";

class LayoutFinder {
 public:
  LayoutFinder(const InputFile& file, const std::string& encoding, const LogColumns& given)
      : file_(file.path.string()),
        given_(given),
        layout_{headings_of_log(file, encoding, given)},
        pairs_(paired_columns(layout_.headings)),
        sample_(sample_of_log(file, encoding, layout_.headings)) {}

  LogLayout find() && {
    layout_.is_standard =
        has_standard_headings(headings()) && !given_.players && !given_.result && !given_.scores;
    layout_.is_settled = layout_.is_standard || given_.result;
    find_players();
    find_results();
    find_real_names();
    if (!layout_.tallies) layout_.count = exactly("count");
    find_strengths();
    for (std::size_t column = 0; column < headings().size(); ++column) {
      if (heads_occasions(headings()[column])) layout_.occasions.push_back(column);
    }
    return std::move(layout_);
  }

 private:
  const LogHeadings& headings() const { return layout_.headings; }

  std::optional<std::size_t> exactly(const std::string& name) const {
    const auto found = std::ranges::find(headings(), name);
    if (found == headings().end()) return std::nullopt;
    if (std::ranges::count(headings(), name) > 1)
      throw InputError(fmt::format("{}: two columns are called {}", file_, name));
    return found - headings().begin();
  }

  [[noreturn]] void refuse(const std::string& cause, const std::string& advice) const {
    constexpr std::size_t kMostListed = 40;
    throw InputError(replace_control_characters(fmt::format("{}: {}. Its headings are {}. {}", file_, cause,
                                                            listed_up_to(kMostListed, headings()), advice),
                                                ' '));
  }

  [[noreturn]] void offer(const std::string& cause, const std::vector<std::string>& options) const {
    throw InputError(
        fmt::format("{}: {}. Choose with one of:\n  {}", file_, cause, fmt::join(options, "\n  ")));
  }

  std::string players_option(std::size_t first, std::size_t second) const {
    return "--players " + shell_word(layout_.named({first}) + ',' + layout_.named({second}));
  }

  std::size_t given_column(const char* option, const std::string& name, std::size_t from = 0) const {
    const std::optional<std::size_t> column = column_headed(headings(), name, from);
    if (!column)
      refuse(fmt::format(R"(it has no {}column "{}")", from > 0 ? "second " : "", name),
             fmt::format("Correct {}", option));
    return *column;
  }

  ColumnPair given_pair(const char* option, const SideNames& names) const {
    const std::size_t first = given_column(option, names[0]);
    const std::size_t second = given_column(option, names[1]);
    return {first, second == first ? given_column(option, names[1], first + 1) : second};
  }

  // Whether over half of the cells that are filled in pass the test.
  template <class Test>
  bool is_mostly(std::size_t column, const Test& test) const {
    int lead = 0;
    for (const SampleRow& row : sample_) {
      if (!lack_of_result(row[column])) lead += test(row) ? 1 : -1;
    }
    return lead > 0;
  }

  bool has_numbers(std::size_t column) const {
    return is_mostly(column, [column](const SampleRow& row) { return points_in(row[column]).has_value(); });
  }

  SideNames names_in(const SampleRow& row) const {
    const auto name = [&](std::optional<std::size_t> column) { return column ? row[*column] : kLogKeeper; };
    return {name(layout_.players[0]), name(layout_.players[1])};
  }

  void seat(const ColumnPair& columns, Sides sides) {
    layout_.players = {columns[0], columns[1]};
    layout_.sides = sides;
  }

  void find_players() {
    if (given_.players) return seat_given(given_pair("--players", *given_.players));
    if (has_standard_headings(headings()))
      return seat({exactly("attacker").value_or(0), exactly("defender").value_or(0)}, Sides::attacker);
    std::vector<PairedColumns> found = pairs_;
    std::erase_if(found, [](const PairedColumns& pair) { return !pair.has_players(); });
    if (found.empty()) return seat_keeper();
    // Beside other players, a winner is the result.
    const auto rank = [this](const PairedColumns& pair) {
      const bool is_number = pair.topic == PairTopic::ids || has_numbers(pair.columns[0]);
      return std::tuple(pair.topic == PairTopic::armies, is_number, pair.sides == Sides::winner,
                        pair.is_by_place);
    };
    const auto best = rank(std::ranges::min(found, {}, rank));
    std::erase_if(found, [&](const PairedColumns& pair) { return rank(pair) != best; });
    if (found.size() == 1) return seat(found[0].columns, found[0].sides);
    std::vector<std::string> options;
    options.reserve(found.size());
    for (const PairedColumns& pair : found)
      options.push_back(players_option(pair.columns[0], pair.columns[1]));
    offer("more than one pair of columns could be the players", options);
  }

  // Home is home, whichever is given first.
  void seat_given(const ColumnPair& columns) {
    seat(columns, heads_opponents(headings()[columns[1]]) ? Sides::reporter : Sides::listed);
    for (const PairedColumns& pair : pairs_) {
      if (!std::ranges::is_permutation(pair.columns, columns)) continue;
      seat(pair.columns, pair.sides);
      view_ = pair.columns == columns ? 0 : 1;
    }
    if (view_ == 0)
      pairs_ = paired_columns(headings(), PairedColumns{columns, layout_.sides, PairTopic::names});
  }

  // One player's own diary has no column for that player.
  void seat_keeper() {
    const auto found = std::ranges::find_if(headings(), heads_opponents);
    if (found == headings().end()) {
      refuse(
          "no two of its columns are plainly the players",
          fmt::format("Name them with {}, and if need be the result with {}", kPlayersAdvice, kResultAdvice));
    }
    const auto opponents = static_cast<std::size_t>(found - headings().begin());
    std::set<std::string> names;
    for (const SampleRow& row : sample_) names.insert(row[opponents]);
    for (std::size_t column = 0; column < headings().size(); ++column) {
      const auto is_player = [&](const SampleRow& row) {
        return row[column] != row[opponents] && !names_nobody(row[column]) && names.contains(row[column]);
      };
      if (std::ranges::any_of(sample_, is_player))
        refuse(fmt::format("{} may be the players who met those in {}", layout_.named({column}),
                           layout_.named({opponents})),
               "If so, say " + players_option(column, opponents));
    }
    layout_.players = {std::nullopt, opponents};
    layout_.sides = Sides::reporter;
  }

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
    cells.reserve(sample_.size());
    for (const SampleRow& row : sample_) cells.push_back({row[heading.column], names_in(row)});
    const auto title = [this](std::optional<std::size_t> column) {
      return column ? squashed(headings()[*column]) : "me";
    };
    const ResultColumn::Setting setting{layout_.sides,
                                        {title(layout_.players[0]), title(layout_.players[1])},
                                        heading.side.value_or(view_),
                                        heading.topic == ResultHeading::Topic::winner};
    return {{heading.column}, ResultColumn(setting, cells)};
  }

  std::optional<ResultColumn::Meaning> meaning_in(const SampleRow& row, const ResultSource& source) const {
    if (source.results) return source.results->read(row[source.columns[0]], names_in(row));
    const std::optional<double> first = points_in(row[source.columns[0]]);
    const std::optional<double> second = points_in(row[source.columns[1]]);
    if (!first || !second) return std::nullopt;
    return ResultColumn::Meaning{result_of_scores(*first, *second)};
  }

  bool makes_sense(const ResultSource& source) const {
    return is_mostly(source.columns[0],
                     [&](const SampleRow& row) { return meaning_in(row, source).has_value(); });
  }

  template <class Test>
  bool ever_means(const ResultSource& source, const Test& test) const {
    return std::ranges::any_of(sample_, [&](const SampleRow& row) {
      const auto meaning = meaning_in(row, source);
      return meaning && test(*meaning);
    });
  }

  // Those that are neither players nor half of a pair of scores or tallies.
  std::vector<ResultHeading> lone_results() const {
    std::vector<ResultHeading> found = result_headings(headings(), layout_.sides);
    std::erase_if(found, [this](const ResultHeading& heading) {
      return std::ranges::count(layout_.players, heading.column) > 0 ||
             std::ranges::any_of(pairs_, [&](const PairedColumns& pair) {
               return std::ranges::count(pair.columns, heading.column) > 0 &&
                      (pair.topic == PairTopic::scores ||
                       (pair.topic == PairTopic::wins && has_numbers(heading.column)));
             });
    });
    return found;
  }

  void find_results() {
    const std::vector<ResultHeading> lone = lone_results();
    if (given_.scores) {
      ColumnPair columns = given_pair("--scores", *given_.scores);
      const bool is_by_place = headings()[columns[0]] == headings()[columns[1]];
      if (is_by_place ? is_second_side_leftmost() : view_ == 1) std::swap(columns[0], columns[1]);
      check_order_of_scores(columns);
      layout_.sources.push_back({{columns[0], columns[1]}});
    }
    if (given_.result) take_given_result(given_column("--result", *given_.result));
    if (layout_.sources.empty() && layout_.sides == Sides::winner) {
      find_remarks(lone);
    } else if (layout_.sources.empty()) {
      find_sources(lone);
    }
    if (!layout_.is_standard && !given_.scores) find_draws();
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
    for (const PairedColumns& pair : pairs_) {
      if (pair.topic == PairTopic::scores && !layout_.margins) layout_.margins = by_side(pair);
    }
  }

  void check_order_of_scores(const ColumnPair& columns) const {
    for (const PairedColumns& pair : pairs_) {
      if (pair.is_by_place || pair.sides != layout_.sides ||
          pair.columns != ColumnPair{columns[1], columns[0]})
        continue;
      refuse("--scores gives each player the other's score",
             "Name the scores in the same order as the players");
    }
  }

  void take_given_result(std::size_t column) {
    ResultHeading heading{column, ResultHeading::Topic::result, std::nullopt};
    for (const ResultHeading& known : result_headings(headings(), layout_.sides)) {
      if (known.column == column) heading = known;
    }
    layout_.sources.insert(layout_.sources.begin(), column_of_results(heading));
  }

  void find_sources(std::vector<ResultHeading> lone) {
    if (layout_.is_standard) {
      const std::optional<std::size_t> winner = exactly("winner");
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
          (has_numbers(heading.column) || !ever_means(source, is_loss)))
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
    for (const PairedColumns& pair : pairs_) {
      const std::optional<ColumnPair> columns = by_side(pair);
      if (!columns || !has_numbers(pair.columns[0])) continue;
      if (pair.topic == PairTopic::scores) sources.push_back({{(*columns)[0], (*columns)[1]}});
      if (pair.topic == PairTopic::wins && !layout_.tallies) layout_.tallies = columns;
    }
    if (!sources.empty()) layout_.tallies.reset();
  }

  // None makes sense, and each row will say why.
  void take_likeliest(const std::vector<ResultHeading>& lone) {
    for (const PairedColumns& pair : pairs_) {
      const std::optional<ColumnPair> columns = by_side(pair);
      if (columns && pair.topic == PairTopic::scores && lone.empty())
        return layout_.sources.push_back({{(*columns)[0], (*columns)[1]}});
    }
    if (lone.empty())
      refuse("none of its columns is plainly the result", fmt::format("Name it with {}", kResultAdvice));
    const ResultSource& source = layout_.sources.emplace_back(column_of_results(lone.front()));
    if (!source.results || ever_means(source, [](const auto& meaning) { return is_played(meaning.result); }))
      return;
    const auto bad =
        std::ranges::find_if(sample_, [&](const SampleRow& row) { return !meaning_in(row, source); });
    if (bad == sample_.end()) return;
    refuse(layout_.named(source.columns) + ' ' +
               source.results->objection((*bad)[source.columns[0]], names_in(*bad)),
           fmt::format("If the result is elsewhere, name it with {}", kResultAdvice));
  }

  // Why the column might as well be read from the other side.
  std::optional<std::string> doubt_about(const ResultSource& source, const ResultHeading& heading) const {
    if (heading.side || !layout_.players[0] || !source.results) return std::nullopt;
    if (!ever_means(source, [](const auto& meaning) { return meaning.needs_view(); })) return std::nullopt;
    if (heading.topic == ResultHeading::Topic::winner && source.results->has_only_ones_and_zeros())
      return "has only 1 and 0, and a 1 could be a win for either side";
    const bool has_custom = layout_.sides != Sides::attacker && layout_.sides != Sides::home;
    if (has_custom || given_.players || !is_second_side_leftmost()) return std::nullopt;
    return "could be written from either side";
  }

  [[noreturn]] void offer_views(const std::string& doubt, const ResultSource& source) const {
    std::vector<std::string> options;
    for (const std::size_t side : {0U, 1U}) {
      const std::size_t own = layout_.players[side].value_or(0);
      options.push_back(fmt::format("{} {}  (if it is the result for {})",
                                    players_option(own, layout_.players[1 - side].value_or(0)),
                                    layout_.option_for(source), layout_.named({own})));
    }
    offer(fmt::format("the column {} {}", layout_.named(source.columns), doubt), options);
  }

  void find_draws() {
    for (std::size_t column = 0; column < headings().size() && !layout_.draws; ++column) {
      if (!heads_draws(headings()[column])) continue;
      const auto is_flag = [column](const SampleRow& row) {
        const std::string& cell = row[column];
        return cell == "0" || cell == "1" || yes_or_no(cell).has_value() || says_draw(cell) ||
               lack_of_result(cell).has_value();
      };
      if (layout_.tallies || std::ranges::all_of(sample_, is_flag)) layout_.draws = column;
    }
  }

  void find_strengths() {
    const std::optional<std::size_t> first = exactly("attacker_strength");
    const std::optional<std::size_t> second = exactly("defender_strength");
    if (layout_.is_standard) {
      if (first && second) layout_.strengths = {*first, *second};
      const std::size_t lone = first.value_or(second.value_or(0));
      const auto is_filled = [lone](const SampleRow& row) { return !row[lone].empty(); };
      if (first.has_value() != second.has_value() && std::ranges::any_of(sample_, is_filled))
        refuse("it has a strength for only one side",
               "Give both attacker_strength and defender_strength, or neither");
      return;
    }
    for (const PairedColumns& pair : pairs_) {
      if (pair.topic == PairTopic::strengths && !layout_.strengths) layout_.strengths = by_side(pair);
    }
  }

  void find_real_names() {
    for (const SampleRow& row : sample_) {
      const SideNames names = names_in(row);
      if (layout_.sources.empty() || names_nobody(names[0]) == names_nobody(names[1])) continue;
      const auto meaning = meaning_in(row, layout_.sources[0]);
      if (!meaning || !is_decisive(meaning->result)) continue;
      // "BYE" under winner only says that the row is one.
      const std::string& winner = names[meaning->result == GameResult::won ? 0 : 1];
      if (names_nobody(winner) && !squashed(winner).empty() && !squashed(winner).starts_with("bye"))
        layout_.real_names.insert(winner);
    }
  }

  std::string file_;
  const LogColumns& given_;
  LogLayout layout_;
  std::vector<PairedColumns> pairs_;
  std::vector<SampleRow> sample_;
  int view_ = 0;  // the side that --players names first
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
  return LayoutFinder(file, encoding, given).find();
}

}  // namespace wargauge
