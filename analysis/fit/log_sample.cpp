#include "analysis/fit/log_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {

std::optional<std::size_t> column_headed(const LogHeadings& headings, std::string_view name,
                                         std::size_t from) {
  std::optional<std::size_t> alike;
  const std::string letters = squashed(name);
  for (std::size_t column = from; column < headings.size(); ++column) {
    if (headings[column] == folded(name)) return column;
    if (!alike && !letters.empty() && name_key(squashed(headings[column])) == name_key(letters))
      alike = column;
  }
  return alike;
}

// A title may have a word or two of a header, so the likeliest kinds of row are looked for first.
LogHeadings headings_of_log(const InputFile& file, const std::string& encoding, const LogColumns& given) {
  constexpr std::size_t kMostColumns = 2000;
  using Test = std::function<bool(const LogHeadings&)>;
  const Test has_players = [&given](const LogHeadings& row) {
    if (given.players)
      return column_headed(row, (*given.players)[0]) && column_headed(row, (*given.players)[1]);
    return row.size() <= kMostColumns &&
           (std::ranges::any_of(paired_columns(row), &PairedColumns::has_players) ||
            std::ranges::any_of(row, heads_opponents));
  };
  const Test has_both = [&has_players](const LogHeadings& row) {
    const auto is_result = [](const PairedColumns& pair) { return !pair.has_players(); };
    return has_players(row) &&
           (!result_headings(row, Sides::listed).empty() || !result_headings(row, Sides::home).empty() ||
            std::ranges::any_of(paired_columns(row), is_result));
  };
  const auto has_cells = [](std::ptrdiff_t least) -> Test {
    return [least](const LogHeadings& row) { return std::ssize(row) - std::ranges::count(row, "") >= least; };
  };
  // With nothing else to go on, a game between Red and Blue would pass for a header.
  const Test has_plain_players = [&](const LogHeadings& row) {
    return has_players(row) &&
           (given.players || std::ranges::any_of(paired_columns(row), [](const PairedColumns& pair) {
              return pair.sides == Sides::winner;
            }));
  };
  for (const Test& test :
       {Test(has_standard_headings), has_both, has_plain_players, has_cells(3), has_cells(2)}) {
    LogHeadings found = find_headings(file, test, encoding);
    std::erase(found, "");
    if (found.size() > kMostColumns)
      throw InputError(fmt::format("{}: there are over {} columns", file.path.string(), kMostColumns));
    if (!found.empty()) return found;
  }
  throw InputError(fmt::format(
      "{}: found no header row, such as player1,player2,winner. The file must be saved as CSV; if it is not "
      "UTF-8, name its encoding with --encoding",
      file.path.string()));
}

std::vector<SampleRow> sample_of_log(const InputFile& file, const std::string& encoding,
                                     const LogHeadings& headings) {
  constexpr std::size_t kMostCells = 500'000;
  struct Enough : std::exception {};
  std::vector<SampleRow> rows;
  const auto keep = [&](CsvRow& row) {
    if (rows.size() * headings.size() > kMostCells) throw Enough();
    SampleRow cells(headings.size());
    for (std::size_t column = 0; column < cells.size(); ++column) cells[column] = name_key(row.text(column));
    const auto is_heading = [](const std::string& cell, const std::string& heading) {
      return squashed(cell) == squashed(heading);
    };
    if (!std::ranges::equal(cells, headings, is_heading)) rows.push_back(std::move(cells));
  };
  try {
    parse_csv(file, {headings}, keep, encoding);
  } catch (const Enough&) {
    return rows;
  } catch (const InputError&) {
    return rows;  // its mistakes are reported with all the others, when the games are read
  }
  return rows;
}

}  // namespace wargauge
