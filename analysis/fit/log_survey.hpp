// A log whose layout is being found: what is known of it so far, and how to refuse it.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/fit/log_layout.hpp"
#include "analysis/fit/log_sample.hpp"
#include "io/cells.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {

using PairTopic = PairedColumns::Topic;

constexpr const char* kResultAdvice = "--result COLUMN or --scores A,B";

struct LogSurvey {
  LogSurvey(const InputFile& file, const std::string& encoding, const LogColumns& options)
      : path(file.path.string()),
        given(options),
        layout{headings_of_log(file, encoding, given)},
        pairs(paired_columns(layout.headings)),
        sample(sample_of_log(file, encoding, layout.headings)) {}

  std::optional<std::size_t> exactly(const std::string& name) const {
    const auto found = std::ranges::find(layout.headings, name);
    if (found == layout.headings.end()) return std::nullopt;
    if (std::ranges::count(layout.headings, name) > 1)
      throw InputError(fmt::format("{}: two columns are called {}", path, name));
    return found - layout.headings.begin();
  }

  [[noreturn]] void refuse(const std::string& cause, const std::string& advice) const {
    constexpr std::size_t kMostListed = 40;
    throw InputError(
        replace_control_characters(fmt::format("{}: {}. Its headings are {}. {}", path, cause,
                                               listed_up_to(kMostListed, layout.headings), advice),
                                   ' '));
  }

  [[noreturn]] void offer(const std::string& cause, const std::vector<std::string>& options) const {
    throw InputError(
        fmt::format("{}: {}. Choose with one of:\n  {}", path, cause, fmt::join(options, "\n  ")));
  }

  std::string players_option(std::size_t first, std::size_t second) const {
    return "--players " + shell_word(layout.named({first}) + ',' + layout.named({second}));
  }

  std::size_t given_column(const char* option, const std::string& name, std::size_t from = 0) const {
    const std::optional<std::size_t> column = column_headed(layout.headings, name, from);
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
    for (const SampleRow& row : sample) {
      if (!lack_of_result(row[column])) lead += test(row) ? 1 : -1;
    }
    return lead > 0;
  }

  bool has_numbers(std::size_t column) const {
    return is_mostly(column, [column](const SampleRow& row) { return points_in(row[column]).has_value(); });
  }

  SideNames names_in(const SampleRow& row) const {
    const auto name = [&](std::optional<std::size_t> column) { return column ? row[*column] : kLogKeeper; };
    return {name(layout.players[0]), name(layout.players[1])};
  }

  std::string path;
  const LogColumns& given;
  LogLayout layout;
  std::vector<PairedColumns> pairs;
  std::vector<SampleRow> sample;
  int view = 0;  // the side that --players names first
};

// Settles the layout's `players` and `sides`.
void find_players(LogSurvey& log);

}  // namespace wargauge
